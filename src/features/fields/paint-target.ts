import { putNode, setInput, typedValue, unusedName } from '../../document/edits';
import { isPainting, type PaintingKind } from '../../document/painting';
import { getOwn, type Graph, type GraphNode } from '../../document/types';
import { isWire } from '../../document/wires';
import type { EditorStore } from '../../editor/store';
import type { NodeDefinition } from '../../sdk/node';
import { roleOf } from '../../sdk/roles';

const BESIDE_FIELD = [-230, 0] as const;

/** The input that a brush paints. */
export interface PaintTarget {
  readonly id: string;
  readonly input: string;
  readonly kind: PaintingKind;
}

function selectedNode({ selection, open }: EditorStore): [id: string, node: GraphNode] | undefined {
  const [id = ''] = selection.value;
  const node = getOwn(open.value.graph.nodes, id);
  return node && selection.value.size === 1 && open.value.isEditable ? [id, node] : undefined;
}

function paintedInput(definition: NodeDefinition | undefined): Omit<PaintTarget, 'id'> | undefined {
  for (const [input, { holds }] of Object.entries(definition?.inputs ?? {}))
    if (isPainting(holds)) return { input, kind: holds };
  return undefined;
}

export function paintTarget(store: EditorStore): PaintTarget | undefined {
  const [id, node] = selectedNode(store) ?? [];
  const painted = node && paintedInput(store.library.get(node.type));
  return painted && { id: id!, ...painted };
}

/** The selected field, if its start is still a plain number. */
export function unpaintedField(store: EditorStore): string | undefined {
  const [id, node] = selectedNode(store) ?? [];
  return roleOf(node, store.library) === 'field' && !isWire(node!.inputs?.start) ? id : undefined;
}

/** Wires a blank painting into a field's start, which leaves the start as it was, and selects it. */
export function addPaintedStart(store: EditorStore, field: string): void {
  const { type } = [...store.library.values()].find((definition) => paintedInput(definition)?.kind === 'picture')!;
  const { nodes } = store.open.peek().graph;
  const id = unusedName(nodes, 'painting');
  const start = Number(typedValue(nodes[field]!, 'start')) || 0;
  const at = nodes[field]!.position;
  const node: GraphNode = {
    type,
    // Paint clears what starts full, and fills what starts empty.
    ...(start !== 0 && { inputs: { low: start, high: 0 } }),
    ...(at && { position: [at[0] + BESIDE_FIELD[0], at[1] + BESIDE_FIELD[1]] }),
  };
  store.editGraph(<G extends Graph>(graph: G) => setInput(putNode(graph, id, node), field, 'start', { from: id }));
  store.selection.value = new Set([id]);
}
