import { numberText } from '../../app/number-text';
import type { Quantity, WireValue } from '../../simulation/probe/finding';

/** The parts of a vector are rounded alike, by the largest of them. */
export function quantityText(value: Quantity): string {
  if (typeof value !== 'object') return typeof value === 'boolean' ? (value ? 'yes' : 'no') : numberText(value);
  const largest = Math.max(...value.map(Math.abs));
  const step = largest > 0 && largest < Infinity ? 10 ** (Math.floor(Math.log10(largest)) - 2) : 0;
  return `(${value.map((part) => numberText(step > 0 ? Math.round(part / step) * step : part)).join(', ')})`;
}

export function wireText(wire: WireValue): string {
  if (wire.kind === 'single') return quantityText(wire.value);
  if (wire.kind === 'list') return `{${wire.items.map(wireText).join(', ')}}`;
  if (wire.kind === 'neighbours') return `${wire.count} seen`;
  const { type, count, least, most, sum } = wire;
  if (count === 0) return 'none seen';
  if (type === 'bool') return `yes for ${sum} of ${count}`;
  const low = numberText(least, 2);
  const high = numberText(most, 2);
  const range = low === high ? low : `${low} to ${high}`;
  return type === 'vector' ? `${range} long` : range;
}

/** Where there is room, a value per neighbour is listed. */
export function fullText(wire: WireValue): string {
  if (wire.kind !== 'each' || wire.count === 0) return wireText(wire);
  const listed = wire.first.slice(0, wire.type === 'vector' ? 2 : undefined).map(quantityText);
  const rest = wire.count - listed.length;
  return `[${listed.join(', ')}${rest > 0 ? `, +${rest} more` : ''}]`;
}

export type FormulaPart = string | { readonly name: string; readonly text: string };

/**
 * Puts values in the place of the names that a formula uses. A name stays where it is being defined, and where it is
 * part of a sentence ("within the radius").
 */
export function fillFormula(formula: string, valueOf: (name: string) => WireValue | undefined): FormulaPart[] {
  const pieces = formula.split(/(Δ?[A-Za-z][A-Za-z\d]*ⱼ?)/);
  return pieces.map((piece, index) => {
    const before = pieces.slice(0, index).join('');
    const after = pieces[index + 1] ?? '';
    const isProse = /\b(the|its|that) $/.test(before) || /^( ←| =|\()/.test(after);
    const wire = index % 2 === 1 && !isProse ? valueOf(piece.replace('ⱼ', '')) : undefined;
    // Under a subscript, a name for the agent's own value means the neighbour's.
    if (!wire || (piece.endsWith('ⱼ') && wire.kind !== 'each')) return piece;
    const text = fullText(wire);
    return { name: piece, text: text.startsWith('−') ? `(${text})` : text };
  });
}
