import { outOfSolid, type Pair, type Solid } from '../../../src/sdk';

const CORNERS: readonly Pair[] = [[-1, -1], [1, -1], [1, 1], [-1, 1]]; // prettier-ignore

/** A box's outline on the map, anticlockwise with x as the first axis and z as the second. */
export function footprintOf(box: Solid): Pair[] {
  return CORNERS.map(([across, along]) => {
    const [x, , z] = outOfSolid(box, [across * Math.abs(box.half[0]), 0, along * Math.abs(box.half[2])]);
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
  const middle = (bottom + top) / 2;
  const halfHeight = Math.abs(top - bottom) / 2;
  const halfThickness = thickness / 2;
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
