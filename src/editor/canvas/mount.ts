import { toolsOf } from '../node-tools';
import type { EditorStore } from '../store';
import { addNode } from './adding';
import * as commands from './commands';
import { exposeOnGroup, makeSlider } from './exposing';
import { centreOf, holdsPoint, type Rectangle } from './geometry';
import type { CanvasCallbacks, CanvasHandle, NodePart } from './handle';
import { listenToKeys } from './keys';
import { PointerInput } from './pointer';
import type { Pair } from '../../document/types';
import type { SceneNode } from './scene';
import { fieldsOf, FOLD_BUTTON, MORE_BUTTON, TITLE_HEIGHT } from './shape';
import { showChanges } from './show-changes';
import { GraphView } from './view';
import { listenToWheel } from './wheel';

/** Brings a canvas element to life, until the signal aborts. */
export function mountView(
  canvas: HTMLCanvasElement,
  store: EditorStore,
  host: CanvasCallbacks,
  until: AbortSignal,
): GraphView {
  const view = new GraphView(canvas, store, host);
  view.follow(until);
  showChanges(view, until);
  listenToKeys(view, new PointerInput(view, until), until);
  listenToWheel(view, canvas.parentElement!, until);
  return view;
}

export function handleOf(view: GraphView): CanvasHandle {
  const { surface, store } = view;
  return {
    addNode(type, at, preset) {
      const point = at && surface.toGraph(at);
      if (point && !holdsPoint(surface.visible, point)) return;
      addNode(view, type, point, undefined, preset);
      if (point) surface.canvas.focus();
    },
    frameAll: () => view.frameAll(),
    frameSelection: () => commands.frameSelection(view),
    tidy: () => commands.tidy(view),
    makeEditable: (id) => commands.makeEditable(view, [...store.open.peek().trail, id]),
    groupSelection: () => commands.groupSelection(view),
    // The button that asks for one of these is gone afterwards, and the keys need somewhere to go.
    runCommand(label) {
      surface.canvas.focus({ preventScroll: true });
      toolsOf(store)
        .commands.find((command) => command.label === label)
        ?.run(view);
    },
    makeSlider(id, input) {
      makeSlider(view, id, input);
      surface.canvas.focus({ preventScroll: true });
    },
    exposeOnGroup(id, input) {
      exposeOnGroup(view, id, input);
      surface.canvas.focus({ preventScroll: true });
    },
    showReadouts(readouts) {
      view.painter.readouts = readouts;
      view.repaint();
    },
    locate(id, part = 'title') {
      const node = view.scene.peek().nodes.get(id);
      const point = node && pointOf(node, part);
      return point && surface.toClient(point);
    },
  };
}

function pointOf(node: SceneNode, part: NodePart): Pair | undefined {
  const { x, y, width, height } = node.box;
  const name = part.slice(part.indexOf(':') + 1);
  if (part === 'title') return [x + width / 2, y + TITLE_HEIGHT / 2];
  const middleOf = (box: Rectangle): Pair => centreOf({ ...box, x: box.x + x, y: box.y + y });
  if (part === 'fold') return middleOf(FOLD_BUTTON);
  if (part === 'more') return middleOf(MORE_BUTTON);
  if (part === 'message') return node.problems[0] && [x + width - 8, y + height - 5];
  if (!part.startsWith('value:')) return node.portAt(part.startsWith('in:') ? 'in' : 'out', name);
  const [field] = node.shape.inputs.filter((row) => row.name === name).flatMap(fieldsOf);
  return field && middleOf(field);
}
