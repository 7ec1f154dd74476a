import { library } from '../../nodes';
import { isRecord } from '../../src/document/types';

const NUMBERS = [0, -0, 1, -1, 2, 0.5, 1e-30, -1e-7, 1e-3, 360, 1e4, -1e6, 1e9, 2 ** 31, 2 ** 53, 3e38, -3e38, 1e39];
const NAMES = ['', ' ', '__proto__', 'constructor', 'toString', 'all', 'own', 'a.b', '#out', '%2e/', '\uD800', '椋鳥'];
const SHAPES = [
  null,
  true,
  [],
  {},
  [[]],
  [null],
  [1, 2],
  [[0, 0]],
  { from: [] },
  { from: null },
  { name: '', data: '=' },
];
const MARKS = [...'"\\,;:{}[]\t\r\n -.e09'.split(''), '\0', '\uFEFF', '“', 'null', '1e999', '%', '\\u', '""'];

/** Seeded ways to damage a file. `random` gives numbers from 0 to 1. */
export function mutations(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const put = (parent, key, value) =>
    Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  const placesIn = (value) =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  const junk = () => structuredClone(pick(pick([NUMBERS, NAMES, SHAPES])));

  /** Cuts, repeats or changes some characters. */
  function text(source) {
    const at = below(source.length + 1);
    const length = pick([0, 1, 1, 3, 40, source.length]);
    return (
      source.slice(0, at) +
      pick(['', pick(MARKS), pick(MARKS), source.slice(at, at + length).repeat(2)]) +
      source.slice(at + length)
    );
  }

  /** A copy with a few bytes changed, often near an end, where the headers are. */
  function bytes(source) {
    const copy = Buffer.from(source);
    for (let left = 1 + below(3); left > 0; left--) {
      const near = below(Math.min(copy.length, 120));
      copy[pick([near, copy.length - 1 - near, below(copy.length)])] = pick([0, 127, 255, below(256)]);
    }
    return copy;
  }

  /** Changes a value or a key anywhere, and keeps the JSON sound. */
  function tree(root) {
    const places = placesIn(root);
    if (places.length === 0) return;
    const [parent, key] = pick(places);
    const [other, otherKey] = pick(places);
    pick([
      () => put(parent, key, junk()),
      () => put(parent, key, junk()),
      () => put(parent, key, structuredClone(other[otherKey])),
      () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]),
      () => (Array.isArray(parent) ? parent.push(junk()) : put(parent, pick([otherKey, pick(NAMES)]), parent[key])),
    ])();
  }

  function valueFor({ type, options, min = -Infinity, max = Infinity, integer, default: usual }) {
    const number = () => Math.min(Math.max(integer ? Math.round(pick(NUMBERS)) : pick(NUMBERS), min), max);
    const point = (length) => Array.from({ length }, () => pick([0, 0, 1, -20, 20, 1e-9, 1e9, -1e9]));
    if (Array.isArray(usual?.[0])) return Array.from({ length: 1 + below(5) }, () => point(usual[0].length));
    if (type === 'vec3' || (type === 'number' && random() < 0.5)) return [number(), number(), number()];
    return options ? pick(options) : type === 'bool' ? !usual : type === 'text' ? pick(NAMES) : number();
  }

  /** Edits that get past the parser, to reach the compiler and the nodes' jobs. */
  function graph(document) {
    const { nodes } = pick([document, document, ...Object.values(document.groups ?? {})]);
    edit(document, nodes, pick(Object.keys(nodes)));
  }

  function edit(document, nodes, id) {
    const ids = Object.keys(nodes);
    const inputs = Object.entries(library.get(nodes[id].type)?.inputs ?? {});
    if (inputs.length === 0) return;
    const [name, spec] = pick(inputs);
    const set = (entry) => put((nodes[id].inputs ??= {}), name, entry);
    const outputs = (source, type) =>
      Object.entries(library.get(type)?.outputs ?? {}).map(([output, carried]) => ({
        from: `${source}.${output}`,
        carried,
        type,
      }));
    const wire = (choices) => {
      const chosen =
        pick(choices.filter(({ carried }) => [spec.type, 'number', 'any'].includes(carried))) ?? pick(choices);
      if (chosen) set({ from: spec.many ? [nodes[id].inputs?.[name]?.from ?? [], chosen.from].flat() : chosen.from });
      return chosen?.type;
    };
    const fresh = `new${ids.length}`;
    pick([
      () => set(valueFor(spec)),
      () => set(valueFor(spec)),
      () => wire(ids.flatMap((source) => outputs(source, nodes[source].type))),
      () => (nodes[fresh] = { type: wire([...library.keys()].flatMap((type) => outputs(fresh, type))) }),
      () => (nodes[fresh] = { type: wire([...library.keys()].flatMap((type) => outputs(fresh, type))) }),
      () => (nodes[id] = pick([{ type: pick([...library.keys()]) }, { ...nodes[id], muted: true }])),
      () => {
        const side = () => pick([1e-3, 1, 60, 1e9]);
        const change = pick([
          { size: [side(), side(), side()] },
          { dimensions: pick([2, 3]) },
          { edges: pick(['wrap', 'bounce', 'open']) },
        ]);
        document.world = { ...(isRecord(document.world) && document.world), ...change };
      },
    ])();
  }

  /** A copy, after from one to `most` changes of a kind. */
  function several(change, value, most) {
    const copy = structuredClone(value);
    for (let left = 1 + below(most); left > 0; left--) change(copy);
    return copy;
  }

  return { below, pick, text, bytes, tree, graph, edit, several };
}
