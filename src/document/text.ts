// Text is decoded here and not by chardet, which misreads UTF-16 that has no byte-order mark.

/** Which UTF-16 a text file is in, marked or not, or nothing where it has a byte for each plain letter. */
export function encodingOf([first, second]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? 'utf-16be' : undefined;
}

/** Decodes a text file as editors and spreadsheets save it: UTF-8 or UTF-16, marked or not, else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const wide = encodingOf(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A finite number, written bare or in quotes. */
export function readNumber(value: unknown): number | undefined {
  const text = typeof value === 'string' ? value.trim().replace('−', '-') : '';
  const number = DECIMAL.test(text) ? Number(text) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** The mark of 1,250 or 1.250 could stand before decimals, or part thousands. */
export function hasAmbiguousMark(text: string): boolean {
  return /^[+−-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

/** What an ambiguous mark means, where the caller knows. If not, a point stands before decimals and a comma is refused. */
type AmbiguousMark = 'decimals' | 'thousands';

/** A number with a decimal point or a decimal comma. */
export function readDecimal(text: string, ambiguous?: AmbiguousMark): number | undefined {
  if (!hasAmbiguousMark(text)) return readNumber(text.replace(',', '.'));
  return readNumber(ambiguous ? text.replace(/[.,]/, ambiguous === 'decimals' ? '.' : '') : text);
}

const GROUPED = /^([+−-]?\d{1,3}([,.\s'])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?$/;

/** As `readDecimal`, with thousands parted too, so that 1,200.5 and 1.200,5 and 1 200,5 are the same. */
export function readWrittenNumber(written: string, ambiguous?: AmbiguousMark): number | undefined {
  const text = written.trim();
  // A lone point or comma is left to `readDecimal`.
  const grouped = /^[^.,]\d*[.,]\d+$/.test(text) ? null : GROUPED.exec(text);
  if (!grouped) return readDecimal(text, ambiguous);
  const [, whole, mark, decimals = ''] = grouped;
  return readDecimal(whole!.replaceAll(mark!, '') + decimals);
}

/** True or false, written bare or in quotes. */
export function readBoolean(value: unknown): boolean | undefined {
  const word = typeof value === 'string' ? cleanName(value) : value;
  return word === true || word === 'true' ? true : word === false || word === 'false' ? false : undefined;
}

type Numbers<Length> = Length extends 2 ? [number, number] : Length extends 3 ? [number, number, number] : number[];

export function readNumbers<Length extends number>(value: unknown, length: Length): Numbers<Length> | undefined {
  if (!Array.isArray(value) || value.length !== length) return undefined;
  const numbers = value.map(readNumber);
  return numbers.every((number) => number !== undefined) ? (numbers as Numbers<Length>) : undefined;
}

/** A name as it is compared: without regard to letter case, width, or the spaces around it. */
export function cleanName(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

/** Orders names the same way in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
