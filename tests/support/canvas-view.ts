import { vi } from 'vitest';
import { library } from '../../nodes';
import { hitAt } from '../../src/editor/canvas/hit';
import { moveDrag, wireDrag } from '../../src/editor/canvas/drags';
import { GraphView } from '../../src/editor/canvas/view';
import { EditorStore } from '../../src/editor/store';

/** The real canvas with nothing to draw on. It stubs globals, so only a `*.mocked.test.ts` may use it. */
export function viewOf(document) {
  const canvas = { style: {}, getBoundingClientRect: () => ({ left: 0, top: 0, width: 1200, height: 700 }) };
  canvas.getContext = () => ({ canvas });
  vi.stubGlobal('document', { createElement: () => ({ ...canvas }) });
  vi.stubGlobal('requestAnimationFrame', () => 0);
  const messages = [];
  const view = new GraphView(canvas, new EditorStore(library, document), { onMessage: (text) => messages.push(text) });
  return Object.assign(view, { messages });
}

export const nodesOf = (view) => view.store.open.value.graph.nodes;
export const nodeIn = (view, id) => view.scene.value.nodes.get(id);
export const titleOf = (view, id) => [nodeIn(view, id).box.x + 60, nodeIn(view, id).box.y + 11];
export const wireInto = (view, id, input, index = 0) =>
  view.scene.value.wiresAt(id).find(({ end }) => end.node === id && end.input === input && end.index === index);

/** A point of a wire, found as the pointer would find it. */
export function pointOn(view, wire) {
  const { x, y, height } = wire.to.box;
  for (let down = y - 100; down < y + height + 100; down++) {
    if (hitAt(view.scene.value, [x - 30, down], 2).wire === wire) return [x - 30, down];
  }
  throw new Error('The wire cannot be pointed at.');
}

function dragTo(view, drag, point) {
  const step = { point, movement: [0, 0], isFine: false, hit: () => hitAt(view.scene.value, point, 10) };
  drag.move(step);
  drag.drop(step);
  view.preview.value = {};
}

export function dragWire(view, node, side, name, point) {
  dragTo(view, wireDrag(view, { node, side, name }), point);
}

export function dragNode(view, id, point) {
  view.select([id]);
  dragTo(view, moveDrag(view, titleOf(view, id)), point);
}

export const offers = (view, query = '') => view.popup.value.find(query).map(({ label }) => label);

export function choose(view, label) {
  const { choices = view.popup.value.find('') } = view.popup.value;
  choices.find((choice) => choice.label === label).run();
}

/** The pairs of nodes that cover each other. */
export function overlaps(view) {
  const nodes = [...view.scene.value.nodes.values()];
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return nodes.flatMap((a, index) =>
    nodes.slice(0, index).flatMap((b) => (meet(a.box, b.box) ? `${a.nodeId} ${b.nodeId}` : [])),
  );
}
