import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';
import { numberText } from '../../app/number-text';
import type { Theme } from '../../editor/appearance';
import { paletteOf } from '../../editor/canvas/palette';
import { edgeOf, type Histogram } from '../../simulation/measures/histograms';
import { axisOf, tickText } from './axes';
import type { StyledLine } from '../../report/run-figures';
import { ChartTitle } from './ChartTitle';
import { LineValue } from './LineValue';
import { histogramIn, timeOf } from '../../study/readings';
import { usePlot } from './use-plot';

interface HistogramChartProps {
  readonly name: string;
  readonly lines: readonly StyledLine[];
  readonly theme: Theme;
  /** The time that another chart is pointed at. */
  readonly pointed: ReadonlySignal<number | undefined>;
  /** Stands in its corner. */
  readonly action: JSX.Element;
  readonly isAlone: boolean;
  readonly onToggleAlone: () => void;
}

interface Bars {
  readonly line: StyledLine;
  readonly now: Histogram | undefined;
  readonly first: Histogram | undefined;
}

const HELP = 'How many agents have each value. The outline is the first reading, and the number is the mean.';
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));

function barsOf(line: StyledLine, name: string, time = Infinity): Bars {
  const { species, run } = line;
  const at = (reading: (typeof run.readings)[number] | undefined): Histogram | undefined => {
    const histogram = histogramIn(reading, species, name);
    return histogram && !Number.isNaN(histogram.mean) ? histogram : undefined;
  };
  return {
    line,
    now: at(run.readings.findLast((reading) => timeOf(reading) <= time)),
    first: at(run.readings.find(at)),
  };
}

function rangeOf(all: readonly Bars[]): [number, number] {
  const shown = all.flatMap(({ now, first }) => [now ?? [], first ?? []].flat());
  return shown.length > 0
    ? [Math.min(...shown.map(({ low }) => low)), Math.max(...shown.map(({ high }) => high))]
    : [0, 1];
}

function tallest(histogram: Histogram | undefined): number {
  return Math.max(1, ...(histogram?.counts ?? []));
}

function draw(plot: UPlot, all: readonly Bars[], theme: Theme): void {
  const { ctx } = plot;
  const x = (histogram: Histogram, bin: number): number => Math.round(plot.valToPos(edgeOf(histogram, bin), 'x', true));
  const y = (count: number): number => Math.round(plot.valToPos(count, 'y', true));
  ctx.save();
  ctx.lineWidth = devicePixelRatio;
  for (const { line, now, first } of all) {
    ctx.fillStyle = line.colour;
    ctx.strokeStyle = all.length > 1 ? line.colour : paletteOf(theme).text;
    ctx.globalAlpha = all.length > 1 ? 0.5 : 0.8;
    now?.counts.forEach((count, bin) => {
      const width = x(now, bin + 1) - x(now, bin);
      const height = count > 0 ? Math.max(1, y(0) - y(count)) : 0;
      ctx.fillRect(x(now, bin), y(0) - height, width > 3 ? width - 1 : Math.max(width, 1), height);
    });
    if (!first || first === now) continue;
    // The outline shows only a shape, since the number of agents and the width of a bin may both have changed.
    const scale = tallest(now ?? first) / tallest(first);
    ctx.globalAlpha = 0.9;
    ctx.setLineDash([2 * devicePixelRatio, 2 * devicePixelRatio]);
    ctx.beginPath();
    first.counts.forEach((count, bin) => {
      if (count === 0) return;
      ctx.moveTo(x(first, bin), y((first.counts[bin - 1] ?? 0) * scale));
      ctx.lineTo(x(first, bin), y(count * scale));
      ctx.lineTo(x(first, bin + 1), y(count * scale));
      if (!first.counts[bin + 1]) ctx.lineTo(x(first, bin + 1), y(0));
    });
    ctx.stroke();
  }
  ctx.restore();
}

function optionsFor(theme: Theme, bars: () => readonly Bars[]): UPlot.Options {
  const axis = axisOf(theme);
  const top = (): number => Math.max(1, ...bars().map(({ now, first }) => tallest(now ?? first))) * 1.1;
  return {
    width: 100,
    height: 60,
    padding: [5, 15, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: () => rangeOf(bars()) }, y: { range: () => [0, top()] } },
    axes: [
      { ...axis, size: 16, space: 36, values: (_, splits) => splits.map((value) => numberText(value, 5)) },
      { ...axis, size: 34, space: 18, incrs: WHOLE_STEPS, values: (_, splits) => splits.map(tickText) },
    ],
    series: [{}, { paths: () => null, points: { show: false } }],
    hooks: { draw: [(plot) => draw(plot, bars(), theme)] },
  };
}

/** How a value is spread over the agents: now, or at the time that is pointed at. */
export function HistogramChart({ name, lines, theme, pointed, action, ...zoom }: HistogramChartProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const bars = useRef<readonly Bars[]>([]);
  bars.current = lines.map((line) => barsOf(line, name, pointed.value));
  const data = (): UPlot.AlignedData => [rangeOf(bars.current), [0, 1]];

  const plot = usePlot(
    box,
    (element): UPlot =>
      new UPlot(
        optionsFor(theme, () => bars.current),
        data(),
        element,
      ),
    [theme],
  );
  useLayoutEffect(() => plot.current!.setData(data()));

  const outside = bars.current.reduce((sum, { now }) => sum + (now ? now.below + now.above : 0), 0);
  return (
    <figure class="chart histogram" aria-label={name}>
      <figcaption>
        <ChartTitle title={name} help={HELP} {...zoom} />
        <span class="chart-values">
          {outside > 0 && (
            <span class="muted" title="These lie beyond the Histogram node's low and high.">
              {tickText(outside)} outside ·
            </span>
          )}
          <span class="muted">mean</span>
          {bars.current.map(({ line, now }) => (
            <LineValue key={line.label} line={line} text={now ? numberText(now.mean) : '–'} />
          ))}
        </span>
      </figcaption>
      {action}
      <div class="chart-plot" ref={box} aria-hidden />
    </figure>
  );
}
