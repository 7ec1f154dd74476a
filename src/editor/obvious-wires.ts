// Which wires plainly belong between nodes, going by their ports alone.

import type { Definitions } from '../compiler/definitions';
import { connect } from '../document/edits';
import { getOwn, type Graph } from '../document/types';
import { upstream } from '../document/upstream';
import { referencesOf, resolveReference } from '../document/wires';
import { isGroup, type NodeDefinition } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';
import { isNamedAsForce } from '../sdk/quantities';

/** From a node's first output. */
export interface Link {
  readonly from: string;
  readonly to: string;
  readonly input: string;
  readonly many: boolean;
}

/** What every taker of them should respect. Other things are wired only where there is no choice. */
const SHARED = ['obstacle', 'zone'];
/** A wire of these types could mean anything. */
const PLAIN = ['float', 'vec3', 'number', 'bool', 'any', 'species'];

function fits(giver: NodeDefinition, taker: NodeDefinition, input: string, spec: InputSpec): boolean {
  const [name = '', type = 'any'] = Object.entries(giver.outputs)[0] ?? [];
  if (taker.role === 'species' && input === 'steering') return isNamedAsForce(name);
  if (taker.role === 'species' && input === 'events') return giver.role === 'reporter' && type === 'bool';
  return type === spec.type && !PLAIN.includes(type);
}

function furnishes(
  definition: NodeDefinition | undefined,
  definitions: Definitions,
  seen = new Set<unknown>(),
): boolean {
  if (!definition || seen.has(definition)) return false;
  seen.add(definition);
  const inner = isGroup(definition) ? Object.values(definition.nodes) : [];
  return (
    definition.furnishes ??
    inner.some(({ type, muted }) => !muted && furnishes(definitions.get(type), definitions, seen))
  );
}

/** By the id of each node that gives a terrain, the nodes that stand trees or buildings on it, if any do. */
export function furnishedLands(graph: Graph, definitions: Definitions): Map<string, string[]> {
  const definitionOf = (id: string): NodeDefinition | undefined => definitions.get(graph.nodes[id]!.type);
  const isLive = (id: string): boolean => getOwn(graph.nodes, id) !== undefined && !graph.nodes[id]!.muted;
  const lands = Object.keys(graph.nodes)
    .filter((id) => isLive(id) && Object.values(definitionOf(id)?.outputs ?? {})[0] === 'terrain')
    .map((land): [string, string[]] => [
      land,
      [...upstream(graph, [land], isLive)].filter((id) => isLive(id) && furnishes(definitionOf(id), definitions)),
    ]);
  return new Map(lands.filter(([, furnishers]) => furnishers.length > 0));
}

function candidates(graph: Graph, definitions: Definitions, givers: string[], takers: string[]): Link[] {
  const definitionOf = (id: string): NodeDefinition[] => {
    const node = getOwn(graph.nodes, id);
    const definition = node && !node.muted ? definitions.get(node.type) : undefined;
    return definition ? [definition] : [];
  };
  const lands = furnishedLands(graph, definitions);
  return takers.flatMap((to) =>
    definitionOf(to).flatMap((taker) =>
      Object.entries(taker.inputs).flatMap(([input, spec]) => {
        const wired = referencesOf(getOwn(graph.nodes[to]!.inputs, input)).map((each) => resolveReference(graph, each));
        if (wired.length > 0 && !spec.many) return [];
        // A shape is made of the objects that it was given, and not of every new obstacle.
        if (wired.length > 0 && Object.values(taker.outputs).includes('shape')) return [];
        // A field spreads through obstacles unless the user says otherwise.
        if (taker.role === 'field' && spec.type === 'obstacle') return [];
        // A region would take the place of the outline that was drawn for this node.
        if (spec.type === 'region' && graph.nodes[to]!.inputs?.outline !== undefined) return [];
        return givers
          .filter((from) => from !== to && !wired.some(({ node }) => node === from))
          .filter(
            (from) =>
              (spec.type === 'obstacle' && lands.has(from)) ||
              definitionOf(from).some((giver) => fits(giver, taker, input, spec)),
          )
          .map((from) => ({ from, to, input, many: spec.many === true }));
      }),
    ),
  );
}

function obvious(links: Link[], graph: Graph, definitions: Definitions): Link[] {
  const isShared = ({ to, input }: Link): boolean =>
    SHARED.includes(definitions.get(graph.nodes[to]!.type)!.inputs[input]!.type);
  return links.length === 1 ? links : links.filter(isShared);
}

/** Where a node's output belongs. */
export function linksFrom(graph: Graph, definitions: Definitions, id: string): Link[] {
  const links = candidates(graph, definitions, [id], Object.keys(graph.nodes));
  // A feature belongs in the Terrain, though a mask would take it too.
  const lists = links.filter(({ many }) => many);
  return obvious(lists.length > 0 ? lists : links, graph, definitions);
}

/** What belongs in one input of a node. */
export function linksInto(graph: Graph, definitions: Definitions, id: string, input: string): Link[] {
  const links = candidates(graph, definitions, Object.keys(graph.nodes), [id]).filter((link) => link.input === input);
  return obvious(links, graph, definitions);
}

export function withLinks<G extends Graph>(graph: G, links: readonly Link[]): G {
  return links.reduce((wired, { from, to, input, many }) => connect(wired, { node: from }, to, input, many), graph);
}

/** Makes a new obstacle count for all that take obstacles, and a new taker heed all that there are. */
export function withSharedWires<G extends Graph>(graph: G, definitions: Definitions, id: string): G {
  const { inputs = {}, outputs = {} } = definitions.get(graph.nodes[id]!.type) ?? {};
  const taken = Object.entries<InputSpec>(inputs).filter(([, { type }]) => SHARED.includes(type));
  const isGiven = SHARED.includes(Object.values<string>(outputs)[0] ?? '');
  return withLinks(graph, [
    ...(isGiven ? linksFrom(graph, definitions, id) : []),
    ...taken.flatMap(([input]) => linksInto(graph, definitions, id, input)),
  ]);
}

/** Where an edit has put a city or a forest on a Terrain, that becomes an obstacle to all that take obstacles. */
export function withLandHeeded<G extends Graph>(before: Graph, after: G, definitions: Definitions): G {
  const had = furnishedLands(before, definitions);
  const grown = [...furnishedLands(after, definitions)].filter(
    ([land, now]) => now.length > (had.get(land)?.length ?? 0),
  );
  return withLinks(
    after,
    grown.flatMap(([land]) => linksFrom(after, definitions, land)),
  );
}
