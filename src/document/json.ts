import { printParseErrorCode, visit } from 'jsonc-parser';
import { formatCount, LIMITS } from './limits';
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
  InvalidSymbol: 'this is not a JSON value (text needs straight double quotes)',
};

/** Parses strict JSON. Unlike `JSON.parse`, it says where a fault is and never drops a repeated key in silence. */
export function parseJson(text: string, maxNodes: number): unknown {
  if (text.trim() === '') fail('syntax', 'The file is empty.');
  const open: Set<string>[] = [];
  let nodes = 0;
  const enter = (): void => {
    if (open.push(new Set()) > LIMITS.jsonDepth) {
      fail('limit', `The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
    }
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line, column, pathTo) {
        const keys = open.at(-1)!;
        if (keys.has(key)) fail('syntax', `${where(line, column)}: the key ${quote(key)} appears twice.`);
        keys.add(key);
        // Counted while scanning, so that a huge file is refused before it is built in memory.
        const mayBeNode = open.length === 2 || open.length === 4;
        if (mayBeNode && isNodeTable(pathTo()) && ++nodes > maxNodes) {
          fail('limit', `The file has more than the limit of ${formatCount(maxNodes)} nodes.`);
        }
      },
      onError(code, offset, _length, line, column) {
        const cutOff = offset >= text.trimEnd().length;
        const hint = cutOff ? 'the file ends too soon' : SYNTAX_HINTS[printParseErrorCode(code)];
        fail('syntax', `${where(line, column)}: ${hint ?? 'this cannot be read'}.`);
      },
    },
    { disallowComments: true },
  );
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail('syntax', `Not valid JSON: ${messageOf(error)}`);
  }
}

function isNodeTable(path: readonly (string | number)[]): boolean {
  return path.at(-1) === 'nodes' && (path.length === 1 || path[0] === 'groups');
}

function where(line: number, column: number): string {
  return `Not valid JSON at line ${line + 1}, column ${column + 1}`;
}
