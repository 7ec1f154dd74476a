import type { Point3 } from './vectors';

export interface Physique {
  readonly radius: number;
  /** The highest that it steps up. */
  readonly step: number;
  readonly height: number;
}

/** A mesh, as the player on foot meets it. Its code comes with it. */
export interface Footing {
  /** The height of the first surface under a point, or −Infinity. */
  floorUnder(point: Point3): number;
  /** The level move that takes someone who stands at a place clear of a wall, unless they are clear already. */
  wayOut(place: Point3, physique: Physique): Point3 | undefined;
  isInside(point: Point3): boolean;
  /** How far along a ray its surface is, or Infinity. */
  ray(from: Point3, direction: Point3): number;
}
