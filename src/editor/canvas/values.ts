import { isEmbedded } from '../../document/embedded';
import { quote } from '../../document/problems';
import type { Json } from '../../document/types';
import type { InputSpec } from '../../sdk/ports';
import { clamp } from '../../geometry/clamp';

/** A value as a node shows it: short, and never mistaken for zero. */
export function formatValue(value: Json | undefined, digits = 5): string {
  if (typeof value === 'string') return value;
  if (isEmbedded(value)) return value.data ? value.name : 'none';
  if (Array.isArray(value) && value.every(Array.isArray)) return `${value.length} points`;
  if (typeof value !== 'number') return quote(value);
  return Number.isInteger(value) || Math.abs(value) >= 10 ** digits
    ? String(Math.round(value))
    : String(Number(value.toPrecision(digits)));
}

export function withUnit(text: string, unit: string | undefined): string {
  return unit ? `${text}${unit === '°' ? '' : ' '}${unit}` : text;
}

/** How many pixels of drag cover a slider's range. */
const SLIDE_PIXELS = 160;

/** The value after a drag of some pixels. It stays within the slider's range, widened to hold where it started. */
export function slide(spec: InputSpec, start: number, pixels: number, isFine: boolean): number {
  const [low, usual] = spec.range ?? [-Infinity, Infinity];
  // A length that suits a large world lies beyond its range, and must be able to grow.
  const high = spec.unit === 'm' && start > usual ? start * 2 : usual;
  const span = spec.range && high > low ? high - low : Math.max(spec.unit === 'm' ? 40 : 4, Math.abs(start) * 2);
  const perPixel = span / SLIDE_PIXELS / (isFine ? 10 : 1);
  const step = Math.max(spec.integer ? 1 : 0, 10 ** Math.floor(Math.log10(perPixel)));
  const stepped = Number((Math.round((start + (pixels * span) / SLIDE_PIXELS) / step) * step).toPrecision(12));
  return clamp(clamp(stepped, Math.min(low, start), Math.max(high, start)), spec.min ?? -3e38, spec.max ?? 3e38);
}
