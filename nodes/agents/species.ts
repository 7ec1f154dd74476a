import {
  BODIES,
  bool,
  defineNode,
  float,
  input,
  isEmbedded,
  isRigged,
  LIMITS,
  Random,
  saltOf,
  self,
  STATUS,
  vec3,
  world,
} from '../../src/sdk';
import type { Bool, ClipRule, MotionRule, Vec3 } from '../../src/sdk';
import { BODY_PRESETS } from '../shared/agents/animal-presets';
import { bodiesOf } from '../shared/agents/bodies';
import { confine, withinEdges } from '../shared/agents/confine';
import { driftOf, warnOfGale } from '../shared/agents/drift';
import { leadsOf } from '../shared/agents/leads';
import { CHILDLESS, livesOf, withLife } from '../shared/agents/life';
import { ordersOf } from '../shared/agents/orders';
import { floorOf, floorTraits } from '../shared/agents/own-floor';
import { personOf, radiusOf } from '../shared/agents/person';
import { placeAgents } from '../shared/agents/placement';
import { firstFacing, nextBank, nextFacing, nextPhase } from '../shared/agents/pose';
import { isKnownSafe, settler } from '../shared/agents/settle';
import { watchStarts } from '../shared/solids/meshes';
import { nearestObstacle } from '../shared/solids/nearest-obstacle';
import { watchForShutOut } from '../shared/steering/shut-out';

const TINT_COLOUR = '#ff5d47';
const NO_TINT = 'This has no effect until a number is wired into tint.';

