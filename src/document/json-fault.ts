import { printParseErrorCode, visit } from 'jsonc-parser';
import { fail, quote } from './problems';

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

/** Throws a `GraphError` that gives the line and the column of the first fault, if there is one. */
export function failAtFault(text: string): void {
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
