// What the commands apply to. It loads with the page, so it holds no more.
import { getOwn, type GraphNode } from '../../document/types';
import { canEnter } from '../../editor/canvas/groups';
import type { EditorStore } from '../../editor/store';
import type { GroupDefinition } from '../../sdk/node';

export function selectedIn(store: EditorStore): GraphNode[] {
  const { graph } = store.open.value;
  return [...store.selection.value].flatMap((id) => getOwn(graph.nodes, id) ?? []);
}

/** The selected rule or group, or with nothing selected the open one. It needs a value to give. */
export function groupInView(store: EditorStore): GroupDefinition | undefined {
  const [node, second] = selectedIn(store);
  const definition = node ? store.definitionOf(node) : store.open.value.group;
  const isReadable = !second && canEnter(definition) && Object.keys(definition.outputs).length > 0;
  return isReadable ? definition : undefined;
}
