import { clamp } from './clamp';
import type { Bounds, Point } from './polygon';

/** Square cells on the map, row by row from the lowest x and z. The outer ones go on for ever. */
export interface Lattice {
  readonly left: number;
  readonly near: number;
  readonly cell: number;
  readonly across: number;
  readonly down: number;
}

export function latticeAround({ low, high }: Bounds, cell: number): Lattice {
  const count = (axis: 0 | 1): number => Math.max(Math.floor((high[axis] - low[axis]) / cell) + 1, 1);
  return { left: low[0], near: low[1], cell, across: count(0), down: count(1) };
}

export function columnAt({ left, cell, across }: Lattice, x: number): number {
  return clamp(Math.floor((x - left) / cell), 0, across - 1);
}

export function rowAt({ near, cell, down }: Lattice, z: number): number {
  return clamp(Math.floor((z - near) / cell), 0, down - 1);
}

export function cellAt(lattice: Lattice, x: number, z: number): number {
  return rowAt(lattice, z) * lattice.across + columnAt(lattice, x);
}

export function middleOf({ left, near, cell, across }: Lattice, index: number): Point {
  return [left + ((index % across) + 0.5) * cell, near + (Math.floor(index / across) + 0.5) * cell];
}

/** How many cells lie under each of some bounds, in all. */
export function cellsUnder(lattice: Lattice, all: readonly Bounds[]): number {
  const columns = ({ low, high }: Bounds): number => columnAt(lattice, high[0]) - columnAt(lattice, low[0]) + 1;
  const rows = ({ low, high }: Bounds): number => rowAt(lattice, high[1]) - rowAt(lattice, low[1]) + 1;
  return all.reduce((sum, bounds) => sum + columns(bounds) * rows(bounds), 0);
}
