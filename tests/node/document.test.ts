import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import { GraphError } from '../../src/document/problems';
import { serialiseDocument } from '../../src/document/serialise';
import { Simulation } from '../../src/simulation/simulation';
import { node, threeRules } from '../support/graphs';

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
    }),
  )('gives the same graph with %s', (_, bytes) => {
    expect(parseDocument(bytes)).toEqual(JSON.parse(text));
  });

  test.each([
    ['{\n  "flockwright": 1,\n  "nodes": {},\n}', 'syntax', /line 4, column 1: .*comma too many/],
    ['{"flockwright": 1 "nodes": {}}', 'syntax', /line 1, column 19: a comma is missing/],
    ['{"flockwright": 1, "nodes": {"a": {"type"', 'syntax', /ends too soon/],
    ['{"flockwright": 1, "nodes": {"a": {"type": "seek"}, "a": {"type": "avoid"}}}', 'syntax', /"a" appears twice/],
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

  test('takes 5,000 nodes and refuses one more', () => {
    const withNodes = (count) =>
      JSON.stringify({
        flockwright: 1,
        nodes: Object.fromEntries(Array.from({ length: count }, (_, id) => [id, node('add')])),
      });
    expect(Object.keys(parseDocument(withNodes(5000)).nodes)).toHaveLength(5000);
    expect(refusal(withNodes(5001))).toMatchObject({ code: 'limit', message: expect.stringContaining('5,000') });
  });

  test('a damaged file runs or gets a clear error, and never a crash', () => {
    const files = ['three-rules', 'obstacle-course', 'follow-the-path'].map((name) =>
      JSON.stringify(JSON.parse(readFileSync(`graphs/${name}.json`, 'utf8'))).replace(/"count":\d+/g, '"count":9'),
    );
    const junk = fc.constantFrom(
      'null',
      '-1',
      '1e39',
      '"near"',
      '"__proto__"',
      '"constructor"',
      '[]',
      '{}',
      'true',
      '[[1]]',
      '{"from":[]}',
      '{"from":"near.count"}',
      '"',
      ',',
      '',
    );
    let ran = 0;
    fc.assert(
      fc.property(fc.constantFrom(...files), fc.nat(), junk, (file, at, replacement) => {
        const tokens = [...file.matchAll(/"[^"]*"|-?[\d.]+|\[[^[\]]*\]|\{[^{}]*\}/g)].flatMap((outer) => [
          outer,
          ...[...outer[0].matchAll(/(?<=:)[^,}[{]+/g)].map((inner) =>
            Object.assign(inner, { index: outer.index + inner.index }),
          ),
        ]);
        const token = tokens[at % tokens.length];
        try {
          const simulation = new Simulation(
            parseDocument(file.slice(0, token.index) + replacement + file.slice(token.index + token[0].length)),
          );
          simulation.step();
          ran++;
        } catch (error) {
          if (!(error instanceof GraphError)) throw error;
          expect(error.message.length).toBeGreaterThan(15);
        }
      }),
      { seed: 1, numRuns: 600 },
    );
    expect(ran).toBeGreaterThan(10);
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
