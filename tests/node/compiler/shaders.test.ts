import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { fieldListings, passShaders } from '../../../src/backends/gpu/glsl';
import { bandsOf } from '../../../src/backends/gpu/work';
import { compile } from '../../../src/compiler/compile';
import { expand } from '../../../src/compiler/expand';
import { node, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { example } from '../../support/outcomes';

const NAMES = IS_LONG
  ? readdirSync('graphs').flatMap((file) => /(.*)\.json$/.exec(file)?.[1] ?? [])
  : ['hawks-and-starlings', 'wolf-sheep-grass', 'narrow-gap'];
// A species that looks at all the others must change when one is added.
const EXAMPLES = NAMES.filter((name) => !JSON.stringify(example(name)).includes('"all"'));
const FILES = import.meta.glob('../../../shaders/**/*.glsl', { eager: true, query: '?raw', import: 'default' });

const withoutComments = (source) => source.replace(/\/\/.*/g, '');

function shadersOf(document) {
  const { step } = compile(expand(document, library)).compiled.plan;
  return [...step.passes.flatMap((pass) => passShaders(step, pass)), ...fieldListings(step)].map(
    ({ source }) => source,
  );
}

/** A species with values, a search, a tally and a field of its own, which come first in every order. */
const STRANGERS = {
  '0-near': node('neighbours', { radius: 2 }),
  '0-apart': node('separation', { neighbours: wire('0-near') }),
  '0-all': node('whole-species'),
  '0-home': node('head-for', { direction: wire('0-all.centre') }),
  '0-scent': node('field'),
  '0-sniff': node('follow-trail', { field: wire('0-scent') }),
  '0-ants': node('species', { steering: wire('0-apart', '0-home', '0-sniff') }),
};

test.each(EXAMPLES)('the shaders of %s keep their text when another species joins it', (name) => {
  const document = example(name);
  const before = shadersOf(document);
  const after = shadersOf({ ...document, nodes: { ...STRANGERS, ...document.nodes } });
  expect(after.length).toBeGreaterThan(before.length);
  expect(before.map((source) => after.includes(source))).not.toContain(false);

  for (const source of before.map(withoutComments)) {
    // Each conditional operator in a loop doubles the time that SwiftShader takes to compile it.
    expect(source.slice(source.indexOf('void main'))).not.toContain('?');
    const [, members = '', rest] = /uniform Parameters \{([^}]*)\}([^]*)/.exec(source) ?? [];
    expect(members.match(/\w+(?=;)/g)?.filter((member) => !rest.includes(member)) ?? []).toEqual([]);
  }
});

test('no shader has a flat varying, which costs an index buffer on Metal and a geometry shader on Direct3D', () => {
  expect(Object.keys(FILES).length).toBeGreaterThan(50);
  expect(Object.keys(FILES).filter((path) => /\bflat\b/.test(withoutComments(FILES[path])))).toEqual([]);
});

test.each([
  [256, 256, 9000],
  [1024, 977, 300],
  [33, 700, 0.5],
  [2, 4000, 256],
])('bands cover %i by %i fragments once each, when %d may be drawn at once', (width, height, most) => {
  const drawn = new Uint8Array(width * height);
  for (const [left, bottom, across, down] of bandsOf(width, height, most)) {
    expect(across * down).toBeLessThanOrEqual(Math.max(most, 256));
    for (let y = bottom; y < bottom + down; y++) for (let x = left; x < left + across; x++) drawn[y * width + x]++;
  }
  expect(new Set(drawn)).toEqual(new Set([1]));
});
