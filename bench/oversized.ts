import { zlibSync } from 'fflate';
import { decodeFragment } from '../src/app/sharing/link';
import { toBase64 } from '../src/document/embedded';
import { parseDocument } from '../src/document/parse';
import { GraphError } from '../src/document/problems';
import { readAgentsCsv } from '../src/formats/agents-csv';
import { Simulation } from '../src/simulation/simulation';

const MEGABYTE = 2 ** 20;

const file = (nodes: object, rest = {}): string => JSON.stringify({ flockwright: 1, nodes, ...rest });
const many = (count: number, node: object): object =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}`, node]));

/** `levels` of groups that each hold `copies` of the next. */
function nested(levels: number, copies: number, innermost: object): string {
  const groups = Array.from({ length: levels }, (_, level) => [
    level,
    { nodes: level === levels - 1 ? innermost : many(copies, { type: `group:${level + 1}` }) },
  ]);
  return file({ top: { type: 'group:0' } }, { groups: Object.fromEntries(groups) });
}

/** A node whose level ground takes a bit a sample, or of which only the header is there. */
function heightmap(side: number, isWhole: boolean): object {
  const length = 12 + Math.ceil((side * side) / 8);
  const bytes = new Uint8Array(isWhole ? length : 12).fill(255);
  const header = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('FWH1'));
  header.setUint16(4, side);
  header.setUint16(6, side);
  header.setUint32(8, length);
  return { type: 'heightmap', inputs: { file: { name: 'map.png', data: toBase64(bytes) } } };
}

function link(bytes: Uint8Array): string {
  const data = toBase64(zlibSync(bytes, { level: 1 }))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  return `#graph=1.${data.length}.${data}`;
}

export interface Oversized {
  readonly kind: 'graph' | 'link' | 'agents';
  /** A part of the message that refuses it. */
  readonly says: string;
  /** Too large to make in a quick test. */
  readonly isBulky?: true;
  make(): string;
}

const graph = (says: string, make: () => string, isBulky?: true): Oversized => ({ kind: 'graph', says, make, isBulky });
const species = (inputs: object): object => ({ type: 'species', inputs });

/** An input past each limit. */
export const OVERSIZED: Readonly<Record<string, Oversized>> = {
  'a file of 129 MB': graph('limit of 128 MB', () => ' '.repeat(129 * MEGABYTE), true),
  'a link that inflates to 200 MB': {
    kind: 'link',
    says: 'limit of 128 MB',
    isBulky: true,
    make: () => link(new Uint8Array(200 * MEGABYTE).fill(32)),
  },
  '5,001 nodes': graph('limit of 5,000 nodes', () => file(many(5001, { type: 'add' }))),
  '5,001 nodes behind 127 MB of spaces': graph(
    'limit of 5,000 nodes',
    () => ' '.repeat(127 * MEGABYTE) + file(many(5001, { type: 'add' })),
    true,
  ),
  '5,001 nodes under a key with an escape': graph('limit of 5,000 nodes', () =>
    file(many(5001, { type: 'add' })).replace('nodes', String.raw`\u006eodes`),
  ),
  'five million empty lists': graph('limit of 8,000,000 values', () => `[${'[],'.repeat(5e6)}[]]`),
  'groups that multiply to 10¹⁵ nodes': graph('limit of 50,000 nodes', () => nested(16, 10, { a: { type: 'add' } })),
  'groups 17 deep': graph('limit of 16', () => nested(17, 1, { a: { type: 'add' } })),
  'groups that repeat a long path': graph('limit of 128 MB', () =>
    nested(5, 10, { a: { type: 'path', inputs: { points: Array.from({ length: 4096 }, (_, x) => [x, 0, 0]) } } }),
  ),
  'groups that repeat a long id': graph('limit of 128 MB', () => nested(5, 10, { ['a'.repeat(1e5)]: { type: 'add' } })),
  'groups that repeat a heightmap': graph('limit of 150,000,000 samples', () =>
    nested(4, 10, { a: heightmap(513, true) }),
  ),
  'three heightmaps of 8,193 a side': graph(
    'limit of 150,000,000 samples',
    () => file(many(3, heightmap(8193, true))),
    true,
  ),
  'a heightmap that claims 8,194 a side': graph('limit of 8,193', () => file({ a: heightmap(8194, false) })),
  'a heightmap that claims more than it holds': graph('cut off', () => file({ a: heightmap(8193, false) })),
  'a model that claims 65,535 triangles': graph('limit of 20,000 triangles', () =>
    file({ a: species({ model: { name: 'bird.glb', data: btoa('FWM1\xff\xff\xff\xff') } }) }),
  ),
  '4,194,305 agents': graph('limit of 4,194,304', () => file({ a: species({ count: 4_194_305 }) })),
  'too many agents between two species': graph('limit of 4,194,304', () => file(many(2, species({ count: 3e6 })))),
  'too many agents on a wire': graph('limit of 4,194,304', () =>
    file({ big: { type: 'multiply', inputs: { a: 1e9, b: 1e9 } }, a: species({ count: { from: 'big' } }) }),
  ),
  '250 species that all see each other': graph('limit of 4,000,000 operations', () =>
    file({
      ...many(250, species({ count: 1, steering: { from: 'align' } })),
      all: { type: 'neighbours', inputs: { species: 'all' } },
      align: { type: 'alignment', inputs: { neighbours: { from: 'all' } } },
    }),
  ),
  'a chain of 1,000 Distance Bands': graph('limit of 64 times', () => {
    const band = (index: number): object => ({
      type: 'band',
      inputs: index > 0 ? { neighbours: { from: `${index - 1}` } } : {},
    });
    return file(Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [index, band(index)])));
  }),
  'a table of 4,194,305 agents': {
    kind: 'agents',
    says: 'limit of 4,194,304',
    isBulky: true,
    make: () => `x,y,z,vx,vy,vz\n${'1,2,3,4,5,6\n'.repeat(4_194_305)}`,
  },
};

/** Reads it as the editor or the command line would. Returns the message that refuses it, or nothing. */
export async function refusalOf({ kind }: Oversized, text: string): Promise<string | undefined> {
  try {
    if (kind === 'agents') readAgentsCsv(text, { species: ['birds'], attributes: [] });
    else {
      const simulation = new Simulation(kind === 'link' ? await decodeFragment(text) : parseDocument(text));
      simulation.dispose();
      return simulation.problems[0]?.message;
    }
  } catch (error) {
    if (error instanceof GraphError) return error.message;
    throw error;
  }
  return undefined;
}
