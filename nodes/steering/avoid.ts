import { defineNode, float, input, ownGround, procedure, sampleGround, self, vec3 } from '../../src/sdk';
import type { Float, Ground, Rows, Vec3 } from '../../src/sdk';
import { coverMeasure } from '../shared/terrain/cover-distance';
import { weightInput } from '../shared/steering/inputs';
import { rightOf, sidewaysTo } from '../shared/agents/pose';
import { offShore, stopAtShore } from '../shared/terrain/shore';
import { forEachSolidNear, indexSolids } from '../shared/solids/solid-index';
import { FAR, type SurfaceDistance } from '../shared/solids/kernel-solid';
import { heed, solidInput } from '../shared/solids/heeded-solids';
import { meshesAmong, type Meshes } from '../shared/solids/meshes';

const TRACE_STEPS = 8;
const LEAST_REACH = 2;

export default defineNode({
  type: 'avoid',
  role: 'avoider',
  title: 'Avoid',
  help: 'Looks ahead and steers round the first obstacle in the way. Fliers also keep clear of the ground.',
  formula: 'weight × maxSpeed × urgency × sideways, where urgency rises to 1 as the obstacle nears',
  keywords: ['obstacle', 'dodge', 'collision', 'wall', 'ground', 'clearance', 'reflect', 'bounce'],
  readsGround: true,
  inputs: {
    obstacles: input.many('obstacle', {
      help: 'Any kind. A Terrain brings its trees and buildings.',
    }),
    lookAhead: input.amount(10, 'm', [0, 40], { rate: 'constant' }),
    margin: input.amount(1.5, 'm', [0, 10], { rate: 'constant', help: 'The gap to leave round obstacles.' }),
    clearance: input.amount(5, 'm', [0, 30], {
      rate: 'agent',
      whenIdle: 'It counts only over a Terrain.',
      help: 'The height to keep above the terrain. At 0 it may land.',
    }),
    method: input.choice(['swerve', 'reflect'], {
      help: "Reflect steers for the velocity mirrored at the point where the agent's bounding sphere would touch.",
    }),
    solid: solidInput('Stops at the surface any agent that fails to turn in time, unless the weight is 0.'),
    weight: weightInput(6, 20),
    water: input.choice(['ignore', 'avoid'], {
      starter: 'avoid',
      help: "Whether the terrain's water is an obstacle to those that keep to the ground.",
    }),
  },
  outputs: { force: 'vec3' },
  build({ obstacles, lookAhead, margin, clearance, method, solid, weight, water }, context) {
    if (obstacles.length === 0 && !context.ground)
      context.warn('There is nothing to avoid. Wire an obstacle in here.', { input: 'obstacles', fix: 'wire' });
    let steer = vec3(0);
    if (obstacles.length > 0) {
      const reach = lookAhead.add(margin).max(LEAST_REACH);
      const index = indexSolids(obstacles, reach, context);
      const around = aroundSolids(index, meshesAmong(obstacles), lookAhead, margin, method === 'reflect');
      const isInRange = around.distance.lt(reach);
      const room = isInRange.select(around.distance.sub(margin), FAR);
      steer = around.steer;
      context.impose({
        nearest: { normal: around.normal, room, depth: around.depth, distance: around.distance },
        isSwerving: steer.length().gt(0),
      });
      heed(obstacles, solid.and(weight.gt(0)), context);
    }
    if (context.ground) steer = steer.add(offGround(context.ground, lookAhead, clearance).mul(self.freedom.y));
    if (context.ground && water === 'avoid') {
      const shore = coverMeasure(context.ground, 'water', context);
      const { field } = context.ground;
      const isWalker = self.freedom.y.eq(0);
      steer = steer.add(isWalker.select(offShore(shore, lookAhead, margin), vec3(0)));
      context.impose({
        block: (from, to, matters) =>
          stopAtShore(shore, field, from, to, matters.and(isWalker).and(solid).and(weight.gt(0))),
      });
    }
    return { force: steer.mul(weight).mul(self.maxSpeed) };
  },
});

