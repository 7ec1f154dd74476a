import { type Pair } from '../../document/types';
import { addReroute, searchForNode } from './adding';
import { enter } from './commands';
import {
  isNearEnd,
  marqueeDrag,
  moveDrag,
  numberIn,
  panDrag,
  resizeDrag,
  slideDrag,
  wireDrag,
  wireEndDrag,
} from './drags';
import type { Drag, DragStep } from './drags';
import { toggleFold } from './folding';
import { canEnter } from './groups';
import { clamp } from '../../geometry/clamp';
import { gapBetween } from '../../geometry/segments';
import type { ClientPoint } from './handle';
import { hitAt, type Hit } from './hit';
import { openMenu } from './menus';
import { READABLE_SCALE } from './paint-node';
import { IS_MAC } from './shortcuts';
import { cursorFor, tipFor } from './tips';
import { editAnnotationText, editValue, rename } from './typing';
import type { GraphView } from './view';

const LONG_PRESS_MS = 600;
const DOUBLE_TAP_MS = 400;
const TIP_MS = 550;
const EDGE = 8;

interface Press {
  readonly id: number;
  readonly hit: Hit;
  readonly start: Pair;
  readonly event: PointerEvent;
  last: PointerEvent;
  /** `null` once the pointer has moved and there is nothing that it may drag. */
  drag?: Drag | null;
}

/** Turns a mouse, a pen and fingers into clicks, drags and pinches. */
export class PointerInput {
  private press: Press | undefined;
  private readonly fingers = new Map<number, Pair>();
  private lastTap: PointerEvent | undefined;
  private isTouch = false;
  /** The long press, the tip or the pan at the edge: only one waits at a time. */
  private timer: number | undefined;

