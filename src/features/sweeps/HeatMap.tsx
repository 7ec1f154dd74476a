import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { extentOf } from '../../figures/scale';
import { valuesAcross } from '../../report/sweep-figures';
import { valueText } from '../../study/sweep';
import { PlayCell, type ResultsProps } from './views';

/** In pixels: room for a mean over its spread, and for the values that name a row. */
const NARROWEST_CELL = 58;
const ROW_HEAD = 84;

/**
 * One measure, with the last input across and the combinations of the others down. Columns that have no room go on
 * below, so none is ever out of sight to the side.
 */
export function HeatMap(view: ResultsProps): JSX.Element {
  const { results, combinations, column, headings } = view;
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const measure = (): void => setRoom(box.current?.clientWidth ?? Infinity);
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  const across = valuesAcross(results);
  const down = across ? headings.slice(0, -1) : headings;
  const width = across?.length ?? 1;
  const headWidth = Math.min(ROW_HEAD * (across ? 1 : 1.5), (room * 0.6) / Math.max(down.length, 1));
  const fitting = Math.max(1, Math.floor((room - headWidth * down.length) / NARROWEST_CELL));
  const shown = Math.min(width, combinations.length);
  const perBand = Math.ceil(shown / Math.max(1, Math.ceil(shown / fitting)));
  const means = combinations.map((combination) => results.summaryOf(combination, column).mean);
  const [low, high] = extentOf(means) ?? [0, 1];
  const rows = startsOf(combinations.length, width);

  return (
    <div ref={box}>
      {startsOf(shown, perBand).map((first) => {
        const columns = Array.from({ length: Math.min(perBand, shown - first) }, (_, index) => first + index);
        return (
          <table key={first} class="results heat-map" aria-label="Heat map">
            <thead>
              <tr>
                {down.map((heading, index) => (
                  <th key={index} rowSpan={across ? 2 : 1} style={{ width: headWidth }}>
                    {heading}
                  </th>
                ))}
                <th colSpan={columns.length}>{across ? headings.at(-1) : view.headingOf(column)}</th>
              </tr>
              {across && (
                <tr>
                  {columns.map((at) => (
                    <th key={at} scope="col">
                      {valueText(across[at]!)}
                    </th>
                  ))}
                </tr>
              )}
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row}>
                  {down.map((_, index) => (
                    <th key={index} scope="row" class="figures">
                      {valueText(combinations[row]!.values[index]!)}
                    </th>
                  ))}
                  {columns.map((at) => {
                    const combination = combinations[row + at];
                    const shade = (means[row + at]! - low) / (high - low);
                    return combination && <PlayCell key={at} {...{ ...view, combination, shade }} />;
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        );
      })}
    </div>
  );
}

function startsOf(count: number, size: number): number[] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => index * size);
}
