import { listenToSafariPinch, ScrollingDevice } from '../../editor/devices';
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { gapBetween } from '../../geometry/segments';
import { ARROW_KEYS } from '../arrow-keys';
import type { EditTools } from './edit-tools';
import type { HandleDrag } from './handles';
import type { Viewpoint } from './viewpoint';

/** In CSS pixels: how near a handle counts as on it, and how far a click may slip. */
const MOUSE_REACH = 10;
const FINGER_REACH = 22;
const CLICK_SLACK = 4;
const KEY_PIXELS = 30;
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 0.8, '=': 0.8, '-': 1.25 };

interface Press {
  readonly start: Pair;
  readonly drag: HandleDrag | undefined;
  hasMoved: boolean;
}

/** Turns the mouse, the trackpad, fingers and keys into moves of the camera, the player and places. */
export class Gestures {
  private readonly pointers = new Map<number, Pair>();
  private press: Press | undefined;
  private readonly scrolling = new ScrollingDevice();
  private readonly listening = new AbortController();

  /** Without `editTools`, nothing can be selected, dragged or drawn. */
  constructor(
    private readonly element: HTMLElement,
    private readonly viewpoint: Viewpoint,
    private readonly editTools: EditTools | undefined,
  ) {
    const options = { signal: this.listening.signal, passive: false };
    element.addEventListener('pointerdown', (event) => this.down(event), options);
    element.addEventListener('pointermove', (event) => this.move(event), options);
    element.addEventListener('pointerup', (event) => this.up(event), options);
    element.addEventListener('pointercancel', (event) => this.up(event), options);
    element.addEventListener('pointerleave', () => this.hover(undefined), options);
    element.addEventListener('dblclick', (event) => this.tools?.doubleClick(this.locate(event), MOUSE_REACH), options);
    element.addEventListener('wheel', (event) => this.wheel(event), options);
    listenToSafariPinch(element, options.signal, (growth) => this.pointers.size === 0 && viewpoint.zoom(1 / growth));
    element.addEventListener('keydown', (event) => this.key(event), options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  }

  stop(): void {
    this.listening.abort();
    this.editTools?.handles.letGo();
    this.viewpoint.pointer.value = undefined;
  }

  private get tools(): EditTools | undefined {
    return this.editTools?.isResting ? undefined : this.editTools;
  }

  private locate({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private down(event: PointerEvent): void {
    const at = this.locate(event);
    this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    if (this.pointers.size > 1) {
      // The first finger of a pinch was not meant to draw or to drag.
      this.cancelDrag();
      this.viewpoint.pointer.value = undefined;
      return;
    }
    const isTouch = event.pointerType === 'touch';
    const drag = event.button === 0 ? this.tools?.press(at, isTouch ? FINGER_REACH : MOUSE_REACH) : undefined;
    this.press = { start: at, drag, hasMoved: false };
    this.viewpoint.pointer.value = drag ? undefined : at;
  }

  private hover(at: Pair | undefined): void {
    this.viewpoint.pointer.value = this.tools?.isDrawing ? undefined : at;
    this.element.style.cursor = this.tools?.hover(at, MOUSE_REACH) ?? '';
  }

  private move(event: PointerEvent): void {
    const { viewpoint, press, pointers } = this;
    const at = this.locate(event);
    const before = pointers.get(event.pointerId);
    if (!before) return this.hover(at);
    if (press && !press.hasMoved && gapBetween(at, press.start) < CLICK_SLACK) return;
    pointers.set(event.pointerId, at);
    const step: Pair = [at[0] - before[0], at[1] - before[1]];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (press) press.hasMoved = true;
    if (other) {
      viewpoint.pan([step[0] / 2, step[1] / 2]);
      const middle: Pair = [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2];
      viewpoint.zoom(Math.max(gapBetween(before, other), 1) / Math.max(gapBetween(at, other), 1), middle);
    } else if (press?.drag) press.drag.move(at, event.shiftKey);
    // A finger cannot hover, so where the graph has a player, one finger is the player.
    else if (event.pointerType === 'touch' && viewpoint.layout.peek()?.hasPlayer) viewpoint.pointer.value = at;
    else {
      viewpoint.pointer.value = undefined;
      if (event.buttons > 1 || event.shiftKey) viewpoint.pan(step);
      else viewpoint.orbit(step);
    }
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    this.pointers.delete(event.pointerId);
    const isClick = press && !press.hasMoved && !press.drag && event.type === 'pointerup' && event.button === 0;
    if (isClick && !this.tools?.isDrawing && this.viewpoint.mode.peek() !== 'walk') {
      this.tools?.handles.selectAt(press.start);
      this.viewpoint.clicked.value = press.start;
    }
    if (event.type === 'pointercancel') return this.cancelDrag();
    this.press = undefined;
    press?.drag?.end();
  }

  private cancelDrag(): void {
    this.press?.drag?.cancel();
    this.press = undefined;
  }

  /** A pinch on a trackpad arrives as a wheel with Ctrl held. */
  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX, deltaY, deltaMode, ctrlKey, metaKey, shiftKey } = event;
    const isNotched = this.scrolling.isMouseWheel(event);
    if (ctrlKey || metaKey || isNotched) {
      const notches = deltaMode === 0 ? deltaY / (isNotched ? 100 : 16) : deltaY / 3;
      this.viewpoint.zoom(1.18 ** clamp(notches, -4, 4), this.locate(event));
    } else if (shiftKey) this.viewpoint.orbit([-deltaX, -deltaY]);
    else this.viewpoint.pan([-deltaX, -deltaY]);
  }

  private key(event: KeyboardEvent): void {
    const isDragging = this.press?.drag !== undefined;
    if (isDragging && event.key === 'Escape') {
      this.cancelDrag();
      // The pointer is still down, and must not go on to turn the camera.
      this.pointers.clear();
    }
    // No other key counts during a drag: an undo would take the document from under it.
    if (isDragging || this.tools?.key(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const way = ARROW_KEYS[event.key];
    const arrow: Pair | undefined = way && [-way[0] * KEY_PIXELS, -way[1] * KEY_PIXELS];
    const zoom = ZOOM_KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom)) return;
    event.preventDefault();
    event.stopPropagation();
    if (zoom) this.viewpoint.zoom(zoom);
    else if (arrow && event.shiftKey) this.viewpoint.pan(arrow);
    else if (arrow) this.viewpoint.orbit(arrow);
  }
}
