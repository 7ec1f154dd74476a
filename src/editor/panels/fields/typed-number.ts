import { readLiteral } from '../../../compiler/literals';
import { readWrittenNumber } from '../../../document/text';
import type { Json, Pair } from '../../../document/types';
import type { InputSpec } from '../../../sdk/ports';

/**
 * Reads what was typed on a node or in the inspector, or throws a `GraphError`. The unit is accepted. Three numbers
 * make a vector, and one number replaces that axis of a vector that is there.
 */
export function readTyped(spec: InputSpec, typed: string, current?: Json, axis?: number): Json {
  if (spec.type !== 'float' && spec.type !== 'vec3' && spec.type !== 'number') return readLiteral(spec, typed, {});
  let text = typed.trim();
  if (spec.unit && text.endsWith(spec.unit)) text = text.slice(0, -spec.unit.length).trim();
  // In a whole number, "10,000" and "10.000" can only be ten thousand.
  const mark = spec.integer ? 'thousands' : 'decimals';
  // A space may part any digits in threes, as in 3.141 592.
  const plain = (part: string): Json => readWrittenNumber(part.replace(/(\d)\s(?=\d{3}\b)/g, '$1'), mark) ?? part;
  const bare = text.replace(/^[[(]\s*|\s*[\])]$/g, '');
  const hasTwoCommas = /^[^,\s;]+,[^,\s;]+,[^,\s;]+$/.test(bare);
  const parts = bare.split(hasTwoCommas ? ',' : /\s*;\s*|,?\s+/);
  if (parts.length === 3 && spec.type !== 'float') return readLiteral(spec, parts.map(plain), {});
  const type = spec.type === 'vec3' && axis === undefined ? 'vec3' : 'float';
  // 100,200,300 is more likely a vector in the wrong box than a hundred million.
  const number = readLiteral({ ...spec, type }, hasTwoCommas && !spec.integer ? text : plain(text), {});
  return axis !== undefined && Array.isArray(current) ? current.with(axis, number) : number;
}

/** A power of ten that cuts a range into 100 to 1,000 steps. */
export function stepAcross([low, high]: Pair): number {
  const span = Math.abs(high - low) || 1;
  return Number(`1e${Math.floor(Math.log10(span)) - 2}`);
}

/** The nearest multiple of a step, without the stray digits of binary fractions. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}
