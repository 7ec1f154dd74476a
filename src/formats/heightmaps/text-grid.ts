import { fail, quote } from '../../document/problems';
import { readDecimal, readNumber } from '../../document/text';
import { chunksOf } from '../streams';

/** Enough for a header, or for the longest row. */
export const HEAD_BYTES = 2 ** 19;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|1\.#\w+|null|\*)$/i;

/** NaN for a word that stands for no data. */
export function numberOf(word: string): number | undefined {
  return readNumber(word) ?? readDecimal(word, 'decimals') ?? (NOT_A_NUMBER.test(word) ? NaN : undefined);
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** The file's lines, some at a time, since the largest grid is longer than a string may be. */
export async function* batchesOf(file: Blob, encoding: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder(encoding);
  let rest = '';
  for await (const chunk of chunksOf(file.stream())) {
    for (let at = 0; at < chunk.length; at += HEAD_BYTES) {
      const text = rest + decoder.decode(chunk.subarray(at, at + HEAD_BYTES), { stream: true });
      // A carriage return at the end may have its line feed in the next piece.
      let end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r', text.length - 2));
      if (text.length - end > HEAD_BYTES) end = text.lastIndexOf(' ');
      if (text.length - end > HEAD_BYTES) fail('format', 'It holds a word that is far too long for a number.');
      rest = text.slice(end + 1);
      if (end >= 0) yield linesOf(text.slice(0, end).replace(/\r$/, ''));
    }
  }
  yield linesOf(rest.replace('\u001A', ''));
}

export function commaRemark(word: string): string {
  return `The comma of ${quote(word)} was taken to mark decimals. If it marks thousands, save the grid without it.`;
}
