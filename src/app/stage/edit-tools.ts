import { computed, type ReadonlySignal } from '@preact/signals';
import { settingsOf, type Pair, type World } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { DrawTool } from './drawing/draw-tool';
import { Handles, type HandleDrag, type Handle } from './handles';
import { onMap } from './places';
import type { Viewpoint } from './viewpoint';
import { BEYOND, hasEdge, isBeyond } from './world-edge';

const CURSORS: Readonly<Record<Handle['role'], string>> = {
  point: 'move',
  whole: 'move',
  new: 'copy',
  radius: 'ew-resize',
  turn: 'grab',
  scale: 'nwse-resize',
};

/** What the pointer and the keys do to the document in the viewport: draw something new, or change what is there. */
export class EditTools {
  readonly handles: Handles;
  readonly drawTool: DrawTool;
  /** The roles of what the last two presses took hold of. */
  private pressed: readonly (Handle['role'] | undefined)[] = [];

  /** While something is drawn or dragged in a world that ends: that world, and whether the pointer has left it. */
  readonly edge: ReadonlySignal<{ world: World; isCrossed: boolean } | undefined> = computed(() => {
    const { world } = settingsOf(this.store.document.value);
    const kind = this.drawTool.kind.value;
    const dragged = this.handles.dragged.value;
    const isTerrain = kind?.isTerrain ?? dragged?.place.isTerrain;
    if (isTerrain === undefined || !hasEdge(world, isTerrain)) return undefined;
    // A disc's second point only gives its radius.
    const latest = this.drawTool.hover.value ?? this.drawTool.points.value.at(kind?.shape === 'disc' ? 0 : -1);
    const points = dragged?.points.map(onMap) ?? (latest ? [latest] : []);
    return { world, isCrossed: points.some((point) => isBeyond(point, world)) };
  });

  constructor(
    private readonly store: EditorStore,
    private readonly viewpoint: Viewpoint,
  ) {
    this.handles = new Handles(store, viewpoint);
    this.drawTool = new DrawTool(store, viewpoint);
  }

  /** While the player walks, the pointer and the keys are the player's. */
  get isResting(): boolean {
    return this.viewpoint.mode.value === 'walk';
  }

  get isDrawing(): boolean {
    return this.drawTool.kind.peek() !== undefined;
  }

  /** Returns the cursor. */
  hover(pixel: Pair | undefined, reach: number): string {
    if (this.isDrawing) {
      this.drawTool.pointAt(pixel);
      return 'crosshair';
    }
    const handle = pixel && this.handles.at(pixel, reach);
    return handle ? CURSORS[handle.role] : '';
  }

  /** Nothing where the press is the camera's. */
  press(pixel: Pair, reach: number): HandleDrag | undefined {
    const handle = this.isDrawing ? undefined : this.handles.at(pixel, reach);
    this.pressed = [this.pressed[1], handle?.role];
    if (!handle) return this.drawTool.press(pixel, reach);
    const drag = this.handles.grab(handle, pixel);
    const end = (): void => {
      this.drawTool.remark.value = this.edge.peek()?.isCrossed ? BEYOND : '';
      drag.end();
    };
    return { ...drag, end };
  }

  /** One that has just ended a line or added a point must not go on to remove that point. */
  doubleClick(pixel: Pair, reach: number): void {
    const handle = this.pressed.every((role) => role === 'point') ? this.handles.at(pixel, reach) : undefined;
    if (handle) this.remove(handle);
  }

  /** Returns whether the key was used. */
  key({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const { drawTool, handles } = this;
    const isDelete = key === 'Delete' || key === 'Backspace';
    const isUndo = (ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === 'z' && drawTool.points.peek().length > 0;
    const active = handles.active.peek();
    if (this.isDrawing && key === 'Escape') drawTool.begin();
    else if (this.isDrawing && key === 'Enter') drawTool.finish();
    else if (this.isDrawing && (isDelete || isUndo)) drawTool.takeBack();
    else if (isDelete && active) this.remove(active);
    else if (isDelete) handles.removeSelected();
    else return key === 'Escape' && handles.deselect();
    return true;
  }

  private remove(handle: Handle): void {
    this.drawTool.remark.value = this.handles.removePoint(handle) ?? '';
  }
}
