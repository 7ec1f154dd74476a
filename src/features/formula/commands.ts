import { placeNodes } from '../../document/edits';
import { orElse } from '../../document/problems';
import type { Graph, Pair } from '../../document/types';
import { boundsOf, boxAt } from '../../editor/canvas/geometry';
import { arrange } from '../../editor/canvas/layout';
import { refusalOf } from '../../editor/canvas/refusal';
import { layoutOfNode } from '../../editor/canvas/shape';
import type { GraphView } from '../../editor/canvas/view';
import { applyOutcome } from '../../editor/canvas/wiring';
import { collapseToFormulas } from '../../maths/collapse';
import type { Converted } from '../../maths/conversion';
import { surroundingsIn } from './surroundings';
import { expandFormula } from '../../maths/expand';

/** One step of undo, which leaves what it made selected. */
function convert(view: GraphView, work: (graph: Graph) => Converted<Graph>, placed?: string): void {
  const { store } = view;
  if (!view.mayEdit()) return;
  const converted = orElse<Converted<Graph> | void>(
    () => work(view.scene.peek().settled(store.open.peek().graph)),
    ({ problems }) => view.host.onMessage(problems[0]!.message),
  );
  if (!converted) return;
  const document = view.changed((graph) => ({ ...graph, nodes: converted.graph.nodes }));
  const refusal = refusalOf(store, document, ['limit']);
  if (!applyOutcome(view, refusal === undefined ? { document, arrival: { placed, isBetween: true } } : { refusal }))
    return;
  view.select(converted.ids);
  const bounds = boundsOf(view.selectedNodes.map(({ box }) => box))!;
  const { width, height } = view.surface.visible;
  if (bounds.width > width || bounds.height > height) view.frame([bounds]);
  else view.bringIntoView(bounds);
}

export function collapseSelection(view: GraphView): void {
  convert(view, (graph) => collapseToFormulas(graph, view.store.selection.peek(), surroundingsIn(view.store)));
}

/** The nodes are laid out from where the formula stood, and what it fed moves along. */
export function expandSelection(view: GraphView): void {
  const { store } = view;
  const { nodeId, box } = view.selectedNodes[0]!;
  const work = (before: Graph): Converted<Graph> => {
    const { graph, ids } = expandFormula(before, nodeId, surroundingsIn(store));
    const shapes = new Map(ids.map((id) => [id, layoutOfNode(graph.nodes[id]!, store.definitionOf(graph.nodes[id]!))]));
    const { places } = arrange({ graph, definitions: store.definitions.peek(), shapes });
    const bounds = boundsOf([...shapes].map(([id, { width, height }]) => boxAt(places.get(id)!, [width, height])))!;
    const [left, top] = [box.x - bounds.x, box.y - bounds.y - (bounds.height - box.height) / 2];
    const moved = ids.map((id): [string, Pair] => {
      const [x, y] = places.get(id)!;
      return [id, [Math.round(x + left), Math.round(y + top)]];
    });
    return { graph: placeNodes(graph, new Map(moved)), ids };
  };
  convert(view, work, nodeId);
}
