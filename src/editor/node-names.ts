import type { Definitions } from '../compiler/definitions';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type Graph, type GraphNode } from '../document/types';
import { roleOf, type NodeRole } from '../sdk/roles';
import { labelOf } from './appearance';

/** A game or a command calls these by their id, so an id that someone chose is their name. */
const KNOWN_BY_ID: readonly (NodeRole | undefined)[] = ['species', 'parameter', 'target'];

const named = new WeakMap<Graph['nodes'], { definitions: Definitions; names: Map<string, string> }>();

/** What a node's type is called. */
function kindOf({ type }: GraphNode, definitions: Definitions): string {
  if (type === GROUP_INPUT) return 'Inputs';
  if (type === GROUP_OUTPUT) return 'Outputs';
  return definitions.get(type)?.title ?? type;
}

/** The name of each node of a graph, by its id. No two are the same. */
export function namesIn({ nodes }: Graph, definitions: Definitions): ReadonlyMap<string, string> {
  const known = named.get(nodes);
  if (known?.definitions === definitions) return known.names;
  const longerName = (id: string, name: string): string => {
    const number = numberOf(id, nodes[id]!);
    return number === undefined ? `${name} (${id})` : `${name} ${number}`.trim();
  };
  let names = new Map(Object.entries(nodes).map(([id, node]) => [id, plainName(id, node, definitions)]));
  // Beside a node that is only of that kind, a title stays as it was typed.
  names = withTwinsApart(names, (id, name) => (nodes[id]!.title?.trim() ? name : longerName(id, name)));
  names = withTwinsApart(names, (id, name) => (nodes[id]!.title?.trim() ? longerName(id, name) : name));
  names = withTwinsApart(names, (id, name) => `${name} (${id})`);
  named.set(nodes, { definitions, names });
  return names;
}

/** A node that is not there goes by its id. */
export function nameIn(graph: Graph, id: string, definitions: Definitions): string {
  return namesIn(graph, definitions).get(id) ?? id;
}

function plainName(id: string, node: GraphNode, definitions: Definitions): string {
  if (node.title?.trim()) return node.title.trim();
  const isKnownById = KNOWN_BY_ID.includes(roleOf(node, definitions)) && numberOf(id, node) === undefined;
  return isKnownById ? labelOf(id) : kindOf(node, definitions);
}

/** The number in an id such as `wander-2` or `column7`, '' for `wander`, and nothing for an id that says more. */
function numberOf(id: string, { type }: GraphNode): string | undefined {
  const stem = type.replace(GROUP_PREFIX, '');
  return id.startsWith(stem) ? /^-?(\d*)$/.exec(id.slice(stem.length))?.[1] : undefined;
}

function withTwinsApart(
  names: ReadonlyMap<string, string>,
  longer: (id: string, name: string) => string,
): Map<string, string> {
  const uses = new Map<string, number>();
  for (const name of names.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map([...names].map(([id, name]) => [id, uses.get(name)! > 1 ? longer(id, name) : name]));
}
