import type { Pair, World } from '../../document/types';

/** Along each side, so that the line follows the ground. */
const STRETCHES = 8;

export const BEYOND = "That is beyond the world's edge, where it has no effect.";

/** An open world has no edge, but its land still ends. */
export function hasEdge({ edges }: World, isTerrain: boolean): boolean {
  return edges !== 'open' || isTerrain;
}

export function isBeyond([x, z]: Pair, { size }: World): boolean {
  return Math.abs(x) > size[0] / 2 || Math.abs(z) > size[2] / 2;
}

/** A loop on the map. */
export function edgeOfWorld({ size }: World): Pair[] {
  const side = Array.from({ length: STRETCHES }, (_, at) => at / STRETCHES - 0.5);
  const shares = [
    ...side.map((at): Pair => [at, -0.5]),
    ...side.map((at): Pair => [0.5, at]),
    ...side.map((at): Pair => [-at, 0.5]),
    ...side.map((at): Pair => [-0.5, -at]),
  ];
  return shares.map(([x, z]) => [x * size[0], z * size[2]]);
}
