import { fromBase64, toBase64 } from '../../document/embedded';
import { checkFileSize, parseDocument } from '../../document/parse';
import { fail, GraphError } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { inflated } from '../../formats/streams';

// A fragment is `#graph=VERSION.LENGTH.DATA`. DATA is the JSON as a zlib stream in base64url, of LENGTH characters.

const PREFIX = '#graph=';
const LINK_VERSION = 1;
/** Under what every browser's address bar takes. */
export const LONGEST_LINK = 64_000;

export function isGraphFragment(fragment: string): boolean {
  // A link may be cut even before its data begins.
  const start = asWritten(fragment.slice(0, 40)).slice(0, PREFIX.length);
  return start.length > 1 && PREFIX.startsWith(start);
}

/** Undoes what programs do to a long link: escapes, broken lines with their quote marks, and invisible breaks. */
function asWritten(fragment: string): string {
  const unescaped = fragment.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return unescaped.replace(/[^!-~]|>/g, '');
}

export async function encodeFragment(document: GraphDocument): Promise<string> {
  const stream = new Blob([JSON.stringify(document)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const data = toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${PREFIX}${LINK_VERSION}.${data.length}.${data}`;
}

/** Throws a `GraphError` that says what is wrong with the link. */
export async function decodeFragment(fragment: string): Promise<GraphDocument> {
  const body = asWritten(fragment).slice(PREFIX.length);
  const [, version] = /^(\d+)\./.exec(body) ?? [];
  if (Number(version) > LINK_VERSION) {
    fail('newer-version', 'This link is from a newer version of Flockwright. Update Flockwright to open it.');
  }
  const [, length, data] = /^1\.(\d+)\.(.*)$/.exec(body) ?? [];
  if (data === undefined) return /^(\d*|1\.\d*)$/.test(body) ? cutShort() : damaged();
  if (data.length < Number(length)) cutShort();
  // Sentences leave a bracket or a full stop on the end.
  return parseDocument(await inflate(data.slice(0, Number(length))));
}

async function inflate(data: string): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let total = 0;
  try {
    for await (const chunk of inflated([fromBase64(data.replaceAll('-', '+').replaceAll('_', '/'))])) {
      total += chunk.length;
      checkFileSize(total);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof GraphError) throw error;
    damaged();
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function cutShort(): never {
  fail(
    'syntax',
    'This link was cut short, as happens in some chat and mail programs. Ask for all of it, or for the file.',
  );
}

function damaged(): never {
  fail('syntax', 'This link is damaged: some of its characters were changed. Ask for it again, or for the file.');
}
