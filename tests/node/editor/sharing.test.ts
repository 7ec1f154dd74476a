import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isDraft, mayReplace } from '../../../src/app/sharing/draft';
import { fileNameFor } from '../../../src/app/sharing/files';
import { decodeFragment, encodeFragment, isGraphFragment } from '../../../src/app/sharing/link';
import { parseDocument } from '../../../src/document/parse';

const sample = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8').trim();
const LINK = sample('link-1.txt');
const DRAFT = JSON.parse(sample('draft-1.json'));
const STARLINGS = {
  flockwright: 1,
  title: 'Étourneaux 椋鳥',
  seed: 7,
  nodes: {
    gather: { type: 'cohesion', inputs: { weight: 2.5 } },
    birds: { type: 'species', inputs: { count: 40, steering: { from: 'gather' } } },
  },
};

function fragmentOf(content) {
  const data = deflateSync(content).toString('base64url');
  return `#graph=1.${data.length}.${data}`;
}

describe('a share link', () => {
  test('of version 1 still opens', async () => {
    expect(await decodeFragment(LINK)).toEqual(STARLINGS);
  });

  test('carries any document whole, in characters that an address keeps', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', '\ud800', '</script>'));
    const node = fc.record({ type: text, title: text, extra: fc.jsonValue({ maxDepth: 3 }) });
    const documents = fc.record({ flockwright: fc.constant(1), title: text, nodes: fc.dictionary(text, node) });
    await fc.assert(
      fc.asyncProperty(documents, async (document) => {
        const fragment = await encodeFragment(document);
        expect(fragment).toMatch(/^#graph=1\.\d+\.[\w-]+$/);
        expect(inflateSync(Buffer.from(fragment.split('.')[2], 'base64url')).toString()).toBe(JSON.stringify(document));
        expect(JSON.stringify(await decodeFragment(fragment))).toBe(JSON.stringify(document));
      }),
      { seed: 4, numRuns: 150 },
    );
  });

  test('that is cut anywhere says that it was cut short', async () => {
    for (let length = '#graph='.length; length < LINK.length; length++) {
      await expect(decodeFragment(LINK.slice(0, length))).rejects.toThrow('cut short');
    }
  });

  test('with a changed character is never read as another graph', async () => {
    // The last character may hold bits that are only padding.
    for (let at = LINK.lastIndexOf('.') + 1; at < LINK.length - 1; at++) {
      const changed = LINK.slice(0, at) + (LINK[at] === 'A' ? 'g' : 'A') + LINK.slice(at + 1);
      const outcome = await decodeFragment(changed).catch((error) => error.message);
      if (typeof outcome === 'string') expect(outcome).toContain('damaged');
      else expect(outcome).toEqual(STARLINGS);
    }
  });

  test('survives a line break inside it and punctuation after it', async () => {
    expect(await decodeFragment(`${LINK.slice(0, 60)}\r\n${LINK.slice(60, 90)}%20${LINK.slice(90)}).`)).toEqual(
      STARLINGS,
    );
  });

  test('from a newer version says so, as does a newer file inside one', async () => {
    await expect(decodeFragment('#graph=2.anything')).rejects.toThrow('link is from a newer version');
    await expect(decodeFragment(fragmentOf('{"flockwright":9,"nodes":{}}'))).rejects.toThrow('format 9');
  });

  test('is known however early it is cut, and other fragments are left alone', async () => {
    expect(['#gr', '#graph', '#graph%3D1.', '#', '#graphs', ''].map(isGraphFragment)).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
    await expect(decodeFragment('#gra')).rejects.toThrow('cut short');
    await expect(decodeFragment(`${LINK.slice(0, -1)}%E2%80%A6`)).rejects.toThrow('cut short');
  });

  test('survives escapes, invisible breaks and the quote marks of a reply', async () => {
    const escaped = LINK.replace(/[=._-]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    for (const gap of ['%E2%80%8B', '\u00AD', '%0A%3E%20'])
      expect(await decodeFragment(LINK.slice(0, 70) + gap + LINK.slice(70))).toEqual(STARLINGS);
    expect(await decodeFragment(escaped)).toEqual(STARLINGS);
  });

  test('stops inflating at the limit', async () => {
    // Its end is damaged, which only a reader that went on past the limit would find.
    const fragment = `${fragmentOf(Buffer.alloc(200 * 2 ** 20, ' ')).slice(0, -8)}AAAAAAAA`;
    await expect(decodeFragment(fragment)).rejects.toThrow('limit of 128 MB');
  });
});

describe('an autosave record', () => {
  test('of version 1 is still read', () => {
    expect(isDraft(DRAFT)).toBe(true);
    expect(parseDocument(DRAFT.text)).toEqual(STARLINGS);
  });

  test('is replaced only by its writer, or by one who has seen its last change', () => {
    const other = { ...DRAFT, writer: 'other', savedAt: DRAFT.savedAt + 9 };
    expect(mayReplace(undefined, other, undefined)).toBe(true);
    expect(mayReplace(DRAFT, { ...other, writer: DRAFT.writer }, undefined)).toBe(true);
    expect(mayReplace(DRAFT, other, DRAFT)).toBe(true);
    expect(mayReplace({ ...DRAFT, savedAt: DRAFT.savedAt + 1 }, other, DRAFT)).toBe(false);
    expect(mayReplace({ ...DRAFT, writer: 'third' }, other, DRAFT)).toBe(false);
    expect(mayReplace({ ...DRAFT, version: 2 }, other, DRAFT)).toBe(false);
  });
});

test.each([
  ['First flight', 'first-flight.json'],
  ['../a\\b: c?', 'a-b-c.json'],
  ['Étourneaux 椋鳥', 'étourneaux-椋鳥.json'],
  ['***', 'graph.json'],
  [undefined, 'graph.json'],
])('the title %s is saved as %s', (title, name) => {
  expect(fileNameFor(title)).toBe(name);
});