export default defineNode({
  type: 'species',
  role: 'species',
  title: 'Species',
  help: 'A kind of agent. It adds up the forces wired into steering, and moves by them.',
  formula: 'F = Σ steering, cut to maxForce;  v ← v + Δt × F / mass, between minSpeed and maxSpeed;  p ← p + Δt × v',
  keywords: ['boids', 'flock', 'birds', 'crowd', 'agents', 'output', 'master'],
  presets: {
    ...BODY_PRESETS,
    People: { body: 'walker', movement: 'walk', size: 1.75, colour: '#e8894a', minSpeed: 0, maxSpeed: 2, maxForce: 0 },
  },
  readsGround: true,
  implies: ({ model }) => (isEmbedded(model) && isRigged(model) ? 'clips-by-speed' : undefined),
  inputs: {
    steering: input.many('vec3', { unit: 'N', rate: 'agent' }),
    spawn: input.many('spawn', { help: 'Where agents start, shared out in turn. Unwired, anywhere in the world.' }),
    motion: input.many('motion', {
      help: 'Turn Limit, Constant Speed, Flight, Wind, Terrain Pace, Swim, Form and Perch.',
    }),
    life: input.many('life', {
      help: 'Any of Offspring, Emitter, Birth and Death, and Food. Count is then the most alive at once.',
    }),
    count: input.count(500, [1, 10_000], { max: LIMITS.agents, rate: 'constant' }),
    maxSpeed: input.amount(8, 'm/s', [0, 40], {
      rate: 'agent',
      whenIdle: 'A Constant Speed in motion takes its place.',
    }),
    minSpeed: input.amount(0, 'm/s', [0, 40], {
      rate: 'agent',
      starter: 4,
      whenIdle: 'A Constant Speed in motion takes its place, and a crowd rule must be able to stop.',
    }),
    maxForce: input.amount(0, 'N', [0, 100], { rate: 'agent', help: '0 means no limit.' }),
    mass: input.amount(1, 'kg', [0.1, 10], { min: 1e-6, rate: 'agent' }),
    movement: input.choice(['fly', 'walk'], { help: 'Fliers stay above the ground, and walkers stand on it.' }),
    body: input.choice(BODIES),
    model: input.file('model', {
      help: 'A glTF model of your own, drawn in place of the body, with its clips and textures.',
    }),
    size: input.amount(1, 'm', [0.1, 5], { min: 0.001, rate: 'constant', help: 'The length of the body.' }),
    radius: input.amount(0, 'm', [0, 2], {
      rate: 'agent',
      help: 'The room that each takes up in a crowd. At 0 it fits the body. Above 0, fliers too start clear of each other.',
    }),
    colour: input.colour('#f2f4f8'),
    tint: input.optional('float', { rate: 'agent', help: 'Shades each agent from colour at 0 to tintColour at 1.' }),
    tintColour: input.colour(TINT_COLOUR),
    individuals: input.optional('individuals', { help: 'Makes its agents differ in size, speed and colour.' }),
    clips: input.many('clips', {
      help: 'Play Clip, Clips by Mode and Clips by Speed. Unwired, a model plays its clips by speed.',
    }),
    events: input.many('bool', {
      rate: 'agent',
      help: 'Event nodes to report on, which need not feed anything else.',
      whenIdle: 'Lead the wire through an Event node.',
    }),
  },
  outputs: { species: 'species' },
  build(inputs, context) {
    const { mass, size, body, colour, tintColour, count } = inputs;
    const life = livesOf(inputs.life, count, context);
    const births = life?.births;
    const rules = [...new Set([...inputs.motion, ...context.imposedRules()])];
    const only = <Part extends 'propel' | 'speed'>(part: Part, title: string): MotionRule[Part] => {
      const found = rules.filter((rule) => rule[part]);
      if (found.length > 1) context.fail(`A species takes one ${title}, not ${found.length}.`, 'motion');
      return found[0]?.[part];
    };
    const isGrounded = inputs.movement === 'walk' || context.dimensions === 2;
    const free = (vector: Vec3): Vec3 => (isGrounded ? vector.flat() : vector);
    const fixedSpeed = only('speed', 'Constant Speed');
    const person = personOf(inputs, context);
    const maxSpeed = fixedSpeed ?? person.traits.maxSpeed;
    const topSpeed = fixedSpeed ?? inputs.maxSpeed;
    const mayStop = rules.some((rule) => rule.mayStop);
    const minSpeed = fixedSpeed ?? (mayStop ? float(0) : inputs.minSpeed.min(maxSpeed));
    if (!fixedSpeed && !mayStop) {
      const when = inputs.minSpeed.gt(topSpeed);
      context.warn('This is above maxSpeed, so every agent moves at exactly maxSpeed.', {
        input: 'minSpeed',
        when,
        fix: 'reset',
      });
    }
    if (mayStop && inputs.steering.length > 1)
      context.warn(
        'A crowd rule sets the whole velocity on every step, so other forces do little but push walkers together. Make it the only steering, and work the rest into its velocity or goal.',
      );
    for (const { ifFlying } of rules) if (ifFlying && !isGrounded) context.warn(ifFlying, { input: 'movement' });
    inputs.individuals?.checkFor({ steering: inputs.steering, topSpeed, isSpeedFixed: fixedSpeed !== undefined });
    if (!inputs.tint)
      context.check<string>(tintColour, 'tintColour', (now) => (now === TINT_COLOUR ? undefined : NO_TINT));
    warnOfGale(rules, topSpeed, context);
    // Hard going would stall those that fly over it.
    const paced = isGrounded || !rules.some((rule) => rule.propel) ? rules : [];
    const pace = paced.reduce((product, rule) => (rule.pace ? product.mul(rule.pace) : product), float(1));

    const orders = ordersOf(inputs, person.traits, context);
    const total = orders.steer(free(inputs.steering.reduce((sum, force) => sum.add(force), vec3(0))));
    const force = inputs.maxForce.gt(0).select(total.limit(inputs.maxForce), total);
    const coasting = free(self.velocity);
    const flown = only('propel', 'Flight')?.(force.div(mass), context.remember, topSpeed);
    const pushed = coasting.add(
      flown ? free(flown.acceleration).mul(world.timeStep) : force.mul(world.timeStep.div(mass)),
    );
    const isSound = total.dot(total).add(pushed.dot(pushed)).isFinite();
    const leads = leadsOf(rules, context);
    const steered = rules.reduce(
      (velocity, { turn }) => turn?.(velocity) ?? velocity,
      isSound.select(pushed, coasting),
    );
    const wanted = leads.velocity(steered);
    const wantedSpeed = wanted.length();
    const speed = wantedSpeed.clamp(leads.own(minSpeed).mul(pace), maxSpeed.mul(pace)).max(0);
    const limited = wantedSpeed.gt(1e-12).select(wanted.mul(speed.div(wantedSpeed)), self.facing.mul(speed));
    const travel = rules.reduce(
      (velocity, { carry }) => (carry ? velocity.add(leads.own(free(carry))) : velocity),
      leads.travel(limited),
    );
    const moved = self.position.add(travel.mul(world.timeStep));
    const isMoveSound = moved.dot(moved).isFinite();
    const stride = topSpeed.varies === 0 ? topSpeed.mul(world.timeStep) : float(0);
    const usualReach = size.add(stride).mul(2).max(world.size.x.mul(0.01));
    const bodyRadius = radiusOf(inputs);
    const usualRadius = bodyRadius.varies === 0 ? bodyRadius : radiusOf({ ...inputs, radius: float(0) });
    const floor = floorOf(rules, { radius: usualRadius, size, isFlier: !isGrounded });
    const settle = settler(rules, { isGrounded, size, usualReach, floor }, context);
    const move = {
      position: isMoveSound.select(moved, self.position),
      velocity: isMoveSound.select(limited, vec3(0)),
    };
    const isSafe = isKnownSafe(limited, rules);
    // A child leaves its parent's side by a move like any other, which walls, edges and water hold back.
    const next = births
      ? settle(
          self.position,
          {
            position: births.isChild.select(births.aside.position, move.position),
            velocity: births.isChild.select(births.aside.velocity, move.velocity),
          },
          isSafe.and(births.isChild.not()),
        )
      : settle(self.position, move, isSafe);

    const started = person.start(placeAgents(inputs.spawn, context, floor));
    const landed = floor?.land(withinEdges(started, true, context).position);
    const placed = landed
      ? { position: landed.position, velocity: started.velocity.flat() }
      : confine(started, isGrounded, context);
    const isWalking = inputs.movement === 'walk' || body === 'walker' || body === 'sheep';
    const leaning = nextBank(isMoveSound.select(limited.sub(coasting), vec3(0)));
    const bank = flown ? self.isLed.select(leaning, isSound.select(flown.bank, self.bank)) : leaning;
    const spawn = rules.some((rule) => rule.block ?? rule.heeds ?? rule.habitat)
      ? settle(placed.position, placed)
      : placed;
    const lacksRoom = rules.find((rule) => rule.lacksRoom)?.lacksRoom;
    // Plain boids are points, as the published models have them, and start wherever chance puts them.
    const isBody = isWalking || lacksRoom !== undefined || inputs.radius.varies !== 0;
    const facing = nextFacing(next.velocity);
    for (const rule of inputs.clips) rule.checkFor(inputs);
    const clipRules =
      inputs.clips.length === 0 && context.implied
        ? [context.use(context.implied, {}, (message) => ({ message })).clips as ClipRule]
        : inputs.clips;
    const ahead = vec3(facing.facingX, 0, facing.facingZ);
    const performing = { ...inputs, isGrounded, flies: inputs.movement === 'fly', next: { ...next, facing: ahead } };
    const played = clipRules[0]?.play(clipRules, performing, context);
    const isUnmoved = spawn.position.sub(placed.position).flat().length().eq(0);
    const cycle = {
      spawn,
      initial: { ...firstFacing(), phase: Random.byAgent(context.key).fork(0).uniform() },
      next: {
        ...next,
        ...facing,
        // Flight turns only by banking.
        bank: isWalking && !flown ? float(0) : (played?.onlyWalks.and(bool(isGrounded)).select(0, bank) ?? bank),
        phase: nextPhase(next.velocity, body, isWalking),
        status: isSound.and(isMoveSound).select(STATUS.normal, STATUS.notFinite),
      },
    };
    const claims = rules.flatMap(({ claim }) => claim ?? []);
    const holdsForAny = (fact: 'hasArrived' | 'isJostled' | 'isSwerving'): Bool =>
      rules.flatMap((rule) => rule[fact] ?? []).reduce((any, holds) => any.or(holds), bool(false));
    const lastSteering = context.remember('last steering', vec3(0));
    lastSteering.keep(isSound.select(total, vec3(0)));
    const isInCrowd = claims.length > 0;
    const build = { radius: bodyRadius, maxSpeed: fixedSpeed ?? inputs.maxSpeed, isInCrowd };
    context.addSpecies({
      ...(life ? withLife(cycle, life, lacksRoom, context) : cycle),
      wired: { life: inputs.life, spawn: inputs.spawn, motion: rules },
      footing: floor ? 'floor' : isGrounded ? 'ground' : undefined,
      listing: inputs.individuals?.listing,
      isMortal: life !== undefined,
      dies: life?.death,
      inherit: births?.inherit,
      count,
      topSpeed,
      room: {
        isTaken: isBody ? bool(true) : inputs.radius.gt(0),
        isClear: landed?.isClear.and(isUnmoved) ?? isUnmoved,
      },
      look: {
        body,
        model: inputs.model,
        colour,
        tintColour,
        size,
        grounded: isGrounded,
        ...(floor && { onFloors: true }),
        overTerrain: !!context.ground,
        footing: rules.find(({ footing }) => footing)?.footing,
        ...(played && { clips: played.names }),
      },
      bodies: bodiesOf({ ...inputs, ...build }, context),
      watchedBy: [
        watchForShutOut(rules, context),
        watchStarts(rules, placed.position, size.mul(isGrounded ? 0.5 : 0), context),
      ].flatMap((job) => job ?? []),
      traits: {
        ...person.traits,
        ...orders.traits,
        ...nearestObstacle(rules),
        ...floorTraits(floor),
        ...(births?.traits ?? CHILDLESS),
        lastSteering: lastSteering.value,
        maxSpeed,
        minSpeed: leads.lastOwn(minSpeed),
        isLed: leads.wasLed,
        mass,
        isInCrowd: bool(isInCrowd),
        hasArrived: holdsForAny('hasArrived'),
        maySwerve: bool(rules.some((rule) => rule.nearest)),
        isSwerving: holdsForAny('isSwerving'),
        isJostled: holdsForAny('isJostled'),
        claim: claims.reduce((strongest, claim) => claim.y.gt(strongest.y).select(claim, strongest), vec3(0)),
        freedom: vec3(1, +!isGrounded, 1),
        isFlier: bool(!isGrounded),
        isSwimmer: bool(rules.some((rule) => rule.habitat)),
        salt: saltOf(context.key),
        drift: driftOf(rules, context.remember),
        allowsForDrift: bool(rules.some((rule) => rule.allowsForDrift)),
      },
      tint: person.tint,
      style: person.style,
    });
    return { species: context.key };
  },
});
