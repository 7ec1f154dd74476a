import type { Job, MotionRule, Obstacle, SpeciesDescription } from '../../../src/sdk';

/** By a shape of surfaces, the objects that it lies on. */
export const OBJECTS_UNDER = new WeakMap<Job, readonly Obstacle[]>();

/** By the motion that a Perch gives, the shapes of which it takes only the upward faces. */
export const ROOSTS = new WeakMap<MotionRule, readonly Job[]>();

export function roostsOn({ wired }: SpeciesDescription, shape: Job): boolean {
  return wired?.motion.some((rule) => ROOSTS.get(rule)?.includes(shape)) ?? false;
}

/** Whether some object under these shapes is nothing to the species. */
export function passesThrough({ wired }: SpeciesDescription, shapes: readonly Job[]): boolean {
  const solid = new Set(wired?.motion.flatMap(({ heeds, walksOn = [] }) => [...(heeds?.obstacles ?? []), ...walksOn]));
  return shapes.some((shape) => OBJECTS_UNDER.get(shape)?.some((object) => !solid.has(object)));
}
