import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Pair } from '../../../document/types';
import { clamp } from '../../../geometry/clamp';
import type { InputSpec } from '../../../sdk/ports';
import type { FieldProps } from './field';
import { readTyped, roundTo, stepAcross } from './typed-number';
import { TypedInput } from './TypedInput';

/** An input with no range still gets a slider where its limits are this close. */
const WIDEST_LIMITS = 1000;

function readNumber(text: string, spec: InputSpec): number {
  return readTyped({ ...spec, type: 'float' }, text) as number;
}

function sliderRange({ range, min = -Infinity, max = Infinity }: InputSpec): Pair | undefined {
  if (!range) return max - min > 0 && max - min <= WIDEST_LIMITS ? [min, max] : undefined;
  const [first, second] = range;
  const low = Math.max(min, Math.min(first, second));
  const high = Math.min(max, Math.max(first, second));
  return low < high ? [low, high] : undefined;
}

/** Ranges suit a small world, and a touch must not shrink a length that suits a large one. */
function reaching(range: Pair | undefined, value: number, { unit, max = Infinity }: InputSpec): Pair | undefined {
  return range && (unit === 'm' || unit === 'm²') && value > range[1] ? [range[0], Math.min(value * 2, max)] : range;
}

export function NumberField({ label, spec, value, mark, onChange, onRelease }: FieldProps<number>): JSX.Element {
  const whileSliding = useRef<Pair>();
  const range = whileSliding.current ?? reaching(sliderRange(spec), value, spec);
  const step = range && !spec.integer ? stepAcross(range) : 1;
  const slide = (to: number): void => {
    whileSliding.current = range;
    onChange(clamp(roundTo(to, step), ...range!), true);
  };
  const release = (): void => {
    whileSliding.current = undefined;
    onRelease?.();
  };
  const shareOf = (each: number): number => clamp((each - range![0]) / (range![1] - range![0]), 0, 1);
  const band = range && mark && mark.range[0] <= range[1] && mark.range[1] >= range[0] ? mark : undefined;
  return (
    <div class="field number-field" title={mark?.text}>
      {range && (
        <input
          type="range"
          aria-label={`${label} slider`}
          min={roundTo(range[0], step)}
          max={roundTo(range[1], step)}
          step={step}
          value={value}
          class={band && (band.isRough ? 'marked rough' : 'marked')}
          aria-description={mark?.text}
          style={{
            '--filled': shareOf(value),
            '--mark-low': band && shareOf(band.range[0]),
            '--mark-high': band && shareOf(band.range[1]),
          }}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
          onPointerUp={release}
          onKeyUp={release}
          onBlur={release}
        />
      )}
      <TypedInput
        class="numeric"
        label={label}
        unit={spec.unit}
        value={String(value)}
        onCommit={(text) => onChange(readNumber(text, spec))}
      />
    </div>
  );
}

type VectorProps = Omit<FieldProps<readonly number[]>, 'onRelease'> & { readonly axes?: readonly string[] };

export function VectorField({ label, spec, value, onChange, axes = ['x', 'y', 'z'] }: VectorProps): JSX.Element {
  return (
    <div class="field vector-field">
      {axes.map((axis, lane) => (
        <TypedInput
          key={axis}
          class={`numeric axis-${axis}`}
          label={`${label} ${axis}`}
          value={String(value[lane])}
          onCommit={(text) => onChange(value.with(lane, readNumber(text, spec)))}
        />
      ))}
      {spec.unit && <span class="unit">{spec.unit}</span>}
    </div>
  );
}
