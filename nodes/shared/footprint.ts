import { outOfSolid, type Pair, type Solid } from '../../src/sdk';

const CORNERS: readonly Pair[] = [[-1, -1], [1, -1], [1, 1], [-1, 1]]; // prettier-ignore

/**
 * A solid's outline on the map, anticlockwise with x as the first axis and z as the second.
 * A round one gives a polygon of so many sides that holds its circle.
 */
export function footprintOf(solid: Solid, sides = 12): Pair[] {
  const [halfX, halfZ] = [Math.abs(solid.half[0]), Math.abs(solid.half[2])];
  const radius = halfX / Math.cos(Math.PI / sides);
  const own =
    solid.shape === 'box'
      ? CORNERS.map(([x, z]): Pair => [x * halfX, z * halfZ])
      : Array.from({ length: sides }, (_, side): Pair => {
          const angle = (side / sides) * Math.PI * 2;
          return [Math.cos(angle) * radius, Math.sin(angle) * radius];
        });
  return own.map(([across, along]) => {
    const [x, , z] = outOfSolid(solid, [across, 0, along]);
    return [x, z];
  });
}

/** A box along each stretch of a line, and a column at each bend, so that the wall has no notch and no overhang. */
export function wallsAlong(
  points: readonly Pair[],
  closed: boolean,
  thickness: number,
  bottom: number,
  top: number,
): Solid[] {
  const [middle, halfHeight, halfThickness] = [(bottom + top) / 2, Math.abs(top - bottom) / 2, thickness / 2];
  const isRing = closed && points.length > 2;
  const stretches = points.slice(0, isRing ? undefined : -1).flatMap(([x, z], index): Solid[] => {
    const [toX, toZ] = points[(index + 1) % points.length]!;
    const length = Math.hypot(toX - x, toZ - z);
    if (length === 0) return [];
    const centre = [(x + toX) / 2, middle, (z + toZ) / 2] as const;
    return [{ shape: 'box', centre, half: [length / 2, halfHeight, halfThickness], yaw: Math.atan2(z - toZ, toX - x) }];
  });
  const bends = (isRing ? points : points.slice(1, -1)).map(([x, z]): Solid => ({
    shape: 'column',
    centre: [x, middle, z],
    half: [halfThickness, halfHeight, halfThickness],
  }));
  return [...stretches, ...bends];
}
