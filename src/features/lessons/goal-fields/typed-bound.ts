import { fail, quote } from '../../../document/problems';
import { readTyped } from '../../../editor/panels/fields/typed-number';

export interface NumberKind {
  readonly unit?: string;
  readonly integer?: boolean;
  /** It runs from 0 to 1, so it may be typed as a percentage. */
  readonly isShare?: boolean;
}

/** A number that is typed into a goal. Throws a `GraphError` that says what to type. */
export function readGoalNumber(typed: string, { unit, integer, isShare }: NumberKind): number {
  const text = typed.trim();
  const read = (part: string): number => readTyped({ type: 'float', unit, integer }, part) as number;
  if (text === '') fail('bad-value', 'This needs a number.');
  if (unit === '%' || !/[%％]$/.test(text)) {
    const value = read(text);
    if (isShare && value > 1) fail('bad-value', `This runs from 0 to 1. For ${value}%, type the % too.`);
    return value;
  }
  if (!isShare)
    fail(
      'bad-value',
      `This is not a share, so ${quote(text)} has no meaning here. Type a plain number${unit ? `, in ${unit}` : ''}.`,
    );
  return Number((read(text.slice(0, -1)) / 100).toPrecision(12));
}
