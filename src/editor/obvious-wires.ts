// Which wires plainly belong between nodes, going by their ports alone.

import type { Definitions } from '../compiler/definitions';
import { connect } from '../document/edits';
import { getOwn, type Graph } from '../document/types';
import { referencesOf, resolveReference } from '../document/wires';
import type { NodeDefinition } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';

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
  const [name, type = 'any'] = Object.entries(giver.outputs)[0] ?? [];
  if (taker.role === 'species' && input === 'steering') return name === 'force';
  if (taker.role === 'species' && input === 'events') return giver.role === 'reporter' && type === 'bool';
  return type === spec.type && !PLAIN.includes(type);
}

function candidates(graph: Graph, definitions: Definitions, givers: string[], takers: string[]): Link[] {
  const definitionOf = (id: string): NodeDefinition[] => {
    const node = getOwn(graph.nodes, id);
    const definition = node && !node.muted ? definitions.get(node.type) : undefined;
    return definition ? [definition] : [];
  };
  return takers.flatMap((to) =>
    definitionOf(to).flatMap((taker) =>
      Object.entries(taker.inputs).flatMap(([input, spec]) => {
        const wired = referencesOf(getOwn(graph.nodes[to]!.inputs, input)).map((each) => resolveReference(graph, each));
        if (wired.length > 0 && !spec.many) return [];
        return givers
          .filter((from) => from !== to && !wired.some(({ node }) => node === from))
          .filter((from) => definitionOf(from).some((giver) => fits(giver, taker, input, spec)))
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
