import { printParseErrorCode, visit } from 'jsonc-parser';
import { measureJson } from './json-size';
import { fail, messageOf, quote } from './problems';

const SYNTAX_HINTS: Readonly<Record<string, string>> = {
  PropertyNameExpected: 'a name in double quotes should come here (is there a comma too many?)',
  ValueExpected: 'a value should come here (is there a comma too many?)',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the graph ends',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidCharacter: 'a tab or another control character stands inside quotes',
  InvalidEscapeCharacter: 'a backslash inside quotes has to be doubled',
};

/** The library that finds a fault takes some 32 bytes for each space and escape. */
const MOST_PADDING = 8_000_000;

/** Parses strict JSON. Unlike `JSON.parse`, it says where a fault is and never drops a repeated key in silence. */
export function parseJson(text: string, maxNodes: number): unknown {
  const { keys, padding } = measureJson(text, maxNodes);
  if (padding === text.length) fail('syntax', 'The file is empty.');
  let reason = 'a key appears twice.';
  try {
    const value: unknown = JSON.parse(text);
    if (keysIn(value) === keys) return value;
  } catch (error) {
    reason = messageOf(error);
  }
  if (padding <= MOST_PADDING) failAtFault(text);
  return fail('syntax', `Not valid JSON: ${reason}`);
}

function keysIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((sum, item) => sum + keysIn(item), items === value ? 0 : items.length);
}

function failAtFault(text: string): void {
  const open: Set<string>[] = [];
  const refuse = (line: number, column: number, reason: string): never =>
    fail('syntax', `Not valid JSON at line ${line + 1}, column ${column + 1}: ${reason}.`);
  visit(
    text,
    {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(key, _offset, _length, line, column) {
        const keys = open.at(-1)!;
        if (keys.has(key)) refuse(line, column, `the key ${quote(key)} appears twice`);
        keys.add(key);
      },
      onError(code, offset, length, line, column) {
        const name = printParseErrorCode(code);
        const token = text.slice(offset, offset + Math.min(length, 60));
        const reachesEnd = offset + (name === 'UnexpectedEndOfString' ? length : 0) >= text.trimEnd().length;
        if (reachesEnd) refuse(line, column, 'the file ends too soon');
        if (name === 'InvalidSymbol') refuse(line, column, aboutSymbol(token));
        // [1,5] is a list, but "radius": 1,5 is a decimal comma.
        const isDecimal = name === 'PropertyNameExpected' && /^\d,\d$/.test(text.slice(offset - 2, offset + 1));
        refuse(
          line,
          column,
          isDecimal ? 'a number takes a decimal point, not a comma' : (SYNTAX_HINTS[name] ?? 'this cannot be read'),
        );
      },
    },
    { disallowComments: true },
  );
}

function aboutSymbol(token: string): string {
  if (/^[+-]?(nan|inf(inity)?)?$/i.test(token)) return 'this is not a finite number';
  if (/^(true|false|null|none)$/i.test(token)) return 'JSON writes true, false and null, in lower case';
  if (/^\.\d/.test(token)) return 'a number needs a digit before its point';
  if (/^[\s\p{Cf}]/u.test(token))
    return 'this is an invisible character or a special space, such as a word processor adds';
  return 'this is not a JSON value (text needs straight double quotes)';
}
