import type { JSX } from 'preact';
import { describeValues, finiteRange, summaryText, type ResultsProps } from './views';

const TICKS = 5;

interface Axis {
  readonly ticks: readonly number[];
  /** From 0 to 100. */
  readonly place: (value: number) => number;
}

/** An axis that ends on round numbers. */
function axisOver(values: readonly number[]): Axis {
  const [least, most] = finiteRange(values);
  const rough = (most - least || Math.abs(most) || 1) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const first = Math.floor(least / step + 1e-9);
  const count = Math.max(1, Math.ceil(most / step - 1e-9) - first);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    place: (value) => (100 * (value / step - first)) / count,
  };
}

/** The mean against one input, with a bar of one standard deviation each way. Each point is a button. */
export function Curve(props: ResultsProps): JSX.Element {
  const { experiment, combinations, column, chosen, onChoose, names, headingOf } = props;
  const points = combinations
    .map((combination) => ({
      combination,
      at: combination.values[0] as number,
      ...experiment.summaryOf(combination, column),
    }))
    .filter(({ mean }) => Number.isFinite(mean))
    .sort((a, b) => a.at - b.at);
  const x = axisOver(combinations.map(({ values }) => values[0] as number));
  const y = axisOver(points.flatMap(({ mean, spread }) => [mean, mean - spread, mean + spread]));
  const down = (value: number): number => 100 - y.place(value);
  const bars = points.map(({ at, mean, spread }) =>
    spread > 0 ? `M${x.place(at)} ${down(mean - spread)}V${down(mean + spread)}` : '',
  );

  return (
    <div class="sweep-curve" role="group" aria-label={`${headingOf(column)} against ${names[0]}`}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        <path class="grid" d={y.ticks.map((tick) => `M0 ${down(tick)}H100`).join('')} />
        <path class="bars" d={bars.join('')} />
        <polyline points={points.map(({ at, mean }) => `${x.place(at)},${down(mean)}`).join(' ')} />
      </svg>
      {y.ticks.map((tick) => (
        <span key={tick} class="tick-y" style={{ top: `${down(tick)}%` }}>
          {tick}
        </span>
      ))}
      {x.ticks.map((tick) => (
        <span key={tick} class="tick-x" style={{ left: `${x.place(tick)}%` }}>
          {tick}
        </span>
      ))}
      <span class="axis-name">{names[0]}</span>
      {points.map(({ combination, at, ...summary }) => {
        const label = `Play ${describeValues(names, combination.values)}: ${summaryText(summary)}`;
        return (
          <button
            key={at}
            type="button"
            aria-label={label}
            title={label}
            aria-pressed={combination === chosen}
            style={{ left: `${x.place(at)}%`, top: `${down(summary.mean)}%` }}
            onClick={() => onChoose(combination)}
          />
        );
      })}
    </div>
  );
}
