// An obstacle, a region or a velocity cannot be wired to a Species. These edits add the node that stands between them.

import type { Definitions } from '../compiler/definitions';
import { connect, putNode } from '../document/edits';
import { getOwn, type Graph, type Pair } from '../document/types';
import { sourcesOf, upstream } from '../document/upstream';
import { isWire, type WireSource } from '../document/wires';
import type { NodeDefinition } from '../sdk/node';
import { declaredQuantity } from '../sdk/quantities';
import { roleOf } from '../sdk/roles';
import { newNode } from './new-node';
import { linksFrom, withSharedWires, type Link } from './obvious-wires';

/** A node that is yet to be added. With no position, the canvas finds it one. */
export interface GoBetween {
  readonly id: string;
  readonly definition: NodeDefinition;
  readonly position?: Pair;
}

function withAdded<G extends Graph>(graph: G, { id, definition, position }: GoBetween): G {
  return putNode(graph, id, { ...newNode(definition), ...(position && { position }) });
}

/** A species and all that feeds it, short of the other species that it names. */
export function rulesOf(graph: Graph, definitions: Definitions, species: string): Set<string> {
  const isOwn = (id: string): boolean => id === species || roleOf(getOwn(graph.nodes, id), definitions) !== 'species';
  return new Set(upstream(graph, [species], isOwn));
}

/** The wires by which a species' own rules would heed an obstacle. A field that it blocks, or a shape, steers nobody round it. */
export function linksToHeed(graph: Graph, definitions: Definitions, obstacle: string, species: string): Link[] {
  const rules = rulesOf(graph, definitions, species);
  return linksFrom(graph, definitions, obstacle).filter(
    ({ to }) =>
      rules.has(to) &&
      roleOf(graph.nodes[to], definitions) !== 'field' &&
      !definitions.get(graph.nodes[to]!.type)?.outputs.shape,
  );
}

/** Adds a rule that heeds every obstacle, and steers these species. */
export function withAvoider<G extends Graph>(
  graph: G,
  definitions: Definitions,
  avoider: GoBetween,
  species: readonly string[],
): G {
  const heeding = withSharedWires(withAdded(graph, avoider), definitions, avoider.id);
  return species.reduce((wired, id) => connect(wired, { node: avoider.id }, id, 'steering', true), heeding);
}

export function givesRegion(definition: NodeDefinition | undefined): boolean {
  return Object.values(definition?.outputs ?? {})[0] === 'region';
}

/** Adds a node that starts a species' agents in a region. */
export function withStartIn<G extends Graph>(graph: G, filler: GoBetween, region: string, species: string): G {
  const filled = connect(withAdded(graph, filler), { node: region }, filler.id, 'region', false);
  return connect(filled, { node: filler.id }, species, 'spawn', true);
}

/** Adds a node that makes a shape of an obstacle, for an input that takes one. */
export function withSurfaceOf<G extends Graph>(
  graph: G,
  surface: GoBetween,
  obstacle: string,
  { node, input, many }: { readonly node: string; readonly input: string; readonly many: boolean },
): G {
  const covered = connect(withAdded(graph, surface), { node: obstacle }, surface.id, 'objects', true);
  return connect(covered, { node: surface.id }, node, input, many);
}

/** Whether an output says that it is a velocity. Maths on velocities may well be meant as a force. */
export function givesVelocity(definition: NodeDefinition | undefined, output?: string): boolean {
  const [name, type] = Object.entries(definition?.outputs ?? {}).find(([each]) => each === (output ?? each)) ?? [];
  return name !== undefined && declaredQuantity(name, { type: type! }) === 'velocity';
}

/** A crowd rule that feeds this input, and has yet to be told which velocity its agents would like. */
export function crowdRuleAt(graph: Graph, definitions: Definitions, id: string, input: string): string | undefined {
  return sourcesOf(graph, getOwn(graph.nodes[id]!.inputs, input)).find((source) => {
    const node = getOwn(graph.nodes, source);
    const definition = node && !node.muted ? definitions.get(node.type) : undefined;
    return definition?.inputs.velocity && givesVelocity(definition, 'velocity') && !isWire(node!.inputs?.velocity);
  });
}

/** Leads a velocity into an input that adds up forces: by the crowd rule that is there, or else by a new node. */
export function withVelocityLed<G extends Graph>(
  graph: G,
  definitions: Definitions,
  accelerator: GoBetween,
  source: WireSource,
  { node, input }: { readonly node: string; readonly input: string },
): G {
  const crowdRule = crowdRuleAt(graph, definitions, node, input);
  if (crowdRule !== undefined && crowdRule !== source.node) return connect(graph, source, crowdRule, 'velocity', false);
  const fed = connect(withAdded(graph, accelerator), source, accelerator.id, 'velocity', false);
  return connect(fed, { node: accelerator.id }, node, input, true);
}

/** The wire by which a planner would lead a crowd rule that has yet to be told where to go. */
export function leadOf(
  graph: Graph,
  definitions: Definitions,
  planner: NodeDefinition | undefined,
  follower: string,
): { readonly output: string; readonly input: string } | undefined {
  const node = getOwn(graph.nodes, follower);
  const definition = node && !node.muted ? definitions.get(node.type) : undefined;
  if (planner?.role !== 'navigator' || !planner.outputs.waypoint || !givesVelocity(definition, 'velocity'))
    return undefined;
  const lead =
    definition!.role === 'navigator'
      ? { output: 'waypoint', input: 'goal' }
      : { output: 'velocity', input: 'velocity' };
  const isFree = definition!.inputs[lead.input]?.type === 'vec3' && !isWire(node!.inputs?.[lead.input]);
  return isFree ? lead : undefined;
}

/** The one such rule that steers these species. A planner's own force would only spoil that rule's. */
export function followerAmong(
  graph: Graph,
  definitions: Definitions,
  planner: NodeDefinition | undefined,
  species: readonly string[],
): string | undefined {
  const rules = new Set(species.flatMap((id) => [...rulesOf(graph, definitions, id)]));
  const followers = [...rules].filter((id) => leadOf(graph, definitions, planner, id));
  return followers.length === 1 ? followers[0] : undefined;
}
