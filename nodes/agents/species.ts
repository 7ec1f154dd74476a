import {
  BODIES,
  defineNode,
  float,
  input,
  LIMITS,
  Random,
  saltOf,
  sampleGround,
  self,
  STATUS,
  vec3,
  world,
} from '../../src/sdk';
import type { BuildContext, Spawn, Vec3 } from '../../src/sdk';
import { confine } from '../shared/confine';
import { facingOf, nextBank, nextPhase } from '../shared/pose';

export default defineNode({
  type: 'species',
  title: 'Species',
  help: 'A kind of agent. It adds up the forces wired into steering, and moves by them.',
  formula: 'F = Σ steering, cut to maxForce;  v ← v + Δt × F / mass, between minSpeed and maxSpeed;  p ← p + Δt × v',
  keywords: ['boids', 'flock', 'birds', 'crowd', 'agents', 'output', 'master'],
  readsGround: true,
  inputs: {
    steering: input.many('vec3', { unit: 'N', rate: 'agent' }),
    spawn: input.many('spawn', { help: 'Where agents start, shared out in turn. Unwired, anywhere in the world.' }),
    count: input.float(500, { integer: true, min: 0, max: LIMITS.agents, range: [1, 10_000], rate: 'constant' }),
    maxSpeed: input.float(8, { unit: 'm/s', min: 0, range: [0, 40], rate: 'agent' }),
    minSpeed: input.float(0, { unit: 'm/s', min: 0, range: [0, 40], rate: 'agent', starter: 4 }),
    maxForce: input.float(0, { unit: 'N', min: 0, range: [0, 100], rate: 'agent', help: '0 means no limit.' }),
    mass: input.float(1, { unit: 'kg', min: 1e-6, range: [0.1, 10], rate: 'agent' }),
    movement: input.choice(['fly', 'walk'], { help: 'Fliers stay above the ground, and walkers stand on it.' }),
    body: input.choice(BODIES),
    size: input.float(1, { unit: 'm', min: 0.001, range: [0.1, 5], rate: 'constant', help: 'The length of the body.' }),
    colour: input.colour('#f2f4f8'),
    tint: input.optional('float', { rate: 'agent', help: 'Shades each agent from colour at 0 to tintColour at 1.' }),
    tintColour: input.colour('#ff5d47'),
  },
  outputs: { species: 'species' },
  build(inputs, context) {
    const { maxSpeed, mass, size, body, colour, tintColour } = inputs;
    const isGrounded = inputs.movement === 'walk' || context.dimensions === 2;
    const free = (vector: Vec3): Vec3 => (isGrounded ? vector.flat() : vector);
    const minSpeed = inputs.minSpeed.min(maxSpeed);

    const total = free(inputs.steering.reduce((sum, force) => sum.add(force), vec3(0)));
    const force = inputs.maxForce.gt(0).select(total.limit(inputs.maxForce), total);
    const coasting = free(self.velocity);
    const pushed = coasting.add(force.mul(world.timeStep.div(mass)));
    const isSound = total.dot(total).add(pushed.dot(pushed)).isFinite();
    const wanted = isSound.select(pushed, coasting);
    const wantedSpeed = wanted.length();
    const speed = wantedSpeed.clamp(minSpeed, maxSpeed).max(0);
    const limited = wantedSpeed.gt(1e-12).select(wanted.mul(speed.div(wantedSpeed)), self.facing.mul(speed));
    const moved = self.position.add(limited.mul(world.timeStep));
    const isMoveSound = moved.dot(moved).isFinite();
    const next = confine(
      { position: isMoveSound.select(moved, self.position), velocity: isMoveSound.select(limited, vec3(0)) },
      isGrounded,
      context,
    );

    const random = Random.byAgent(context.key);
    const isWalking = inputs.movement === 'walk' || body === 'walker' || body === 'sheep';
    context.addSpecies({
      count: inputs.count,
      look: { body, colour, tintColour, size, grounded: isGrounded },
      traits: { maxSpeed, minSpeed, mass, size, freedom: vec3(1, +!isGrounded, 1), salt: saltOf(context.key) },
      spawn: placeAgents(inputs.spawn, isGrounded, context),
      initial: { ...facingOf(self.velocity, vec3(1, 0, 0)), phase: random.fork(0).uniform() },
      next: {
        ...next,
        ...facingOf(next.velocity, self.facing),
        bank: isWalking ? float(0) : nextBank(isMoveSound.select(limited.sub(coasting).div(world.timeStep), vec3(0))),
        phase: nextPhase(next.velocity.length(), isWalking),
        status: isSound.and(isMoveSound).select(STATUS.normal, STATUS.notFinite),
      },
      tint: inputs.tint,
    });
    return { species: context.key };
  },
});

function placeAgents(regions: readonly Spawn[], isGrounded: boolean, context: BuildContext): Spawn {
  const random = Random.byAgent(`${context.key} place`);
  const anywhere = {
    position: random
      .inCube()
      .add(vec3(0, 1, 0))
      .mul(world.size)
      .mul(0.5),
    velocity: random.fork(0).direction().mul(self.minSpeed.add(self.maxSpeed).mul(0.5)),
  };
  const turn = self.id.sub(self.id.add(0.5).div(regions.length).floor().mul(regions.length));
  const { position, velocity } = regions.slice(1).reduce((chosen, region, index) => {
    const isHere = turn.eq(index + 1);
    return {
      position: isHere.select(region.position, chosen.position),
      velocity: isHere.select(region.velocity, chosen.velocity),
    };
  }, regions[0] ?? anywhere);

  const floor = context.ground && sampleGround(context.ground.field, position).surface.add(self.size);
  // Those that would start underground are spread through the air above instead of lying on it.
  const lifted =
    floor && position.y.lt(floor).select(floor.mix(world.size.y.max(floor), random.uniform().mul(0.5)), position.y);
  const start = {
    position: vec3(position.x, lifted ?? position.y, position.z),
    velocity: velocity.limit(self.maxSpeed),
  };
  return confine(start, isGrounded, context);
}
