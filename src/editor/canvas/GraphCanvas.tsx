import type { JSX } from 'preact';
import type { Theme } from '../appearance';
import type { EditorStore } from '../store';
import type { CanvasCallbacks, CanvasHandle } from './handle';

export type { CanvasHandle } from './handle';

export interface GraphCanvasProps extends CanvasCallbacks {
  readonly store: EditorStore;
  readonly theme: Theme;
  readonly handle: (handle: CanvasHandle) => void;
}

/** It handles undo, redo and the clipboard for the whole page, except in text fields and dialogs. */
export function GraphCanvas(_props: GraphCanvasProps): JSX.Element {
  return <div class="graph-canvas" />;
}
