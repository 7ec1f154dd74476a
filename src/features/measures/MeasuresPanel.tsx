import { useComputed, useSignal, type ReadonlySignal } from '@preact/signals';
import { ChartColumn, Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Theme } from '../../editor/appearance';
import { Button } from '../../editor/panels/controls';
import { speciesTitle } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import {
  FIELD_MEASURES,
  isMeasureName,
  MEASURE_NAMES,
  MEASURES,
  type MeasureInfo,
} from '../../simulation/measures/names';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { huesLike, seriesColour } from '../../editor/series-colours';
import type { DrawerProps } from '../../app/feature';
import { Chart, type StyledLine } from './Chart';
import { MeasureFeed } from './feed';
import { HistogramChart } from './HistogramChart';
import {
  histogramIn,
  histogramNamesIn,
  histogramsCsv,
  measuresCsv,
  plotNamesIn,
  subjectsOf,
  type RunReadings,
} from '../../study/readings';
import './measures.css';

/** Past this many agents, only the charts in view are measured, and only while the panel is open. */
const LARGE_FLOCK = 20_000;
const REDRAW_MILLISECONDS = 150;
const MOST_LINES = 16;
const TWIN_HUES = { A: 'orange', B: 'blue' } as const;
/** Two rows of three are in view on a small screen. */
const FIRST = ['polarisation', 'milling', 'nearestNeighbour', 'groups', 'speed', 'collisions'];

/** A signal's value, no more often than the eye can use. */
function useCalmed<T>(source: ReadonlySignal<T>): T {
  const [value, setValue] = useState(source.peek());
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = source.subscribe(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        setValue(source.peek());
      }, REDRAW_MILLISECONDS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [source]);
  return value;
}

/** Each line has about its species' colour, and A is dashed. A lone species' twins have the colours of their tags. */
function linesOf(runs: readonly RunReadings[], theme: Theme, store: EditorStore): StyledLine[] {
  const speciesOf = ({ readings }: RunReadings): string[] => subjectsOf(readings.at(-1)).map(({ name }) => name);
  const all = [...new Set(runs.toReversed().flatMap(speciesOf))];
  const latest = runs.flatMap(({ readings }) => subjectsOf(readings.at(-1)));
  const hues = huesLike(all.map((species) => latest.findLast(({ name }) => name === species)?.colour));
  const lines = runs.flatMap((run) =>
    speciesOf(run).map((species) => ({
      run,
      species,
      label: [run.name, (all.length > 1 || !run.name) && speciesTitle(store, species)].filter(Boolean).join(' '),
      colour: seriesColour(all.length === 1 && run.name ? TWIN_HUES[run.name] : hues[all.indexOf(species)]!, theme),
      isDashed: run.name === 'A',
    })),
  );
  return lines.filter(({ species }) => all.indexOf(species) < MOST_LINES / runs.length);
}

function infoOf(name: string, fields: readonly string[], store: EditorStore): MeasureInfo {
  for (const field of fields)
    for (const [measure, info] of Object.entries(FIELD_MEASURES))
      if (name === `${field}.${measure}`) return { ...info, title: `${speciesTitle(store, field)}, ${info.title}` };
  return isMeasureName(name) ? MEASURES[name] : { title: name, unit: '', help: 'From a Plot node.' };
}

