// The charts of one run or of twins, as figures.
import { formatCount } from '../document/limits';
import { settingsOf } from '../document/types';
import type { Theme } from '../editor/appearance';
import { huesLike, seriesColour } from '../editor/series-colours';
import { extentOf } from '../figures/scale';
import type { HistogramFigure, LineFigure, MapFigure } from '../figures/types';
import type { FieldValues } from '../formats/field';
import type { Histogram } from '../simulation/measures/histograms';
import { isMeasureName, type Reading } from '../simulation/measures/names';
import { shortNumber } from '../study/goal-text';
import { histogramIn, subjectsOf, timeOf, valueIn, type Line, type RunReadings } from '../study/readings';
import { rangeFor } from '../viewport/field-range';
import { withUnitAfter, type GraphNames } from './names';

const MOST_LINES = 16;
const TWIN_HUES = { A: 'orange', B: 'blue' } as const;

export interface StyledLine extends Line {
  readonly label: string;
  readonly colour: string;
  readonly isDashed: boolean;
}

/** Each line has about its species' colour, and A is dashed. A lone species' twins have the colours of their tags. */
export function linesOf(runs: readonly RunReadings[], theme: Theme, names: GraphNames): StyledLine[] {
  const speciesOf = ({ readings }: RunReadings): string[] => subjectsOf(readings.at(-1)).map(({ name }) => name);
  const all = [...new Set(runs.toReversed().flatMap(speciesOf))];
  const latest = runs.flatMap(({ readings }) => subjectsOf(readings.at(-1)));
  const hues = huesLike(all.map((species) => latest.findLast(({ name }) => name === species)?.colour));
  const lines = runs.flatMap((run) =>
    speciesOf(run).map((species) => ({
      run,
      species,
      label: [run.name, (all.length > 1 || !run.name) && names.subject(species)].filter(Boolean).join(' '),
      colour: seriesColour(all.length === 1 && run.name ? TWIN_HUES[run.name] : hues[all.indexOf(species)]!, theme),
      isDashed: run.name === 'A',
    })),
  );
  return lines.filter(({ species }) => all.indexOf(species) < MOST_LINES / runs.length);
}

/** Those that have a measure, a Plot node or a field's column. */
export function linesWith(lines: readonly StyledLine[], column: string): StyledLine[] {
  return lines.filter(({ run, species }) => {
    const last = run.readings.at(-1);
    // A large flock's readings have only the measures that are in view.
    if (isMeasureName(column)) return last?.species.some(({ name }) => name === species);
    return subjectsOf(last).some(({ name, values }) => name === species && Object.hasOwn(values, column));
  });
}

function subtitleOf({ title, document }: GraphNames): string {
  const { seed, timeStep } = settingsOf(document);
  return `${title} · seed ${seed} · time step ${timeStep} s`;
}

function notesOn(runs: readonly RunReadings[], lines: readonly StyledLine[]): string[] {
  const drawn = new Set(lines.map(({ species }) => species));
  const isShort = runs.some(({ readings }) => subjectsOf(readings.at(-1)).some(({ name }) => !drawn.has(name)));
  return isShort ? [`Only the first ${drawn.size} species and fields are drawn.`] : [];
}

export function measureFigure(runs: readonly RunReadings[], column: string, names: GraphNames): LineFigure {
  const { title, unit, max } = names.column(column);
  const lines = linesOf(runs, 'light', names);
  return {
    kind: 'lines',
    title,
    subtitle: subtitleOf(names),
    notes: notesOn(runs, lines),
    x: 'Time (s)',
    y: withUnitAfter(title, unit),
    yIncludes: [0, max ?? 0],
    series: linesWith(lines, column).map(({ run, species, label, colour, isDashed }) => ({
      label,
      colour,
      isDashed,
      points: run.readings.map((reading) => ({ x: timeOf(reading), y: valueIn(reading, species, column) ?? NaN })),
    })),
  };
}

/** The last reading. One run has its first as an outline, and of twins A is the outline. */
export function histogramFigure(runs: readonly RunReadings[], name: string, names: GraphNames): HistogramFigure {
  const lines = linesOf(runs, 'light', names);
  const drawn = lines.flatMap((line) => {
    const at = (reading: Reading): Histogram | undefined => histogramIn(reading, line.species, name);
    const filled = line.run.readings.filter((reading) => !Number.isNaN(at(reading)?.mean ?? NaN));
    const last = line.run.readings.at(-1)!;
    const first = runs.length === 1 && filled[0] !== last ? filled[0] : undefined;
    return [
      ...(filled.at(-1) === last ? [{ ...line, reading: last }] : []),
      ...(first ? [{ ...line, reading: first, isDashed: true }] : []),
    ].map((each) => ({ ...each, label: `${each.label} at ${timeOf(each.reading)} s`, histogram: at(each.reading)! }));
  });
  const outside = drawn.flatMap(({ label, histogram: { below, above, low, high } }) =>
    below + above > 0 ? `${label}: ${formatCount(below)} below ${low} and ${formatCount(above)} above ${high}.` : [],
  );
  return {
    kind: 'histogram',
    title: `Histogram of ${name}`,
    subtitle: subtitleOf(names),
    notes: [...notesOn(runs, lines), ...outside],
    x: name,
    y: 'Agents in each bin',
    series: drawn.map(({ label, colour, isDashed, histogram: { low, high, counts, mean } }) => ({
      colour,
      isDashed,
      counts,
      label: `${label}, mean ${shortNumber(mean)}`,
      ends: [low, high],
    })),
  };
}

export function fieldFigure(field: FieldValues, name: string, time: number, names: GraphNames): MapFigure {
  const { columns, rows, size, values } = field;
  const [least, greatest] = extentOf(values) ?? [0, 0];
  const ends = rangeFor(values);
  const title = names.subject(name);
  const isBeyond = least < ends[0] || greatest > ends[1];
  const extent = `${columns} × ${rows} cells, from ${shortNumber(least)} to ${shortNumber(greatest)}.`;
  return {
    kind: 'map',
    title: `${title} at ${Number(time.toFixed(6))} s`,
    subtitle: subtitleOf(names),
    notes: [isBeyond ? `${extent} Those beyond the scale have the colour of its end.` : extent],
    x: 'x (m)',
    y: 'z (m)',
    scale: withUnitAfter(title, '/m²'),
    size: [size[0], size[2]],
    columns,
    values,
    ends,
  };
}
