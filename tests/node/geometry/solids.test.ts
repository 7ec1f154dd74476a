import { describe, expect, test } from 'vitest';
import { shapeOf, SHAPES } from '../../../src/geometry/solids';
import { distance, minus, seeded } from '../../support/graphs';
import { pointsAbout, randomSolid, surfaceOf } from '../../support/solids';

describe.each(Object.keys(SHAPES))('a %s', (shape) => {
  const random = seeded(11);
  const cases = Array.from({ length: 12 }, () => randomSolid(shape, random)).flatMap((solid) =>
    pointsAbout(solid, 40, random).map((point) => ({ solid, point })),
  );

  test.each([false, true])('measures to its nearest face, from inside and out (on the map: %s)', (isFlat) => {
    const sides = cases.map(({ solid, point }) => {
      const measured = shapeOf(solid, isFlat);
      const expected = surfaceOf(solid, point, isFlat);
      expect(measured.distance(...point)).toBeCloseTo(expected.distance, 9);
      expect(distance(measured.normal, expected.normal)).toBeLessThan(1e-8);
      return Math.sign(expected.distance);
    });
    expect(new Set(sides)).toEqual(new Set([-1, 1]));
  });

  test('stops a ray where strides as long as the free room stop, and lets one out from inside', () => {
    const hits = cases.map(({ solid, point }, index) => {
      const offset = minus(cases[index ^ 1].point, point);
      const direction = offset.map((part) => part / Math.hypot(...offset));
      const gapAt = (along) =>
        surfaceOf(
          solid,
          point.map((part, axis) => part + direction[axis] * along),
        ).distance;
      let along = gapAt(0) < 0 ? Infinity : 0;
      while (along < 100 && gapAt(along) > 1e-9) along += gapAt(along);
      expect(shapeOf(solid).ray(point, direction)).toBeCloseTo(along < 100 ? along : Infinity, 5);
      return along < 100;
    });
    expect(new Set(hits)).toEqual(new Set([true, false]));
  });

  test('has a footprint that holds just the points of the map that are inside it', () => {
    for (const { solid, point } of cases) {
      const { corners, radius } = shapeOf(solid).footprint();
      const [x, , z] = point;
      const isLeftOfEdge = (to, at) => {
        const from = corners.at(at - 1);
        return (to[0] - from[0]) * (z - from[1]) > (to[1] - from[1]) * (x - from[0]);
      };
      const isHeld = corners.length > 1 ? corners.every(isLeftOfEdge) : distance(corners[0], [x, z]) < radius;
      expect(isHeld).toBe(surfaceOf(solid, point, true).distance < 0);
    }
  });

  test('has bounds that lie a margin beyond its furthest point each way', () => {
    const FAR = 1e6;
    for (const solid of new Set(cases.map((each) => each.solid))) {
      const furthest = (side) =>
        [0, 2].map((axis) => {
          const afar = solid.centre.with(axis, side * FAR);
          return side * (FAR - surfaceOf(solid, afar, true).distance + 0.5);
        });
      const { low, high } = shapeOf(solid).bounds(0.5);
      expect(distance([...low, ...high], [...furthest(-1), ...furthest(1)])).toBeLessThan(1e-3);
    }
  });
});
