import { batch } from '@preact/signals';
import { addAnnotation, NOTE_SIZE, removeAnnotations, updateAnnotation } from '../../document/annotations';
import type { AnnotationKind } from '../../document/annotations';
import { placeNodes, removeNodes, updateNode } from '../../document/edits';
import { isBoundary } from '../../document/fragments';
import { GROUP_PREFIX, getOwn, type Pair } from '../../document/types';
import { gapBetween } from '../../geometry/segments';
import { canEnter, isBuiltInRule, slidersAmong, withEditableRule, withNewGroup } from './groups';
import { boundsOf, boxAt, centreOf, freePlace, grown, holdsBox, type Rectangle } from './geometry';
import { FRAME_TITLE_HEIGHT } from './hit';
import { arrange } from './layout';
import { refusalOf } from './refusal';
import { annotationOf, type SceneAnnotation, type SceneNode } from './scene';
import { NODE_WIDTH, layoutOfNode } from './shape';
import { editAnnotationText, editOwnField } from './typing';
import { dissolveGroup } from '../../document/ungroup';
import type { GraphChange, GraphView } from './view';
import { cutting, outcomeOf, applyOutcome } from './wiring';

export function frameSelection(view: GraphView): void {
  const boxes = [...view.selectedNodes, ...view.selectedAnnotations].map(({ box }) => box);
  view.frame(boxes);
}

export function selectAll(view: GraphView): void {
  const { nodes, annotations } = view.scene.peek();
  const keys = annotations.map(({ key }) => key);
  view.select(nodes.keys(), keys);
}

export function deleteSelection(view: GraphView): void {
  const ids = view.selectedNodes.filter(({ data }) => !isBoundary(data)).map(({ nodeId }) => nodeId);
  // From the last, so that cutting one wire of an input does not renumber the next.
  const wires = view.selectedWires.toReversed();
  const annotations = view.selectedAnnotations;
  if (ids.length + wires.length + annotations.length === 0 || !view.mayEdit()) return;
  batch(() => {
    view.edit((graph) => {
      const unwired = wires.reduce((result, wire) => cutting(wire)(result), graph);
      return removeAnnotations(removeNodes(unwired, ids), annotations);
    });
    view.select([]);
  });
}

export function toggleMute(view: GraphView): void {
  const nodes = view.selectedNodes.filter(({ data }) => !isBoundary(data));
  if (nodes.length === 0 || !view.mayEdit()) return;
  const muted = nodes.some(({ data }) => !data.muted) || undefined;
  view.store.editGraph((graph) => nodes.reduce((result, { nodeId }) => updateNode(result, nodeId, { muted }), graph));
}

/** Writes where some nodes, frames and notes now are into a graph. */
export function recording(nodes: readonly SceneNode[], annotations: readonly SceneAnnotation[]): GraphChange {
  const positions = new Map(
    nodes.map(({ nodeId, box }): [string, Pair] => [nodeId, [Math.round(box.x), Math.round(box.y)]]),
  );
  return (graph) =>
    annotations.reduce(
      (result, annotation) => {
        const { position, size } = annotationOf(annotation);
        return updateAnnotation(result, annotation, { position, size });
      },
      placeNodes(graph, positions),
    );
}

export function nudge(view: GraphView, [dx, dy]: Pair): void {
  const { nodes, annotations } = view.carried;
  if (nodes.length + annotations.length === 0 || !view.mayEdit()) return;
  for (const node of nodes) node.moveTo([node.box.x + dx, node.box.y + dy]);
  for (const item of annotations) item.box = { ...item.box, x: item.box.x + dx, y: item.box.y + dy };
  view.edit(recording(nodes, annotations), 'nudge');
}

function frameRound(boxes: readonly Rectangle[]): Rectangle | undefined {
  const bounds = boundsOf(boxes);
  const box = bounds && grown(bounds, 14);
  return box && { ...box, y: box.y - FRAME_TITLE_HEIGHT, height: box.height + FRAME_TITLE_HEIGHT };
}

/** Lays the whole graph out again. Frames follow their nodes, and a note stays with the part that it lay nearest to. */
export function tidy(view: GraphView): void {
  if (!view.mayEdit()) return;
  const { annotations, nodes: byId } = view.scene.peek();
  const nodes = [...byId.values()];
  const members = new Map(annotations.map((frame) => [frame, nodes.filter(({ box }) => holdsBox(frame.box, box))]));
  const notes = annotations
    .filter(({ kind }) => kind === 'notes')
    .map((note) => {
      const away = ({ box }: SceneNode): number => gapBetween(centreOf(box), centreOf(note.box));
      return { note, height: note.box.height, beside: nodes.toSorted((a, b) => away(a) - away(b))[0]?.nodeId };
    });
  const { places } = arrange({
    graph: view.store.open.peek().graph,
    definitions: view.store.definitions.peek(),
    shapes: new Map(nodes.map(({ nodeId, shape }) => [nodeId, shape])),
    notes,
  });
  for (const node of nodes) node.moveTo(places.get(node.nodeId)!);
  const taken = nodes.map(({ box }) => box);
  for (const entry of notes) {
    // A note that is wider than a node does not fit the place that was kept for it.
    const wanted = boxAt(places.get(entry)!, [entry.note.box.width, entry.height]);
    const [x, y] = wanted.width > NODE_WIDTH ? freePlace(wanted, taken) : [wanted.x, wanted.y];
    entry.note.box = { ...wanted, x, y };
    taken.push(entry.note.box);
  }
  for (const [item, inside] of members) {
    if (item.kind === 'frames') item.box = frameRound(inside.map(({ box }) => box)) ?? item.box;
  }
  view.edit(recording(nodes, annotations));
  view.show(view.part.peek());
}

