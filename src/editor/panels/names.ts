import { formatCount } from '../../document/limits';
import { getOwn, type Graph, type GraphNode } from '../../document/types';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import { labelOf } from '../appearance';
import { nameIn } from '../node-names';
import type { EditorStore } from '../store';

/** The name of a node of the open graph, or of another. */
export function titleOf(store: EditorStore, id: string, graph: Graph = store.open.value.graph): string {
  return nameIn(graph, id, store.definitions.value);
}

/** A run calls a species by the ids that lead to it, with slashes between them. */
export function speciesTitle(store: EditorStore, species: string): string {
  const titles = titlesAlong(store, getOwn(store.document.value.nodes, species) ? [species] : species.split('/'));
  return titles.join(' › ') || species;
}

/** The titles of the nodes that lead from the top level down to a node, as far as they exist. */
export function titlesAlong(store: EditorStore, path: readonly string[]): string[] {
  const titles = [];
  let graph: Graph | undefined = store.document.value;
  for (const id of path) {
    const node: GraphNode | undefined = getOwn(graph?.nodes, id);
    if (!graph || !node) break;
    titles.push(titleOf(store, id, graph));
    const definition = store.definitions.value.get(node.type);
    graph = definition && isGroup(definition) ? definition : undefined;
  }
  return titles;
}

/** The label of an input of the node at the end of a path. A formula's are spelt as they were typed. */
export function labelAlong(store: EditorStore, path: readonly string[], input: string): string {
  let definition: NodeDefinition | undefined;
  let graph: Graph | undefined = store.document.value;
  for (const id of path) {
    const node: GraphNode | undefined = getOwn(graph?.nodes, id);
    definition = node && store.definitionOf(node);
    graph = definition && isGroup(definition) ? definition : undefined;
  }
  return labelOf(input, getOwn(definition?.inputs, input));
}

export function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((id, depth) => path[depth] === id);
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
