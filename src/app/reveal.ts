import type { FeatureProps } from './feature';

/** Selects a node by its path, and brings it into view. */
export function revealNode({ store, canvas }: Pick<FeatureProps, 'store' | 'canvas'>, path: readonly string[]): void {
  store.reveal(path);
  if (path.length > 0) canvas.value?.frameSelection();
}