function annotate(view: GraphView, kind: AnnotationKind, text: string, box: Rectangle): void {
  if (!view.mayEdit()) return;
  view.edit((graph) => addAnnotation(graph, kind, annotationOf({ text, box })));
  const added = view.scene.peek().annotations.findLast((annotation) => annotation.kind === kind)!;
  view.select([], [added.key]);
  editAnnotationText(view, added);
}

export function addNote(view: GraphView, at: Pair = centreOf(view.surface.visible)): void {
  const [width, height] = NOTE_SIZE;
  const [x, y] = freePlace({ x: at[0], y: at[1], width, height }, view.scene.peek().nodeBoxes, view.surface.visible);
  annotate(view, 'notes', '', { x, y, width, height });
}

export function addFrame(view: GraphView, [x, y]: Pair = centreOf(view.surface.visible)): void {
  const round = frameRound(view.selectedNodes.map(({ box }) => box));
  annotate(view, 'frames', 'Frame', round ?? { x, y, width: 240, height: 180 });
}

export function groupSelection(view: GraphView): void {
  if (!view.mayEdit()) return;
  const ids = new Set(view.selectedNodes.filter(({ data }) => !isBoundary(data)).map(({ nodeId }) => nodeId));
  if (ids.size === 0) return view.host.onMessage('Select the nodes to group first.');
  const sliders = slidersAmong(view.store, ids);
  if (sliders.length === ids.size)
    return view.host.onMessage('A slider stays outside a group, on the blackboard. Select the nodes that it feeds.');
  const { document, id } = withNewGroup(view.store, ids, view.scene.peek().settled(view.store.open.peek().graph));
  const outcome = outcomeOf(view, document);
  const advice = 'A group cannot have wires that leave it and come back, so select the nodes between these too.';
  if (!applyOutcome(view, 'refusal' in outcome && outcome.refusal.includes('cycle') ? { refusal: advice } : outcome))
    return;
  view.select([id]);
  if (sliders.length > 0) view.host.onMessage('Sliders stay outside the group, so that the blackboard keeps them.');
}

export function ungroup(view: GraphView, { nodeId, data, definition, box }: SceneNode): void {
  const { store, host } = view;
  if (!view.mayEdit()) return;
  if (isBuiltInRule(definition)) return host.onMessage('Choose “Make editable” first. Then it can be ungrouped.');
  const name = data.type.slice(GROUP_PREFIX.length);
  const stored = canEnter(definition) ? getOwn(store.document.peek().groups, name) : undefined;
  if (!stored) return host.onMessage('Select a group to ungroup first.');

  const members = Object.entries(stored.nodes).filter(([, node]) => !isBoundary(node));
  const shapes = new Map(members.map(([id, node]) => [id, layoutOfNode(node, store.definitionOf(node))]));
  const group = members.every(([, node]) => node.position)
    ? stored
    : placeNodes(stored, arrange({ graph: stored, definitions: store.definitions.peek(), shapes }).places);
  const bounds =
    boundsOf([...shapes].map(([id, { height }]) => boxAt(group.nodes[id]!.position!, [NODE_WIDTH, height]))) ?? box;
  const [x, y] = [box.x, box.y - (bounds.height - box.height) / 2];
  const placed = view.scene.peek().settled(store.open.peek().graph);
  const opened = dissolveGroup(placed, nodeId, group, [x - bounds.x, y - bounds.y]);
  if (!opened) return host.onMessage('A value typed on this group shares an input with wires inside. Wire it first.');
  const document = view.changed((graph) => ({ ...graph, ...opened.graph }));
  const refusal = refusalOf(store, document, ['wrong-type', 'wrong-rate', 'bad-value', 'limit']);
  if (!applyOutcome(view, refusal === undefined ? { document, arrival: { isBetween: true } } : { refusal })) return;
  view.select(opened.ids);
  view.bringIntoView({ ...bounds, x, y });
}

export function enter(view: GraphView, node: SceneNode): void {
  if (canEnter(node.definition)) openTrail(view, [...view.store.open.peek().trail, node.nodeId]);
  else editOwnField(view, node);
}

/** Going up, it selects the group that was left. */
export function openTrail(view: GraphView, trail: readonly string[]): void {
  const left = view.store.open.peek().trail.slice(trail.length, trail.length + 1);
  batch(() => {
    view.store.trail.value = trail;
    view.store.selection.value = new Set(left);
  });
}

export function makeEditable(view: GraphView, path: readonly string[]): void {
  batch(() => {
    if (applyOutcome(view, outcomeOf(view, withEditableRule(view.store, path)))) openTrail(view, path);
  });
}

/** Selects the nearest node that lies in a direction from the one selected last. */
export function stepSelection(view: GraphView, [dx, dy]: Pair, adds: boolean): void {
  const current = view.selectedNodes.at(-1);
  const [x, y] = centreOf(current?.box ?? view.surface.visible);
  const cost = ({ box }: SceneNode): number => {
    const across = centreOf(box)[0] - x;
    const down = centreOf(box)[1] - y;
    if (!current) return Math.hypot(across, down);
    const along = across * dx + down * dy;
    return along > 1 ? along + 3 * Math.abs(across * dy - down * dx) : Infinity;
  };
  const [next] = [...view.scene.peek().nodes.values()]
    .filter((node) => cost(node) < Infinity)
    .sort((a, b) => cost(a) - cost(b));
  if (!next) return;
  const kept = adds ? [...view.store.selection.peek()].filter((id) => id !== next.nodeId) : [];
  view.store.selection.value = new Set([...kept, next.nodeId]);
  view.bringIntoView(next.box);
}
