import { updateNode } from '../../document/edits';
import type { SceneNode } from './scene';
import type { GraphView } from './view';

/** Folds some nodes, or unfolds them if all are folded. */
export function toggleFold(view: GraphView, nodes: readonly SceneNode[] = view.selectedNodes): void {
  if (nodes.length === 0) return view.host.onMessage('Select the nodes to fold first.');
  if (!view.mayEdit()) return;
  const folded = nodes.some(({ shape }) => !shape.isFolded);
  view.edit((graph) => nodes.reduce((result, { nodeId }) => updateNode(result, nodeId, { folded }), graph));
}

/** Makes a node show the row of an input. */
export function showRow(view: GraphView, id: string, input: string): SceneNode {
  const shown = (): SceneNode => view.scene.peek().nodes.get(id)!;
  if (!shown().portAt('in', input) && shown().shape.isFolded) toggleFold(view, [shown()]);
  if (!shown().portAt('in', input)) view.toggleMore(id);
  return shown();
}
