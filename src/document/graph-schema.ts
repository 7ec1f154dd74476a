// The shape of a graph file. The compiler judges node types and values, so that a file with an unknown node still opens.
import * as v from 'valibot';
import { quote } from './problems';
import {
  ANYTHING,
  BOOLEAN,
  byName,
  inAnyCase,
  list,
  number,
  object,
  pair,
  shouldBe,
  TEXT,
  triple,
  word,
} from './schema';
import type { Schema } from './schema';
import { readBoolean } from './text';
import { EDGES, isRecord } from './types';
import type { GraphDocument, GraphNode, InputEntry, Json, Wire, World } from './types';

const OPTIONAL_TEXT = v.optional(TEXT);
/** Any other value is kept, and counts as it would in a condition. */
const FLAG = v.optional(
  v.pipe(
    v.any(),
    v.transform((value): boolean => readBoolean(value) ?? value),
  ),
);

/** A wire's one key may be in any letter case. The compiler checks a typed value. */
const INPUT = v.pipe(
  v.any(),
  v.transform((entry) => (isRecord(entry) && Object.keys(entry).length === 1 ? inAnyCase(entry, ['from']) : entry)),
  v.custom<InputEntry>(
    (entry) => !isRecord(entry) || !('from' in entry) || [entry.from].flat().every((name) => typeof name === 'string'),
    ({ input }) => `should be wired "from" a node or a list of nodes, not ${quote((input as Wire).from)}.`,
  ),
);

const NODE = {
  type: TEXT,
  title: OPTIONAL_TEXT,
  inputs: v.optional(byName(INPUT)),
  unwired: ANYTHING,
  silenced: ANYTHING,
  position: v.optional(pair('[x, y]')),
  muted: v.optional(BOOLEAN),
  inline: FLAG,
};
export const NODE_FILE: Schema<GraphNode> = object(NODE, inAnyCase);
const NODES = byName(NODE_FILE);

const PORT = {
  name: TEXT,
  type: TEXT,
  default: v.optional(v.custom<Json>(() => true)),
  many: FLAG,
  unit: OPTIONAL_TEXT,
  help: OPTIONAL_TEXT,
  min: v.optional(number()),
  max: v.optional(number()),
  range: v.optional(pair('[low, high]')),
  integer: FLAG,
};
const PORTS = v.pipe(
  v.nullish(list(object(PORT, inAnyCase)), []),
  v.check((ports) => new Set(ports.map(({ name }) => name)).size === ports.length, 'needs a distinct "name" for each.'),
);

const GROUP = {
  title: OPTIONAL_TEXT,
  help: OPTIONAL_TEXT,
  inputs: PORTS,
  outputs: PORTS,
  nodes: NODES,
  frames: ANYTHING,
  notes: ANYTHING,
};

const LENGTHS = 'three lengths [x, y, z] from 0.001 to 1e9 metres';
const WORLD = {
  dimensions: v.optional(v.pipe(number('2 or 3'), v.picklist([2, 3], shouldBe('2 or 3')))),
  size: v.optional(triple(LENGTHS)),
  edges: v.optional(word(EDGES)),
};

/** Only a flat world may have no height. */
function hasRoom({ size, dimensions }: Partial<World>): boolean {
  return size?.every((side, axis) => side <= 1e9 && side >= (axis === 1 && dimensions === 2 ? 0 : 1e-3)) ?? true;
}

export const VERSION = number('a format version such as 1', (value) => Number.isInteger(value) && value >= 1);

const DOCUMENT = {
  flockwright: VERSION,
  title: OPTIONAL_TEXT,
  description: OPTIONAL_TEXT,
  topic: ANYTHING,
  grow: ANYTHING,
  seed: v.optional(number('a whole number', Number.isSafeInteger)),
  timeStep: v.optional(number('a number of seconds from 0.000001 to 1000', (value) => value >= 1e-6 && value <= 1000)),
  world: v.optional(
    v.pipe(
      object(WORLD, inAnyCase),
      v.check(hasRoom, ({ input }) => `needs a "size" of ${LENGTHS}, not ${quote(input.size)}.`),
    ),
  ),
  nodes: NODES,
  groups: v.optional(byName(object(GROUP, inAnyCase))),
  // These do not affect a run, and each is checked where it is read.
  frames: ANYTHING,
  notes: ANYTHING,
  lesson: ANYTHING,
  progress: ANYTHING,
  sweep: ANYTHING,
  timeline: ANYTHING,
  fragment: ANYTHING,
};

/** The types are written out in `types.ts`, since the package's declarations reach them and must not need valibot. */
export const GRAPH_FILE: Schema<GraphDocument> = object(DOCUMENT);

/** The keys that each part of a file may have. */
export const KNOWN_KEYS = {
  document: Object.keys(DOCUMENT),
  world: Object.keys(WORLD),
  node: Object.keys(NODE),
  port: Object.keys(PORT),
};
