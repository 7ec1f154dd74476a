import type { Definitions } from '../../compiler/definitions';
import type { Graph } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { idsWithRole } from '../../sdk/roles';
import { nameIn } from '../node-names';

/** A species with its rules, or the land: what can be looked at by itself. */
export interface Part {
  /** The id of its Species node, or `LAND`. */
  readonly key: string;
  readonly name: string;
  /** Its Species node, or a node of the land. It comes first in `members`. */
  readonly head: string;
  /** A node that several parts use is a member of each. */
  readonly members: ReadonlySet<string>;
  /** The members that no earlier part has. */
  readonly own: readonly string[];
}

/** No id is empty. */
export const LAND = '';
/** So few are easier to read beside the rules that avoid them. */
const MOST_OBSTACLES_WITH_A_SPECIES = 3;
/** With more, the list of parts is no help, and finding them takes quadratic time. */
const MOST_PARTS = 40;

export interface Wiring {
  /** By id, the nodes that feed it, in the order of its inputs. */
  readonly sources: ReadonlyMap<string, readonly string[]>;
  readonly readers: ReadonlyMap<string, readonly string[]>;
}

export function wiringOf(graph: Graph): Wiring {
  const readers = new Map(Object.keys(graph.nodes).map((id): [string, string[]] => [id, []]));
  const sources = new Map<string, string[]>();
  for (const [id, { inputs = {} }] of Object.entries(graph.nodes)) {
    const ids = Object.values(inputs).flatMap((entry) => sourcesOf(graph, entry));
    sources.set(id, [...new Set(ids.filter((source) => readers.has(source)))]);
    for (const source of sources.get(id)!) readers.get(source)!.push(id);
  }
  return { sources, readers };
}

/** Some nodes, and all that is reached from them by way of the nodes that `mayEnter` allows. */
export function reachedFrom(
  starts: Iterable<string>,
  next: ReadonlyMap<string, readonly string[]>,
  mayEnter: (id: string) => boolean,
): Set<string> {
  const reached = new Set(starts);
  for (const id of reached) for (const other of next.get(id) ?? []) if (mayEnter(other)) reached.add(other);
  return reached;
}

/** Each species in the file's order, and then the land. A node that is wired to none of them is in no part. */
export function partsOf(
  graph: Graph,
  definitions: Definitions,
  { sources, readers }: Wiring = wiringOf(graph),
): Part[] {
  const species = idsWithRole(graph, definitions, 'species');
  if (species.length > MOST_PARTS) return [];
  const giving = (wanted: string): string[] =>
    Object.keys(graph.nodes).filter(
      (id) => Object.values(definitions.get(graph.nodes[id]!.type)?.outputs ?? {})[0] === wanted,
    );
  const terrains = idsWithRole(graph, definitions, 'terrain');
  const obstacles = giving('obstacle');
  const ground = [...terrains, ...giving('feature')];
  const seeds = [...ground, ...(obstacles.length > MOST_OBSTACLES_WITH_A_SPECIES ? obstacles : [])];
  // A wire from a Species only names it, so the other species' rules are no part of this one.
  const land = reachedFrom(seeds, sources, (id) => !species.includes(id));
  const feeders = new Map(
    species.map((head) => [head, reachedFrom([head], sources, (id) => !species.includes(id) && !land.has(id))]),
  );
  const taken = new Set([...land, ...[...feeders.values()].flatMap((ids) => [...ids])]);
  const both = new Map([...sources].map(([id, list]) => [id, [...list, ...readers.get(id)!]]));
  const owned = new Set<string>();
  const partOf = (key: string, name: string, core: ReadonlySet<string>): Part => {
    // Such as a Plot, which reads a species' wires and feeds nothing.
    const members = reachedFrom(core, both, (id) => !taken.has(id));
    const own = [...members].filter((id) => !owned.has(id));
    for (const id of own) owned.add(id);
    return { key, name, head: [...core][0]!, members, own };
  };
  return [
    ...[...feeders].map(([head, core]) => partOf(head, nameIn(graph, head, definitions), core)),
    ...(land.size > 0 ? [partOf(LAND, ground.length > 0 ? 'Land' : 'Obstacles', land)] : []),
  ];
}
