import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { expand } from '../../../src/compiler/expand';
import { setInput } from '../../../src/document/edits';
import { parseDocument } from '../../../src/document/parse';
import { GraphError } from '../../../src/document/problems';
import { serialiseDocument } from '../../../src/document/serialise';
import { Simulation } from '../../../src/simulation/simulation';
import { graph, node, threeRules } from '../../support/graphs';

const text = JSON.stringify({ ...threeRules(), title: 'Étourneaux 椋鳥' }, null, 2);

function refusal(source) {
  try {
    parseDocument(source);
  } catch (error) {
    expect(error).toBeInstanceOf(GraphError);
    return error.problems[0];
  }
  throw new Error('The file was accepted.');
}

describe('reading', () => {
  test.each(
    Object.entries({
      'a byte-order mark': Buffer.from(`\uFEFF${text}`),
      CRLF: Buffer.from(text.replaceAll('\n', '\r\n')),
      'UTF-16': Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'UTF-16 with no mark': Buffer.from(text, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
      'keys in other letter case': text.replace(/"(flockwright|title|nodes|type|inputs|from)":/g, (key) =>
        key.toUpperCase(),
      ),
      'a code fence round it': `\n\`\`\`json\n${text}\n\`\`\`\n`,
    }),
  )('gives the same graph with %s', (_, bytes) => {
    expect(parseDocument(bytes)).toEqual(JSON.parse(text));
  });

  test.each([
    ['{\n  "flockwright": 1,\n  "nodes": {},\n}', 'syntax', /line 4, column 1: .*comma too many/],
    ['{"flockwright": 1 "nodes": {}}', 'syntax', /line 1, column 19: a comma is missing/],
    ['{"flockwright": 1, "nodes": {"a": {"type"', 'syntax', /ends too soon/],
    ['{"flockwright": 1, "nodes": {"a": {"type": "seek"}, "a": {"type": "avoid"}}}', 'syntax', /"a" appears twice/],
    ['{"flockwright": 1, "title": "Thr', 'syntax', /ends too soon/],
    ['```json\n{"flockwright": 1,\n"timeStep": 0,02}\n```', 'syntax', /line 3, column 15: .*decimal point/],
    ['{"flockwright": 1, "seed": NaN}', 'syntax', /column 28: this is not a finite number/],
    ['{"flockwright": 1, "x": True}', 'syntax', /in lower case/],
    ['{“flockwright”: 1}', 'syntax', /straight double quotes/],
    ['{\u00A0"flockwright": 1}', 'syntax', /column 2: .*special space/],
    ['{"title": "C:\\maps"}', 'syntax', /backslash/],
    ['{"a": 1, "\\u0061": 2}', 'syntax', /column 10: the key "a" appears twice/],
    [`{"a": 1,${' '.repeat(9e6)}"a": 2}`, 'syntax', /appears twice/],
    ['{"flockwrite": 1, "flockwrigth": 1}', 'format', /Is "flockwrigth" meant/],
    ['{"flockwright": 1, "node": {}}', 'format', /no "nodes". Is "node" meant/],
    ['{"flockwright": 1, "nodes": {"a": {"tpye": "seek"}}}', 'format', /Is "tpye" meant/],
    [' \n', 'syntax', /empty/],
    ['[1]', 'format', /not a Flockwright graph/],
    ['{"nodes": {}}', 'format', /no "flockwright" key/],
    ['{"flockwright": 2, "nodes": 7}', 'newer-version', /newer version.*format 2/],
    ['{"flockwright": 1}', 'format', /no "nodes"/],
    ['{"flockwright": 1, "nodes": {}, "timeStep": 0}', 'format', /"timeStep"/],
    ['{"flockwright": 1, "nodes": {}, "world": {"edges": "loop"}}', 'format', /"edges".*"loop"/],
    ['{"flockwright": 1, "nodes": {"a": {"type": "seek", "inputs": {"weight": {"from": 3}}}}}', 'format', /"from"/],
    ['['.repeat(100_000), 'limit', /64 levels/],
  ])('refuses bad file %#', (source, code, message) => {
    expect(refusal(source)).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('takes 5,000 nodes, and marks inside text count for nothing', () => {
    const nodes = Object.fromEntries(Array.from({ length: 5000 }, (_, id) => [id, node('add')]));
    const document = graph(nodes, { title: '\\', description: `"nodes": ${'[{\\":'.repeat(99)}` });
    expect(parseDocument(JSON.stringify(document))).toEqual(document);
  });

  test('values as people write them give the same run', () => {
    const written = threeRules(
      { near: { radius: '４,5', species: 'all' }, birds: { count: ' 9', body: ' FISH' } },
      { seed: '3', world: { Edges: 'Ｂounce' } },
    );
    const clean = threeRules(
      { near: { radius: 4.5, species: 'all' }, birds: { count: 9, body: 'fish' } },
      { seed: 3, world: { edges: 'bounce' } },
    );
    written.nodes.align.muted = 'TRUE';
    clean.nodes.align.muted = true;
    // Only a species of that name would take the word's meaning away.
    written.nodes.all = node('wander');
    const [first, second] = [written, clean].map((each) => new Simulation(parseDocument(JSON.stringify(each))));
    for (const simulation of [first, second]) simulation.step(20);
    expect(first.agents()).toEqual(second.agents());
    expect(first.species[0].look.body).toBe('fish');
  });

  test.each([
    [{ nodes: { a: { type: 'maen' } } }, 'Did you mean "mean"?'],
    [{ nodes: { a: { type: 'Seek' } } }, 'Did you mean "seek"?'],
    [{ nodes: { a: node('species', { max_speed: 1 }) } }, 'Did you mean "maxSpeed"?'],
    [{ nodes: { a: node('species', { count: '1,000' }) } }, 'should be a number, not "1,000"'],
    [{ nodes: { a: { type: 'seek', weight: 2 } } }, '"weight" has no effect. It belongs inside "inputs"'],
    [{ nodes: {}, edges: 'open' }, '"edges" has no effect. It belongs inside "world"'],
    [{ nodes: {}, timline: {} }, 'Did you mean "timeline"?'],
    [
      { nodes: { a: node('group:g') }, groups: { g: { nodes: { b: { type: 'seek', input: {} } } } } },
      'Did you mean "inputs"?',
    ],
    [
      { nodes: {}, groups: { g: { nodes: {}, inputs: [{ name: 'a', type: 'float', defualt: 1 }] } } },
      'Did you mean "default"?',
    ],
  ])('the slip in %j is pointed out', (parts, advice) => {
    const { problems } = expand(parseDocument(JSON.stringify({ flockwright: 1, ...parts })), library);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(advice)]);
  });
});

describe('saving', () => {
  test('is the same whatever the order of the keys', () => {
    const reversed = JSON.parse(text, (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
    expect(serialiseDocument(reversed)).toBe(serialiseDocument(parseDocument(text)));
  });

  test('changes one line for one value', () => {
    const before = serialiseDocument(parseDocument(text)).split('\n');
    const after = serialiseDocument(setInput(parseDocument(text), 'align', 'weight', 2.5)).split('\n');
    expect(after.filter((line, index) => line !== before[index])).toEqual(['        "weight": 2.5']);
  });

  test('keeps keys and nodes that it does not know', () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 4 }), fc.oneof(fc.string(), fc.constant('__proto__')), (extra, id) => {
        const source = JSON.stringify({
          flockwright: 1,
          future: extra,
          nodes: { [id]: { type: 'from-2030', extra, inputs: { value: [extra] } } },
        });
        expect(JSON.stringify(sorted(JSON.parse(serialiseDocument(parseDocument(source)))))).toBe(
          JSON.stringify(sorted(JSON.parse(source))),
        );
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

function sorted(value) {
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value)
    ? value.map(sorted)
    : Object.keys(value)
        .sort()
        .map((key) => [key, sorted(value[key])]);
}

test.each(readdirSync('tests/samples/graphs-1'))('the frozen sample %s opens whole and runs', (name) => {
  const source = readFileSync(`tests/samples/graphs-1/${name}`, 'utf8');
  const document = parseDocument(source);
  expect(JSON.parse(serialiseDocument(document))).toEqual(JSON.parse(source));
  const simulation = new Simulation(document);
  simulation.step(2);
  expect(simulation.problems).toEqual([]);
  expect(simulation.agents().ids.length).toBeGreaterThan(0);
});
