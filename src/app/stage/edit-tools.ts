import type { Pair } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { DrawTool } from './drawing/draw-tool';
import { Handles, type HandleDrag, type Handle } from './handles';
import type { Viewpoint } from './viewpoint';

const CURSORS: Readonly<Record<Handle['role'], string>> = {
  point: 'move',
  whole: 'move',
  new: 'copy',
  radius: 'ew-resize',
};

/** What the pointer and the keys do to the document in the viewport: draw something new, or change what is there. */
export class EditTools {
  readonly handles: Handles;
  readonly drawTool: DrawTool;
  /** The roles of what the last two presses took hold of. */
  private pressed: readonly (Handle['role'] | undefined)[] = [];

  constructor(store: EditorStore, viewpoint: Viewpoint) {
    this.handles = new Handles(store, viewpoint);
    this.drawTool = new DrawTool(store, viewpoint);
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
    return handle ? this.handles.grab(handle, pixel) : this.drawTool.press(pixel, reach);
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
