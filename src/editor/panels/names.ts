import { formatCount } from '../../document/limits';
import { GROUP_INPUT, GROUP_OUTPUT, getOwn, type Graph, type GraphNode } from '../../document/types';
import { isGroup } from '../../sdk/node';
import type { EditorStore } from '../store';

export function titleOf(store: EditorStore, node: GraphNode): string {
  if (node.title) return node.title;
  if (node.type === GROUP_INPUT) return 'Inputs';
  if (node.type === GROUP_OUTPUT) return 'Outputs';
  return store.definitions.value.get(node.type)?.title ?? node.type;
}

/** The titles of the nodes that lead from the top level down to a node, as far as they exist. */
export function titlesAlong(store: EditorStore, path: readonly string[]): string[] {
  const titles = [];
  let graph: Graph | undefined = store.document.value;
  for (const id of path) {
    const node: GraphNode | undefined = getOwn(graph?.nodes, id);
    if (!node) break;
    titles.push(titleOf(store, node));
    const definition = store.definitions.value.get(node.type);
    graph = definition && isGroup(definition) ? definition : undefined;
  }
  return titles;
}

export function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((id, depth) => path[depth] === id);
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
