import { useComputed, useSignal, type ReadonlySignal } from '@preact/signals';
import { ChartColumn, Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { MEASURE_NAMES } from '../../simulation/measures/names';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { FigureButton } from '../../app/figures/FigureButton';
import { differencesBetween } from '../../editor/differences';
import { GraphNames } from '../../report/names';
import { histogramFigure, linesOf, linesWith, measureFigure } from '../../report/run-figures';
import type { DrawerProps } from '../../app/feature';
import { Chart } from './Chart';
import { MeasureFeed } from './feed';
import { HistogramChart } from './HistogramChart';
import {
  histogramIn,
  histogramNamesIn,
  histogramsCsv,
  measuresCsv,
  plotNamesIn,
  type RunReadings,
} from '../../study/readings';
import './measures.css';

/** Past this many agents, only the charts in view are measured, and only while the panel is open. */
const LARGE_FLOCK = 20_000;
const REDRAW_MILLISECONDS = 150;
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
  const graph = useMemo(() => new GraphNames(meaning), [meaning]);
  const lines = useMemo(() => linesOf(runs, theme, graph), [runs, theme, graph]);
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
  const figureButton = (
    title: string,
    draw: typeof measureFigure | typeof histogramFigure,
    name: string,
  ): JSX.Element => (
    <FigureButton
      name={title}
      class="chart-figure"
      make={() => {
        const figure = draw(liveRuns.peek(), name, graph);
        return { ...figure, notes: [...twinNotes(engine.baseline.peek(), graph), ...(figure.notes ?? [])] };
      }}
    />
  );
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
              action={figureButton(`the histogram of ${name}`, histogramFigure, name)}
              lines={lines.filter(({ run, species }) => histogramIn(run.readings.at(-1), species, name))}
            />
          ))}
        {names.filter(isShown).map((name) => (
          <Chart
            key={name}
            {...{ name, theme }}
            lines={linesWith(lines, name)}
            info={graph.column(name)}
            action={figureButton(graph.column(name).title, measureFigure, name)}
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

function twinNotes(frozen: GraphDocument | undefined, { document, definitions }: GraphNames): string[] {
  if (!frozen) return [];
  const differences = differencesBetween(frozen, document, definitions).map(({ text }) => text);
  return [differences.length > 0 ? `From A to B: ${differences.join('; ')}.` : 'A and B are the same graph.'];
}
