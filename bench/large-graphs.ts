import type { GraphDocument, GraphNode, InputEntry } from '../src/document/types';

type Nodes = Record<string, GraphNode>;

const node = (type: string, inputs: Record<string, InputEntry> = {}): GraphNode => ({ type, inputs });
const all = (nodes: Nodes): InputEntry => ({ from: Object.keys(nodes) });
const birds = (steering: InputEntry): GraphNode => node('species', { count: 4, steering });
const graph = (nodes: Nodes): GraphDocument => ({ flockwright: 1, world: { size: [1000, 100, 1000] }, nodes });

function many(count: number, make: (index: number) => GraphNode): Nodes {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}`, make(index)]));
}

/** Spread evenly over the world, however many there are. */
function spot(index: number): [number, number] {
  return [((index * 0.754_877_7) % 1) * 960 - 480, ((index * 0.569_840_3) % 1) * 960 - 480];
}

function triangle(index: number): number[][] {
  const [x, z] = spot(index);
  return [0, 2, 4].map((turn) => [x + 9 * Math.cos(turn), z + 9 * Math.sin(turn)]);
}

function landOf(features: Nodes): GraphDocument {
  const land = node('terrain', { features: all(features), resolution: 33 });
  return graph({ ...features, land, roam: node('wander'), birds: birds({ from: 'roam' }) });
}

const LANDFORMS = ['plateau', 'mountain', 'crater', 'hills'];
const MIXES = ['add', 'blend', 'replace'];
const RULES = ['separation', 'alignment', 'cohesion', 'seek', 'wander'];

/** Graphs of so many nodes, nearly all of one kind, and few agents. */
export const LARGE_GRAPHS: Readonly<Record<string, (nodes: number) => GraphDocument>> = {
  rules(count) {
    const rules = many(count - 1, (index) => node(RULES[index % RULES.length]!));
    return graph({ ...rules, birds: birds(all(rules)) });
  },
  species: (count) => graph({ ...many(count - 1, () => birds({ from: 'align' })), align: node('alignment') }),
  'nodes of species that differ'(count) {
    const nodes: Nodes = {};
    for (let index = 0; index < Math.floor(count / 3); index++) {
      const [first, second] = [`first${index}`, `second${index}`];
      nodes[first] = node(RULES[index % RULES.length]!, { weight: 1 + index / count });
      nodes[second] = node(RULES[Math.floor(index / RULES.length) % RULES.length]!);
      const movement = index % 7 < 2 ? 'walk' : 'fly';
      nodes[`n${index}`] = node('species', { count: 2 + (index % 9), movement, steering: { from: [first, second] } });
    }
    return graph(nodes);
  },
  features: (count) => landOf(many(count - 3, (index) => node('plateau', { outline: triangle(index) }))),
  'features that differ': (count) =>
    landOf(
      many(count - 3, (index) => {
        const type = LANDFORMS[index % LANDFORMS.length]!;
        const mix = MIXES[index % MIXES.length]!;
        const isRound = type === 'mountain' || type === 'crater';
        const place: Record<string, InputEntry> = isRound
          ? { centre: spot(index).toSpliced(1, 0, 0), radius: 5 + (index % 7) }
          : { outline: triangle(index) };
        return node(type, { ...place, mix });
      }),
    ),
  obstacles(count) {
    const solids = many(count - 2, (index) => node('sphere', { centre: spot(index).toSpliced(1, 0, 50), radius: 2 }));
    return graph({ ...solids, dodge: node('avoid', { obstacles: all(solids) }), birds: birds({ from: 'dodge' }) });
  },
};
