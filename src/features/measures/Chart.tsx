import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';
import type { Theme } from '../../editor/appearance';
import type { MeasureInfo } from '../../simulation/measures/names';
import { numberText } from '../../app/number-text';
import type { StyledLine } from '../../report/run-figures';
import { axisOf, tickText } from './axes';
import { ChartTitle } from './ChartTitle';
import { LineValue } from './LineValue';
import { timeOf, valueIn } from '../../study/readings';
import { usePlot } from './use-plot';
import 'uplot/dist/uPlot.min.css';

interface ChartProps {
  readonly name: string;
  readonly info: MeasureInfo;
  readonly lines: readonly StyledLine[];
  readonly theme: Theme;
  /** Stands in its corner. */
  readonly action: JSX.Element;
  readonly isAlone: boolean;
  readonly onToggleAlone: () => void;
  /** With the time under the pointer, or nothing once it has left. */
  readonly onPointed: (time: number | undefined) => void;
  readonly onSeen: (name: string, isSeen: boolean) => void;
}

const SHORTEST_SECONDS = 10;

/** Taken from the readings, since uPlot widens a lone one's range to 100 seconds. */
function timeRange(times: ArrayLike<number>): [number, number] {
  const first = times[0] ?? 0;
  return [first, Math.max(times[times.length - 1] ?? 0, first + SHORTEST_SECONDS)];
}

function optionsFor({ info, lines, theme }: ChartProps, onCursor: (index: number | undefined) => void): UPlot.Options {
  const axis = axisOf(theme);
  return {
    width: 100,
    height: 60,
    padding: [5, 15, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, sync: { key: 'measures' }, points: { size: 6 } },
    scales: {
      x: { time: false, range: ({ data }) => timeRange(data[0]) },
      y: {
        range: (_, min, max) => [Math.min(0, (min ?? 0) * 1.1), info.max ?? (max > 0 ? max * 1.1 : min < 0 ? 0 : 1)],
      },
    },
    axes: [
      { ...axis, size: 16, space: 44, values: (_, splits) => splits.map((time) => `${time} s`) },
      { ...axis, size: 34, space: 18, values: (_, splits) => splits.map(tickText) },
    ],
    series: [
      {},
      ...lines.map(({ colour, isDashed }) => ({
        stroke: colour,
        width: 1.6,
        dash: isDashed ? [5 * devicePixelRatio, 3 * devicePixelRatio] : [],
        // A lone reading makes no line.
        points: { show: ({ data }: UPlot) => data[0].length === 1, fill: colour },
      })),
    ],
    hooks: { setCursor: [({ cursor }) => onCursor(cursor.idx ?? undefined)] },
  };
}

function dataFor({ name, lines }: ChartProps): UPlot.AlignedData {
  const tables = lines.map(({ run: { readings }, species }): UPlot.AlignedData => [
    readings.map(timeOf),
    readings.map((reading) => valueIn(reading, species, name)),
  ]);
  return tables.length > 1 ? UPlot.join(tables) : (tables[0] ?? [[]]);
}

/** One measure over time, with its present values or those under the pointer. It is drawn only while it is in view. */
export function Chart(props: ChartProps): JSX.Element {
  const { name, info, lines, theme, isAlone } = props;
  const box = useRef<HTMLDivElement>(null);
  const cursor = useSignal<number | undefined>(undefined);
  const isSeen = useSignal(false);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      props.onSeen(name, (isSeen.value = entries.at(-1)!.isIntersecting)),
    );
    observer.observe(box.current!);
    return () => {
      observer.disconnect();
      props.onSeen(name, false);
    };
  }, [name]);
  const plot = usePlot(
    box,
    (element): UPlot =>
      new UPlot(
        optionsFor(props, (index) => {
          cursor.value = index;
          if (isSeen.peek()) props.onPointed(index === undefined ? undefined : plot.current?.data[0][index]);
        }),
        dataFor(props),
        element,
      ),
    [theme, JSON.stringify(lines.map(({ colour, isDashed }) => [colour, isDashed]))],
  );
  useLayoutEffect(() => {
    if (isSeen.value) plot.current!.setData(dataFor(props));
  }, [lines, isSeen.value]);

  const at = cursor.value;
  const valueText = (value: number): string => (info.max ? value.toFixed(2) : numberText(value));
  return (
    <figure class="chart" aria-label={info.title}>
      <figcaption>
        <ChartTitle title={info.title} help={info.help} isAlone={isAlone} onToggleAlone={props.onToggleAlone} />
        <span class="chart-values">
          {lines.map((line, index) => {
            const { run, species } = line;
            const value =
              at === undefined ? valueIn(run.readings.at(-1), species, name) : plot.current?.data[index + 1]?.[at];
            return <LineValue key={line.label} line={line} text={typeof value === 'number' ? valueText(value) : '–'} />;
          })}
          {info.unit && <span class="muted">{info.unit}</span>}
        </span>
      </figcaption>
      {props.action}
      <div class="chart-plot" ref={box} aria-hidden />
    </figure>
  );
}
