import { GROUP_INPUT, GROUP_OUTPUT, type GraphNode } from '../../document/types';
import { isWire } from '../../document/wires';
import type { EditorStore } from '../store';

/** What a node inside an editable group says on its face, where the next step is not plain to see. */
export function hintFor(store: EditorStore, node: GraphNode): string | undefined {
  const { group, isEditable } = store.open.value;
  if (!group || !isEditable) return undefined;
  if (node.type === GROUP_INPUT) return 'To add a port, drag any input here, or expose a value from its menu.';
  if (node.type === GROUP_OUTPUT) return 'To add a port, drag any output here.';
  const isHidden = store.definitionOf(node)?.role === 'parameter' && !isWire(node.inputs?.value);
  return isHidden ? 'In a group it is not on the blackboard. Press S to put it there.' : undefined;
}
