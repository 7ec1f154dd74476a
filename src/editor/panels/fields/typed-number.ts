import type { Pair } from '../../../document/types';

/** Takes a decimal comma for a point. In a whole number, "10,000", "10.000" and "10 000" are all ten thousand. */
export function withDecimalPoint(text: string, isWhole: boolean): string {
  const bare = text.trim().replace(/(\d)\s(?=\d{3}\b)/g, '$1');
  if (isWhole && /^[+-]?[1-9]\d{0,2}([.,]\d{3})+$/.test(bare)) return bare.replace(/[.,]/g, '');
  return /^[^.,]*,[^.,]*$/.test(bare) ? bare.replace(',', '.') : bare;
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
