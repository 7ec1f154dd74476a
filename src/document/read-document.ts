import { GRAPH_FILE, KNOWN_KEYS, VERSION } from './graph-schema';
import { parseJson } from './json';
import { checkNodeCount } from './json-size';
import { LIMITS } from './limits';
import { MIGRATIONS } from './migrations';
import { fail, type ProblemPlace } from './problems';
import { checked, inAnyCase, misspellingOf } from './schema';
import { decodeText } from './text';
import { countNodes, GROUP_PREFIX, isRecord, type GraphDocument } from './types';
import { FORMAT_VERSION } from './version';

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) fail('limit', 'The file is larger than the limit of 128 MB.');
}

/** `parseDocument`, for a game, which fetches the code that places a fault in JSON only when there is one. */
export function readDocument(source: string | Uint8Array, failAtFault?: (text: string) => void): GraphDocument {
  checkFileSize(source.length);
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decodeText(source);
  const root = parseJson(withoutFence(text), LIMITS.nodes, failAtFault);
  if (!isRecord(root)) fail('format', 'This is not a Flockwright graph: it should be a JSON object.');
  const fields = inAnyCase(root, KNOWN_KEYS.document);
  checkVersion(fields);
  let document = readShape(fields);
  for (const { version, migrate } of MIGRATIONS)
    if (document.flockwright < version) document = readShape({ ...migrate(document), flockwright: version });
  return document;
}

function readShape(fields: object): GraphDocument {
  const document = checked(GRAPH_FILE, fields, 'The graph', placeOf);
  checkNodeCount(countNodes(document));
  return document;
}

function placeOf(keys: readonly string[]): ProblemPlace {
  const group = keys[0] === 'groups' ? keys.slice(1, 2).map((name) => GROUP_PREFIX + name) : [];
  const [part, id, , input] = keys.slice(group.length * 2);
  const path = part === 'nodes' && id !== undefined ? [...group, id] : group;
  return { path, input: part === 'nodes' ? input : undefined };
}

/** A graph that was copied from a chat or a manual may bring its code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*/.exec(text.slice(0, 100))?.[0];
  const end = text.trimEnd().length - 3;
  return opening && text.startsWith('```', end) ? opening.replace(/\S/g, ' ') + text.slice(opening.length, end) : text;
}

/** Before all else, since a newer file may have any shape. */
function checkVersion(root: Record<string, unknown>): void {
  if (root.flockwright === undefined) {
    const hint = misspellingOf('flockwright', root, KNOWN_KEYS.document);
    fail('format', `This is not a Flockwright graph: it has no "flockwright" key with the format version.${hint}`);
  }
  const version = checked(VERSION, root.flockwright, '"flockwright"');
  if (version > FORMAT_VERSION) {
    fail(
      'newer-version',
      `This file is from a newer version of Flockwright (format ${version}; this one reads up to ${FORMAT_VERSION}). ` +
        'Update Flockwright to open it.',
    );
  }
}
