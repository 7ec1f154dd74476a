// What a brush or an imported picture leaves in a graph. It is packed as a heightmap is, and stretched over the map.

/** A `picture` has one layer of levels. A `flow` has two, one above the other: its parts along x, and along z. */
export type PaintingKind = 'picture' | 'flow';

export const PAINTINGS: Readonly<Record<PaintingKind, { layers: number; blank: number; span: number }>> = {
  /** From 0 to 1. */
  picture: { layers: 1, blank: 0, span: 255 },
  /** From −1 to 1. */
  flow: { layers: 2, blank: 128, span: 127 },
};

export function isPainting(holds: string | undefined): holds is PaintingKind {
  return holds === 'picture' || holds === 'flow';
}
