import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Easing } from '../../document/keyframes';
import type { Pair } from '../../document/types';
import { roundTo, stepAcross } from '../../editor/panels/fields/typed-number';
import { clamp } from '../../geometry/clamp';
import { keyOf, partsAt, partsOf, withKeyAt, type Keys } from './keys';

type Bounds = readonly [times: Pair, values: Pair];

interface KeysPlotProps {
  readonly keys: Keys;
  readonly easing: Easing;
  readonly onChange: (keys: Keys, isDragging?: boolean) => void;
  readonly onRelease: () => void;
}

/** The share of the plot that is left free on each side. */
const MARGIN = [0.05, 0.14] as const;
const SAMPLES = 240;

function spanOf(numbers: readonly number[]): Pair {
  const low = Math.min(0, ...numbers);
  const high = Math.max(0, ...numbers);
  return [low, high > low ? high : low + 1];
}

/** A line for each part of the value. Drag a point to move it; double-click to add a key, or on one to remove it. */
export function KeysPlot({ keys, easing, onChange, onRelease }: KeysPlotProps): JSX.Element {
  const plot = useRef<SVGSVGElement>(null);
  // The axes hold still during a drag, or the point would run away from the pointer.
  const [drag, setDrag] = useState<{ index: number; part: number; bounds: Bounds }>();
  const bounds = drag?.bounds ?? [spanOf(keys.map(([time]) => time)), spanOf(keys.flatMap(partsOf))];

  const shareOf = (value: number, axis: 0 | 1): number => {
    const [low, high] = bounds[axis];
    const share = MARGIN[axis] + ((value - low) / (high - low)) * (1 - 2 * MARGIN[axis]);
    return axis === 0 ? share : 1 - share;
  };
  const valueAt = (share: number, axis: 0 | 1): number => {
    const [low, high] = bounds[axis];
    return low + ((clamp(share, 0, 1) - MARGIN[axis]) / (1 - 2 * MARGIN[axis])) * (high - low);
  };
  const pointAt = ({ clientX, clientY }: MouseEvent): Pair => {
    const box = plot.current!.getBoundingClientRect();
    const along = (share: number, axis: 0 | 1): number => roundTo(valueAt(share, axis), stepAcross(bounds[axis]));
    return [along((clientX - box.left) / box.width, 0), along((box.bottom - clientY) / box.height, 1)];
  };
  const move = (event: PointerEvent): void => {
    if (!drag) return;
    const { index, part } = drag;
    const [time, value] = pointAt(event);
    const between = clamp(time, keys[index - 1]?.[0] ?? -Infinity, keys[index + 1]?.[0] ?? Infinity);
    onChange(keys.with(index, keyOf(between, partsOf(keys[index]!).with(part, value), keys[index]![2])), true);
  };
  const release = (): void => {
    setDrag(undefined);
    onRelease();
  };
  const remove = (event: MouseEvent, index: number): void => {
    event.stopPropagation();
    if (keys.length > 1) onChange(keys.toSpliced(index, 1));
  };
  const add = (event: MouseEvent): void => {
    const [time, value] = pointAt(event);
    const added = withKeyAt(keys, easing, time);
    const isNew = (key: Keys[number]): boolean => !keys.includes(key) && typeof key[1] === 'number';
    onChange(added.map((key) => (isNew(key) ? keyOf(time, [value], key[2]) : key)));
  };

  const samples = Array.from({ length: SAMPLES + 1 }, (_, at) => partsAt(keys, easing, valueAt(at / SAMPLES, 0)));
  const classes = partsOf(keys[0]!).length > 1 ? ['part-x', 'part-y', 'part-z'] : [undefined];
  return (
    <div class="curve-field">
      <svg ref={plot} role="img" aria-label="Keys plot" onPointerMove={move} onDblClick={add}>
        <title>Drag a point. Double-click to add or remove a key.</title>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none">
          <path class="axes" d={`M${shareOf(0, 0)} 0V1M0 ${shareOf(0, 1)}H1`} />
          {classes.map((name, part) => (
            <polyline
              key={part}
              class={name}
              points={samples.map((parts, at) => `${at / SAMPLES},${shareOf(parts[part]!, 1)}`).join(' ')}
            />
          ))}
        </svg>
        <text x="7%" y="12">
          {bounds[1][1]}
        </text>
        <text x="98%" y="97%" text-anchor="end">
          {bounds[0][1]} s
        </text>
        {keys.flatMap((key, index) =>
          partsOf(key).map((value, part) => (
            <circle
              key={`${index} ${part}`}
              class={classes[part]}
              cx={`${shareOf(key[0], 0) * 100}%`}
              cy={`${shareOf(value, 1) * 100}%`}
              r={4.5}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setDrag({ index, part, bounds });
              }}
              onLostPointerCapture={release}
              onDblClick={(event) => remove(event, index)}
            />
          )),
        )}
      </svg>
    </div>
  );
}
