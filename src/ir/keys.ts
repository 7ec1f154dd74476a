const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(97 + index));

/** The keys that a graph can read. Each is a bit of one integer, in this order. */
export const KEYS: readonly string[] = ['space', ...LETTERS, 'shift', 'enter'];

/** The key at a `KeyboardEvent.code`, which is its place on the keyboard whatever the layout. */
export function keyAt(code: string): string | undefined {
  const name = code.replace(/^Key|(?<=^Shift)(Left|Right)$/, '').toLowerCase();
  return KEYS.includes(name) ? name : undefined;
}