export default function MeasuresPanel(editor: DrawerProps): JSX.Element {
  const { engine, store, layout } = editor;
  const feed = editor.stateOf(MeasureFeed);
  const liveRuns = useComputed((): RunReadings[] =>
    engine.baseline.value
      ? [
          { name: 'A', readings: feed.baseline.value },
          { name: 'B', readings: feed.readings.value },
        ]
      : [{ name: undefined, readings: feed.readings.value }],
  );
  const runs = useCalmed(liveRuns);
  const theme = layout.theme.value;
  const seen = useSignal<readonly string[]>([]);
  const alone = useSignal<string | undefined>(undefined);
  const pointed = useSignal<number | undefined>(undefined);
  const isLarge = useComputed(() => (engine.status.value?.agents ?? 0) > LARGE_FLOCK).value;
  const hasBirths = useComputed(() => engine.status.value?.hasBirths).value;
  const watched = isLarge ? MEASURE_NAMES.filter((name) => seen.value.includes(name)) : undefined;
  useEffect(() => feed.watch(watched), [feed, String(watched)]);

  const meaning = store.meaning.value;
  const lines = useMemo(() => linesOf(runs, theme, store), [runs, theme, meaning]);
  const latest = runs.flatMap(({ readings }) => readings.slice(-1));
  const fields = latest.flatMap((reading) => reading.fields ?? []).map(({ name }) => name);
  const plots = plotNamesIn(latest);
  // Of a field's charts, only its total is worth a place in view.
  const isMinor = (name: string): boolean =>
    fields.some((field) => name.startsWith(`${field}.`) && name !== `${field}.total`);
  const names = [
    ...new Set([
      ...plots.filter((name) => !isMinor(name)),
      ...(hasBirths ? ['agents'] : []),
      ...FIRST,
      ...MEASURE_NAMES,
      ...plots,
    ]),
  ];
  // Histograms and plots may share a name.
  const keyOf = (histogram: string): string => `#histogram ${histogram}`;
  const histograms = histogramNamesIn(latest);
  const isAlone = [...names, ...histograms.map(keyOf)].includes(alone.value!);
  const isShown = (key: string): boolean => !isAlone || key === alone.value;
  const zoom = (key: string): { isAlone: boolean; onToggleAlone: () => void } => ({
    isAlone,
    onToggleAlone: () => (alone.value = isAlone ? undefined : key),
  });
  const save = (csvOf: typeof measuresCsv, ending: string): void =>
    saveBlob(
      new Blob([csvOf(liveRuns.peek())], { type: 'text/csv' }),
      fileNameFor(store.document.peek().title, ending),
    );

  return (
    <>
      <header>
        <h2>Measures</h2>
        <ul class="chart-legend" aria-label="Lines">
          {lines.map(({ label, colour, isDashed }) => (
            <li key={label} class="ellipsis">
              <span style={{ borderColor: colour, borderTopStyle: isDashed ? 'dashed' : 'solid' }} /> {label}
            </li>
          ))}
        </ul>
        {editor.addedButtons}
        {histograms.length > 0 && (
          <Button
            icon={ChartColumn}
            label="Save histograms"
            class="command"
            onClick={() => save(histogramsCsv, '-histograms.csv')}
          />
        )}
        <Button icon={Download} label="Save CSV" class="command" onClick={() => save(measuresCsv, '-measures.csv')} />
      </header>
      {editor.addedBars}
      <div
        class={`charts ${isAlone ? 'alone' : ''} ${lines.length > 2 ? 'busy' : ''}`}
        tabIndex={0}
        role="group"
        aria-label="Charts"
      >
        {histograms
          .filter((name) => isShown(keyOf(name)))
          .map((name) => (
            <HistogramChart
              key={keyOf(name)}
              {...{ name, theme, pointed }}
              {...zoom(keyOf(name))}
              lines={lines.filter(({ run, species }) => histogramIn(run.readings.at(-1), species, name))}
            />
          ))}
        {names.filter(isShown).map((name) => (
          <Chart
            key={name}
            {...{ name, theme }}
            lines={
              isMeasureName(name)
                ? lines.filter(({ species }) => !fields.includes(species))
                : lines.filter(({ run, species }) => hasPlot(run, species, name))
            }
            info={infoOf(name, fields, store)}
            {...zoom(name)}
            onPointed={(time) => (pointed.value = time)}
            onSeen={(which, isSeen) =>
              (seen.value = [...seen.peek().filter((each) => each !== which), ...(isSeen ? [which] : [])])
            }
          />
        ))}
        <p class="help" hidden={isAlone}>
          To chart any other value, wire it into a Plot or a Histogram node.
        </p>
      </div>
    </>
  );
}

function hasPlot({ readings }: RunReadings, species: string, name: string): boolean {
  return subjectsOf(readings.at(-1)).some((each) => each.name === species && Object.hasOwn(each.values, name));
}
