import type { JSX } from 'preact';
import { extentOf, scaleOver } from '../../figures/scale';
import { summaryText } from '../../report/sweep-figures';
import { describeValues, type ResultsProps } from './views';

const GAPS = 5;

/** The mean against one input, with a bar of one standard deviation each way. Each point is a button. */
export function Curve(props: ResultsProps): JSX.Element {
  const { results, combinations, column, chosen, onChoose, names, headings, headingOf } = props;
  const points = combinations
    .map((combination) => ({
      combination,
      at: combination.values[0] as number,
      ...results.summaryOf(combination, column),
    }))
    .filter(({ mean }) => Number.isFinite(mean))
    .sort((a, b) => a.at - b.at);
  const x = scaleOver(extentOf(combinations.map(({ values }) => values[0] as number)), { gaps: GAPS });
  const y = scaleOver(extentOf(points.flatMap(({ mean, spread }) => [mean, mean - spread, mean + spread])), {
    gaps: GAPS,
  });
  const across = (value: number): number => 100 * x.share(value);
  const down = (value: number): number => 100 - 100 * y.share(value);
  const bars = points.map(({ at, mean, spread }) =>
    spread > 0 ? `M${across(at)} ${down(mean - spread)}V${down(mean + spread)}` : '',
  );

  return (
    <div class="sweep-curve" role="group" aria-label={`${headingOf(column)} against ${names[0]}`}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        <path class="grid" d={y.ticks.map(({ value }) => `M0 ${down(value)}H100`).join('')} />
        <path class="bars" d={bars.join('')} />
        <polyline points={points.map(({ at, mean }) => `${across(at)},${down(mean)}`).join(' ')} />
      </svg>
      {y.ticks.map(({ value, text }) => (
        <span key={value} class="tick-y" style={{ top: `${down(value)}%` }}>
          {text}
        </span>
      ))}
      {x.ticks.map(({ value, text }) => (
        <span key={value} class="tick-x" style={{ left: `${across(value)}%` }}>
          {text}
        </span>
      ))}
      <span class="axis-name">{headings[0]}</span>
      {points.map(({ combination, at, ...summary }) => {
        const label = `Play ${describeValues(names, combination.values)}: ${summaryText(summary)}`;
        return (
          <button
            key={at}
            type="button"
            aria-label={label}
            title={label}
            aria-pressed={combination === chosen}
            style={{ left: `${across(at)}%`, top: `${down(summary.mean)}%` }}
            onClick={() => onChoose(combination, column)}
          />
        );
      })}
    </div>
  );
}
