import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Pair } from '../../../document/types';
import { clamp } from '../../../geometry/clamp';
import type { FieldProps } from './field';
import { PointsField } from './PointsField';
import { roundTo, stepAcross } from './typed-number';

type Curve = readonly Pair[];
type Bounds = readonly [x: Pair, y: Pair];

/** The share of the plot that is left free on each side. */
const MARGIN = [0.05, 0.14] as const;

function boundsOf(curve: Curve): Bounds {
  const along = (axis: number): Pair => {
    const values = curve.map((point) => point[axis]!);
    const low = Math.min(0, ...values);
    const high = Math.max(0, ...values);
    return [low, high > low ? high : low + 1];
  };
  return [along(0), along(1)];
}

/** Drag a point to move it; double-click to add one, or on one to remove it. The list below takes typed values. */
export function CurveField(props: FieldProps<Curve>): JSX.Element {
  const { label, spec, value, onChange, onRelease } = props;
  const plot = useRef<SVGSVGElement>(null);
  // The axes hold still during a drag, or the point would run away from the pointer.
  const [drag, setDrag] = useState<{ index: number; bounds: Bounds }>();
  const bounds = drag?.bounds ?? boundsOf(value);

  const shareOf = (point: Pair, axis: 0 | 1): number => {
    const [low, high] = bounds[axis];
    const share = MARGIN[axis] + ((point[axis] - low) / (high - low)) * (1 - 2 * MARGIN[axis]);
    return axis === 0 ? share : 1 - share;
  };
  const percent = (point: Pair, axis: 0 | 1): string => `${shareOf(point, axis) * 100}%`;
  const pointAt = (event: MouseEvent): Pair => {
    const box = plot.current!.getBoundingClientRect();
    const along = (share: number, axis: 0 | 1): number => {
      const [low, high] = bounds[axis];
      const inside = (clamp(share, 0, 1) - MARGIN[axis]) / (1 - 2 * MARGIN[axis]);
      return roundTo(low + inside * (high - low), stepAcross(bounds[axis]));
    };
    return [along((event.clientX - box.left) / box.width, 0), along((box.bottom - event.clientY) / box.height, 1)];
  };
  const move = (event: PointerEvent): void => {
    if (!drag) return;
    const [x, y] = pointAt(event);
    const inOrder = Math.min(value[drag.index + 1]?.[0] ?? x, Math.max(value[drag.index - 1]?.[0] ?? x, x));
    onChange(value.with(drag.index, [Math.max(value[drag.index - 1]?.[0] ?? inOrder, inOrder), y]), true);
  };
  const release = (): void => {
    setDrag(undefined);
    onRelease();
  };
  const add = (event: MouseEvent): void => onChange([...value, pointAt(event)].sort((a, b) => a[0] - b[0]));
  const remove = (event: MouseEvent, index: number): void => {
    event.stopPropagation();
    if (value.length > (spec.min ?? 1)) onChange(value.toSpliced(index, 1));
  };

  const corners = value.map((point) => [shareOf(point, 0), shareOf(point, 1)]);
  const line = [[0, corners[0]![1]], ...corners, [1, corners.at(-1)![1]]].join(' ');
  return (
    <div class="curve-field">
      <svg ref={plot} role="img" aria-label={`${label} plot`} onPointerMove={move} onDblClick={add}>
        <title>Drag a point. Double-click to add or remove one.</title>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none">
          <path class="axes" d={`M${shareOf([0, 0], 0)} 0V1M0 ${shareOf([0, 0], 1)}H1`} />
          <polyline points={line} />
        </svg>
        <text x="7%" y="12">
          {bounds[1][1]}
        </text>
        <text x="98%" y="97%" text-anchor="end">
          {bounds[0][1]}
        </text>
        {value.map((point, index) => (
          <circle
            key={index}
            cx={percent(point, 0)}
            cy={percent(point, 1)}
            r={5}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              setDrag({ index, bounds });
            }}
            onLostPointerCapture={release}
            onDblClick={(event) => remove(event, index)}
          />
        ))}
      </svg>
      <PointsField {...props} />
    </div>
  );
}
