import { bool, float, int, vec3, type FloorRule, type Float, type MotionRule, type Value } from '../../../src/sdk';

/** The floor that a species walks on, if any of its rules lays one. */
export function floorOf(
  rules: readonly MotionRule[],
  body: { radius: Float; size: Float; isFlier: boolean },
): FloorRule | undefined {
  // A node with nothing wired must not take the place of one that has the level.
  const laying = rules.filter((rule) => rule.floor).sort((a, b) => +!a.walksOn?.length - +!b.walksOn?.length);
  const level = laying[0]?.walksOn ?? [];
  for (const { floor, walksOn = [] } of laying) {
    const isSame = walksOn.every((part) => level.includes(part)) && level.every((part) => walksOn.includes(part));
    floor!.take({ ...body, hasOtherLevel: !isSame });
  }
  return body.isFlier ? undefined : laying[0]?.floor;
}

export function floorTraits(
  floor: FloorRule | undefined,
): Record<'isOnFloor' | 'storey' | 'outlook' | 'floorEdgesStart' | 'floorEdgesLength', Value> {
  return {
    isOnFloor: bool(floor !== undefined),
    storey: floor?.storey ?? vec3(0),
    outlook: floor?.outlook ?? float(0),
    floorEdgesStart: floor?.edges.start ?? int(0),
    floorEdgesLength: floor?.edges.rowCount ?? int(0),
  };
}
