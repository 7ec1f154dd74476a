import { Random, sampleGround, self, vec3, world } from '../../../src/sdk';
import type { BuildContext, FloorRule, Spawn, Vec3 } from '../../../src/sdk';
import { remainder } from '../maths/whole-numbers';

export function anywhereIn(random: Random): Vec3 {
  const aboveFloor = random.inCube().add(vec3(0, 1, 0));
  return aboveFloor.mul(world.size).mul(0.5);
}

/** Shares a species' agents out among its spawn regions in turn. */
export function placeAgents(regions: readonly Spawn[], context: BuildContext, level?: FloorRule): Spawn {
  const random = Random.byPlacing(`${context.key} place`);
  const anywhere = {
    position: level?.anywhere(random) ?? anywhereIn(random),
    velocity: random.fork(0).direction().mul(self.minSpeed.add(self.maxSpeed).mul(0.5)),
  };
  const turn = remainder(self.id, regions.length);
  const { position, velocity } = regions.slice(1).reduce((chosen, region, index) => {
    const isHere = turn.eq(index + 1);
    return {
      position: isHere.select(region.position, chosen.position),
      velocity: isHere.select(region.velocity, chosen.velocity),
    };
  }, regions[0] ?? anywhere);

  const ground = level ? undefined : context.ground;
  const floor = ground && sampleGround(ground.field, position).surface.add(self.size);
  // Those that would start underground are spread through the air above instead of lying on it.
  const lifted =
    floor && position.y.lt(floor).select(floor.mix(world.size.y.max(floor), random.uniform().mul(0.5)), position.y);
  return {
    position: vec3(position.x, lifted ?? position.y, position.z),
    velocity: velocity.limit(self.maxSpeed),
  };
}