/** How to steer, and the nearest surface. */
function aroundSolids(
  index: Rows,
  meshes: Meshes | undefined,
  lookAhead: Float,
  margin: Float,
  reflects: boolean,
): { steer: Vec3; depth: Float } & SurfaceDistance {
  const { position, heading } = self;
  const gap = margin.max(0.01);
  const contact = reflects ? self.size.mul(0.5) : gap.mul(0.5);
  const outlook = meshes?.outlook(lookAhead, gap, contact);
  return procedure((block) => {
    const urgency = block.variable(outlook?.urgency ?? float(0));
    const swerve = block.variable(outlook?.swerve ?? vec3(0));
    const push = block.variable(outlook?.push ?? vec3(0));
    const least = block.variable(outlook?.nearest.distance ?? float(FAR));
    const outwards = block.variable(outlook?.nearest.normal ?? vec3(0));
    // A mesh may be as thin as a sheet.
    const depth = block.variable(outlook?.nearest.distance.add(self.size) ?? float(0));
    forEachSolidNear(block, index, position, (solid, { surfaceFrom, centre, thicknessAlong }) => {
      const here = surfaceFrom(position);
      solid.when(here.distance.lt(solid.get(least)), (nearest) => {
        nearest.set(least, here.distance);
        nearest.set(outwards, here.normal);
        nearest.set(depth, position.sub(centre).dot(here.normal).add(thicknessAlong(here.normal)));
      });
      solid.when(here.distance.lt(lookAhead.add(gap)), (near) => {
        // Inside the margin it is pushed out, and braked by as much as it still closes in.
        const intrusion = float(1).sub(here.distance.div(gap)).clamp(0, 2);
        const closing = self.velocity.dot(here.normal).neg().div(self.maxSpeed).max(0);
        near.set(push, near.get(push).add(here.normal.mul(intrusion.mul(intrusion.add(closing.mul(3))))));

        // Each stride is as long as the free space around it, so the trace cannot jump a thin wall.
        const travelled = near.variable(float(0));
        const free = near.variable(here.distance);
        const normal = near.variable(here.normal);
        near.repeat(TRACE_STEPS, TRACE_STEPS, (trace) => {
          trace.breakIf(trace.get(normal).dot(heading).ge(0));
          const along = trace.get(travelled).add(trace.get(free).sub(contact).max(0)).min(lookAhead);
          const ahead = surfaceFrom(position.add(heading.mul(along)));
          trace.breakIf(ahead.distance.gt(trace.get(free)));
          trace.set(travelled, along);
          trace.set(free, ahead.distance);
          trace.set(normal, ahead.normal);
        });
        const nearness = float(1).sub(near.get(travelled).div(lookAhead.add(gap)));
        const danger = float(1)
          .sub(near.get(free).sub(contact).div(gap.mul(0.5)))
          .saturate();
        const threat = here.normal.dot(heading).lt(0).select(nearness.mul(danger), 0);
        near.when(threat.gt(near.get(urgency)), (worst) => {
          worst.set(urgency, threat);
          worst.set(swerve, worst.get(normal));
        });
      });
    });
    const away = block.get(swerve);
    // Climbing along an upright face gets no one past it, so there the turn is level.
    const right = rightOf(self.facing);
    const level = away.dot(right).lt(-0.01).select(right.neg(), right);
    const aside = away.y.eq(0).select(level, sidewaysTo(away));
    // A mirror turns a head-on agent straight back, which one with a least speed cannot do without a nudge aside.
    const mirrored = away.add(aside.mul(0.1)).mul(away.dot(heading).min(0).mul(-2));
    const steer = (reflects ? mirrored : aside).mul(block.get(urgency)).add(block.get(push));
    return { steer, distance: block.get(least), normal: block.get(outwards), depth: block.get(depth) };
  });
}

function offGround(ground: Ground, lookAhead: Float, clearance: Float): Vec3 {
  const field = ownGround(ground);
  const here = sampleGround(field, self.position);
  // For a swimmer the ground is the bed, and there may be little room above it.
  const isSubmerged = here.water.gt(0).and(self.position.y.lt(here.surface));
  const room = isSubmerged.select(clearance.min(here.water.mul(0.4)), clearance).max(0.01);
  // With no clearance it may land, so it minds only the ground that a second of level flight would run it into.
  const mayLand = clearance.le(0);
  const coming = self.velocity.flat().limit(lookAhead);
  return [0, 0.5, 1].reduce((steer, fraction) => {
    const probe = self.position.add(mayLand.select(coming.mul(fraction), self.heading.mul(lookAhead.mul(fraction))));
    const below = sampleGround(field, probe);
    const shortfall = float(1)
      .sub(probe.y.sub(isSubmerged.select(below.height, below.surface)).div(room))
      .saturate();
    return steer.add(below.normal.add(vec3(0, 1, 0)).mul(shortfall.mul(0.25 - 0.15 * fraction)));
  }, vec3(0));
}
