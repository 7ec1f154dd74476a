import { formatCount, LIMITS } from './limits';
import { fail } from './problems';

const [QUOTE, BACKSLASH, COMMA, COLON, SPACE, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\,: []{}',
  (mark) => mark.charCodeAt(0),
) as [number, number, number, number, number, number, number, number, number];

const SPACES = /[ \t\r\n]+/y;

export interface JsonSize {
  readonly keys: number;
  /** Spaces outside strings and escapes inside them. */
  readonly padding: number;
}

/** Counts a JSON text's parts without building any, so that a huge one is refused in little time and no memory. */
export function measureJson(text: string, maxNodes: number): JsonSize {
  /** Where the latest key at each depth starts. */
  const keyAt = new Int32Array(LIMITS.jsonDepth + 1);
  const isUnder = (depth: number, key: string): boolean => text.startsWith(key, keyAt[depth]);
  let depth = 0;
  let values = 0;
  let keys = 0;
  let padding = 0;
  let nodes = 0;
  let stringAt = 0;
  let escapeAt = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) {
      SPACES.lastIndex = at;
      const end = SPACES.test(text) ? SPACES.lastIndex : at + 1;
      padding += end - at;
      at = end - 1;
    } else if (code === QUOTE) {
      stringAt = at;
      at = next(text, '"', at + 1);
      if (escapeAt < stringAt) escapeAt = next(text, '\\', stringAt);
      if (escapeAt > at) continue;
      for (at = escapeAt; at < text.length && text.charCodeAt(at) !== QUOTE; at++) {
        if (text.charCodeAt(at) !== BACKSLASH) continue;
        at++;
        padding++;
      }
    } else if (code === COLON) {
      keys++;
      keyAt[depth] = stringAt;
      const isNode =
        depth === 2 ? isUnder(1, '"nodes"') : depth === 4 && isUnder(1, '"groups"') && isUnder(3, '"nodes"');
      if (isNode) checkNodeCount(++nodes, maxNodes);
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++values > LIMITS.jsonValues)
        fail('limit', `The file has more than the limit of ${formatCount(LIMITS.jsonValues)} values.`);
      if (code !== COMMA && ++depth > LIMITS.jsonDepth)
        fail('limit', `The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
    }
  }
  return { keys, padding };
}

export function checkNodeCount(nodes: number, most: number = LIMITS.nodes): void {
  if (nodes > most) fail('limit', `The file has more than the limit of ${formatCount(most)} nodes.`);
}

function next(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}
