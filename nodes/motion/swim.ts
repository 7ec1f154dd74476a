import {
  defineNode,
  FIELD_LANE,
  float,
  ownGround,
  procedure,
  Random,
  sampleGround,
  self,
  vec3,
  world,
} from '../../src/sdk';
import type { Bool, Field, Float, Job, JobDefinition, Motion, Rows, Vec3 } from '../../src/sdk';

/** In body lengths: the shallowest water that it enters, and the gap that it keeps from the bed and the surface. */
const DRAUGHT = 0.5;
const SKIN = 0.2;
const MOST_PLACES = 2048;
const TRIES = 8;
/** As a share of its stride: how far one that runs aground first turns towards deeper water. Each try turns further. */
const LEAST_TURN = 1 / 16;
const TURNS = 4;
/** A way out of the shallows may overshoot the deepest line, down to this share of the depth where it starts. */
const OVERSHOOT = 0.75;

/** Rows of x, 0, z and the depth, spread over the deeper half of the water. */
const swimmingPlacesJob: JobDefinition<{ field: Field }, { table: Float32Array }> = {
  name: 'swimming places',
  run({ field: { table, resolution, size } }) {
    const depthAt = (sample: number): number => table[sample * 4 + FIELD_LANE.water]!;
    const wet: number[] = [];
    for (let sample = 0; sample < resolution * resolution; sample++) if (depthAt(sample) > 0) wet.push(sample);
    const stride = Math.ceil(wet.length / MOST_PLACES / 2) | 1;
    const some = wet.filter((_, index) => index % stride === 0).toSorted((a, b) => depthAt(b) - depthAt(a));
    const along = (index: number, axis: 0 | 2): number => (index / (resolution - 1) - 0.5) * size[axis];
    const rowOf = (at: number): number[] => [
      along(at % resolution, 0),
      0,
      along(Math.floor(at / resolution), 2),
      depthAt(at),
    ];
    const rows = some.slice(0, Math.ceil(some.length / 2)).flatMap(rowOf);
    const warning =
      wet.length === 0 ? 'The Terrain has no water, so swimmers cannot move. Add a Lake or a River.' : undefined;
    return { table: Float32Array.from(rows), warning };
  },
};

export default defineNode({
  type: 'swim',
  title: 'Swim',
  help: "Keeps a species in the terrain's water, between the bed and the surface, and under bridges. Any that start on land, or are left there when a lake moves, are put in water nearby. Those in the shallows make for deeper water. With no Terrain it does nothing.",
  formula: 'bed < y < surface, where the water is at least half a body deep',
  keywords: ['fish', 'lake', 'river', 'sea', 'underwater', 'aquatic'],
  readsGround: true,
  inputs: {},
  outputs: { motion: 'motion' },
  build(_, context) {
    if (!context.ground)
      context.warn('With no Terrain there is no water, so this does nothing. Add a Terrain with a Lake.');
    if (!context.ground) return { motion: {} };
    const field = ownGround(context.ground);
    const places = context.job(swimmingPlacesJob, { field: context.ground.land });
    return { motion: { habitat: (from, to) => inWater(field, places, Random.byAgent(context.key), from, to) } };
  },
});

function inWater(field: Rows, places: Job, random: Random, from: Vec3, to: Motion): Motion {
  const before = sampleGround(field, from);
  const ahead = sampleGround(field, to.position);
  const isStranded = before.water.le(0).and(places.rowCount.gt(0));
  // One that is already in the shallows may still make for deeper water.
  const isAground = ahead.water.lt(self.size.mul(DRAUGHT)).and(ahead.water.lt(before.water).or(ahead.water.le(0)));
  const { position, velocity } = offTheBank(field, from, to, isAground);

  const { place } = procedure((block) => {
    const best = block.variable(position);
    const least = block.variable(float(3e38));
    block.when(isStranded, (rescue) =>
      rescue.repeat(TRIES, TRIES, (attempt, turn) => {
        const choice = random.fork(0).uniform().add(turn.toFloat().mul(0.618034)).fract();
        const candidate = places.row(choice.mul(places.rowCount.toFloat()).toInt()).xyz;
        const distance = candidate.sub(from).flat().length();
        attempt.set(best, distance.lt(attempt.get(least)).select(candidate, attempt.get(best)));
        attempt.set(least, distance.min(attempt.get(least)));
      }),
    );
    return { place: block.get(best) };
  });

  const { height, surface, water } = sampleGround(field, place);
  const skin = self.size.mul(SKIN).min(water.mul(0.5));
  const low = height.add(skin);
  const high = surface.sub(skin);
  const isDropped = isStranded.or(from.y.gt(before.surface));
  const wanted = isDropped.select(low.mix(high, random.fork(1).uniform()), to.position.y);
  // Those that move only on the map swim just below the surface, where they show.
  const y = self.freedom.y.gt(0).select(wanted.clamp(low, high), high);
  const climb = wanted.lt(low).select(velocity.y.max(0), wanted.gt(high).select(velocity.y.min(0), velocity.y));
  return { position: vec3(place.x, y, place.z), velocity: vec3(velocity.x, climb, velocity.z) };
}

/** Where a move `isAground`, the swimmer slides along the bank, or makes for deeper water if it is in the shallows already. */
function offTheBank(field: Rows, from: Vec3, to: Motion, isAground: Bool): Motion {
  const depthAt = (point: Vec3): Float => sampleGround(field, point).water;
  return procedure((block) => {
    const position = block.variable(isAground.select(from, to.position));
    const velocity = block.variable(to.velocity);
    block.when(isAground, (aground) => {
      const move = to.position.sub(from).flat();
      const stride = move.length();
      const span = stride.max(self.size.mul(SKIN));
      const rise = (by: Vec3): Float => depthAt(from.add(by)).sub(depthAt(from.sub(by)));
      const deeper = vec3(rise(vec3(span, 0, 0)), 0, rise(vec3(0, 0, span))).unit();
      const along = move.sub(deeper.mul(deeper.dot(move)));
      const draught = self.size.mul(DRAUGHT);
      const isShallow = depthAt(from).lt(draught);
      const least = isShallow.select(depthAt(from).mul(OVERSHOOT), draught);
      const level = to.velocity.flat();
      const mirrored = to.velocity.sub(deeper.mul(deeper.dot(level).min(0).mul(2)));
      // With no way on, as at a bank beyond a wrapping edge, it turns back.
      aground.set(velocity, to.velocity.sub(level.mul(2)));
      const half = world.size.mul(0.5);
      const turn = aground.variable(isShallow.select(float(1), LEAST_TURN));
      aground.repeat(TURNS, TURNS, (attempt) => {
        attempt.breakIf(move.x.abs().gt(half.x).or(move.z.abs().gt(half.z)));
        const place = from.add(along.add(deeper.mul(stride.mul(attempt.get(turn)))).limit(stride));
        const isInside = place.x.abs().le(half.x).and(place.z.abs().le(half.z));
        const isAfloat = depthAt(place).gt(least).and(isInside);
        attempt.set(position, isAfloat.select(place, from));
        attempt.set(velocity, isAfloat.select(mirrored, attempt.get(velocity)));
        attempt.breakIf(isAfloat);
        attempt.set(turn, attempt.get(turn).mul(3));
      });
    });
    return { position: block.get(position), velocity: block.get(velocity) };
  });
}
