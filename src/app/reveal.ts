import type { ToolProps } from './tools/tool';

/** Selects a node by its path, and brings it into view. */
export function revealNode({ store, canvas }: Pick<ToolProps, 'store' | 'canvas'>, path: readonly string[]): void {
  store.reveal(path);
  if (path.length > 0) canvas.value?.frameSelection();
}