  constructor(
    private readonly view: GraphView,
    until: AbortSignal,
  ) {
    const { canvas } = view.surface;
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      act: (event: HTMLElementEventMap[Name]) => void,
    ): void => canvas.addEventListener(name, act, { signal: until });
    on('pointerdown', (event) => this.down(event));
    on('pointermove', (event) => this.move(event));
    on('pointerup', (event) => this.up(event));
    on('pointercancel', (event) => {
      this.fingers.delete(event.pointerId);
      this.cancel();
    });
    on('pointerleave', () => {
      view.pointer = undefined;
      if (!this.press) this.wait();
    });
    on('dblclick', (event) => this.isTouch || this.doubleClick(event));
    on('contextmenu', (event) => event.preventDefault());
    // The mouse events that follow a tap would take the focus from a box that the tap has just opened.
    on('touchend', (event) => event.cancelable && event.preventDefault());
    // The browser would take a quick drag for a fling, and the next tap for stopping it.
    on('touchmove', (event) => event.cancelable && event.preventDefault());
    until.addEventListener('abort', () => clearTimeout(this.timer));
  }

  get isDragging(): boolean {
    return Boolean(this.press?.drag);
  }

  cancel(): void {
    this.press?.drag?.cancel?.();
    this.release();
  }

  private focus(): void {
    this.view.surface.canvas.focus({ preventScroll: true, focusVisible: false });
  }

  private release(): void {
    this.press = undefined;
    this.view.preview.value = {};
    this.wait();
  }

  private wait(milliseconds?: number, then?: () => void): void {
    clearTimeout(this.timer);
    if (!this.isDragging) this.view.tip.value = undefined;
    if (then) this.timer = window.setTimeout(then, milliseconds);
  }

  private hitUnder(point: ClientPoint): Hit {
    const { surface, scene } = this.view;
    const { scale } = surface.ds;
    const hit = hitAt(scene.peek(), surface.toGraph(point), clamp((this.isTouch ? 18 : 10) / scale, 8, 24));
    // What is too small to be drawn cannot be pressed.
    return 'node' in hit && scale < READABLE_SCALE ? { on: 'node', node: hit.node } : hit;
  }

  private down(event: PointerEvent): void {
    const { view } = this;
    this.isTouch = event.pointerType === 'touch';
    this.focus();
    view.popup.value = undefined;
    if (event.isTrusted) view.surface.canvas.setPointerCapture(event.pointerId);
    if (this.isTouch) this.fingers.set(event.pointerId, view.surface.toLocal(event));
    this.cancel();
    if (this.fingers.size > 1) return;
    const hit = this.hitUnder(event);
    const start = view.surface.toGraph(event);
    this.press = { id: event.pointerId, hit, start, event, last: event };
    if (!this.isTouch) return;
    this.wait(LONG_PRESS_MS, () => {
      this.release();
      this.select(hit, 'keep');
      openMenu(view, hit, start);
    });
  }

  private move(event: PointerEvent): void {
    const { view, press } = this;
    if (this.fingers.size > 1) return this.pinch(event);
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, view.surface.toLocal(event));
    if (event.pointerType !== 'touch') view.pointer = view.surface.toGraph(event);
    if (!press) return this.hover(event);
    if (press.id !== event.pointerId) return;
    if (press.drag === undefined) {
      if (Math.hypot(event.x - press.event.x, event.y - press.event.y) < (this.isTouch ? 8 : 4)) return;
      press.drag = this.dragFor(press) ?? null;
    }
    this.wait();
    press.drag?.move(this.stepTo(event, press));
    if (press.drag?.pansAtEdge) this.panAtEdge(press);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    this.fingers.delete(event.pointerId);
    if (press?.id !== event.pointerId) return;
    if (press.drag === undefined) this.click(press, event);
    else press.drag?.drop?.(this.stepTo(event, press));
    this.release();
  }

  private stepTo(event: PointerEvent, press: Press): DragStep {
    const movement: Pair = [event.x - press.last.x, event.y - press.last.y];
    press.last = event;
    return {
      point: this.view.surface.toGraph(event),
      movement,
      isFine: event.shiftKey,
      hit: () => this.hitUnder(event),
    };
  }

  private panAtEdge(press: Press): void {
    const { surface } = this.view;
    const [x, y] = surface.toLocal(press.last);
    const beyond = (at: number, size: number): number => clamp((clamp(at, EDGE, size - EDGE) - at) / 3, -14, 14);
    const dx = beyond(x, surface.width);
    const dy = beyond(y, surface.height);
    if (dx === 0 && dy === 0) return;
    this.wait(16, () => {
      this.view.look(() => surface.pan(dx, dy));
      this.move(press.last);
    });
  }

  private pinch(event: PointerEvent): void {
    if (!this.fingers.has(event.pointerId)) return;
    const measure = (): { middle: Pair; spread: number } => {
      const [a, b] = [...this.fingers.values()] as [Pair, Pair];
      return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.max(1, gapBetween(a, b)) };
    };
    const before = measure();
    this.fingers.set(event.pointerId, this.view.surface.toLocal(event));
    const { middle, spread } = measure();
    this.view.look((surface) => {
      surface.pan(middle[0] - before.middle[0], middle[1] - before.middle[1]);
      surface.zoom(spread / before.spread, middle);
    });
  }

  private hover(event: PointerEvent): void {
    const { view } = this;
    const hit = this.hitUnder(event);
    // A toolbar button that was clicked keeps the focus, and would take the Space that is meant for the canvas.
    if (document.activeElement?.matches('button:not(:focus-visible, dialog *)')) this.focus();
    view.surface.canvas.style.cursor = cursorFor(hit);
    const at = view.surface.toLocal(event);
    const text = tipFor(view, hit);
    this.wait(TIP_MS, () => void (view.tip.value = text && !view.popup.peek() ? { at, text } : undefined));
  }

  private dragFor({ hit, start, event }: Press): Drag | undefined {
    const { view } = this;
    if (event.button !== 0 || event.altKey) return panDrag(view);
    if (hit.on === 'wire' && !adds(event) && isNearEnd(hit.wire, start) && view.store.open.peek().isEditable)
      return wireEndDrag(view, hit.wire, start);
    if (hit.on === 'canvas' || hit.on === 'wire') return marqueeDrag(view, start, adds(event));
    if (hit.on !== 'port') this.select(hit, adds(event) ? 'add' : 'keep');
    if (!view.mayEdit()) return undefined;
    if (hit.on === 'port') return wireDrag(view, hit.port);
    if (hit.on === 'corner') return resizeDrag(view, hit.annotation, start);
    return hit.on === 'field' && numberIn(hit) !== undefined ? slideDrag(view, hit) : moveDrag(view, start);
  }

  /** `keep` leaves a selection alone if what was hit is part of it. */
  private select(hit: Hit, mode: 'only' | 'keep' | 'add' | 'toggle'): void {
    const ids = new Set(this.view.store.selection.peek());
    const marks = new Set(this.view.marks.peek());
    const set = 'node' in hit ? ids : marks;
    const key =
      'node' in hit
        ? hit.node.nodeId
        : 'wire' in hit
          ? hit.wire.key
          : 'annotation' in hit
            ? hit.annotation.key
            : undefined;
    const wasSelected = key !== undefined && set.has(key);
    if (mode === 'only' || (mode === 'keep' && !wasSelected)) for (const each of [ids, marks]) each.clear();
    if (key !== undefined) set[mode === 'toggle' && wasSelected ? 'delete' : 'add'](key);
    this.view.select(ids, marks);
  }

  private click({ hit, start, event: down }: Press, up: PointerEvent): void {
    const { view, lastTap } = this;
    if (down.button === 2 || (IS_MAC && down.ctrlKey)) {
      this.select(hit, 'keep');
      return openMenu(view, hit, start);
    }
    if (down.button !== 0) return;
    this.select(hit, adds(down) ? 'toggle' : 'only');
    if (adds(down)) return;
    if (hit.on === 'fold') toggleFold(view, [hit.node]);
    if (hit.on === 'more') view.toggleMore(hit.node.nodeId);
    if (hit.on === 'field') editValue(view, hit, hit.axis);
    // Safari sends no double-click for a finger.
    const isNear = lastTap && Math.hypot(up.x - lastTap.x, up.y - lastTap.y) < 24;
    const isSecond = isNear && down.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    this.lastTap = this.isTouch && !isSecond ? up : undefined;
    if (this.isTouch && isSecond) this.doubleClick(up);
  }

  private doubleClick(event: MouseEvent): void {
    const { view } = this;
    const hit = this.hitUnder(event);
    const point = view.surface.toGraph(event);
    if (hit.on === 'canvas') searchForNode(view, point);
    else if (hit.on === 'wire') addReroute(view, point, hit.wire);
    else if (hit.on === 'annotation') editAnnotationText(view, hit.annotation);
    else if (hit.on === 'node') (canEnter(hit.node.definition) ? enter : rename)(view, hit.node);
  }
}

function adds({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
  return shiftKey || ctrlKey || metaKey;
}
