import { defineNode, float, input, procedure, Random, self, vec3 } from '../../src/sdk';
import type { Deferred, Job, JobDefinition } from '../../src/sdk';
import { LAUNCH_INPUTS, launchVelocity } from '../shared/agents/launch';
import { anywhereIn } from '../shared/agents/placement';
import { quotient, remainder } from '../shared/maths/whole-numbers';
import { PLACING_CODE, placesDemand, type ShapeSource } from '../shared/shapes/code';
import { roostsOn } from '../shared/shapes/roosts';
import type { StartInput } from '../shared/shapes/start-places';
import { coloured, colourOf, INDIVIDUALS_INPUT, limitsOf, standingAt, tagOf, takerOf } from '../shared/shapes/takers';

const MOST_SPECIES = 4096;

const startJob: JobDefinition<StartInput> = {
  name: 'start places',
  demand: ({ shape, takers }) =>
    placesDemand(
      [shape],
      takers.reduce((sum, { count, regions }) => sum + count / regions, 0),
    ),
  run: (given) => PLACING_CODE.code.startPlaces(given),
};

export default defineNode({
  type: 'spawn-shape',
  title: 'Spawn on Shape',
  help: 'Starts each agent on a point of its own, evenly over a surface, a volume, a text or a picture.',
  keywords: ['start', 'emit', 'scatter', 'mesh', 'roof', 'text', 'picture'],
  readsGround: true,
  fetches: [PLACING_CODE],
  inputs: {
    shape: input.optional('shape', { isNeeded: true }),
    ...LAUNCH_INPUTS,
    speed: { ...LAUNCH_INPUTS.speed, default: 0 },
    individuals: INDIVIDUALS_INPUT,
  },
  outputs: { spawn: 'spawn', individuals: 'individuals' },
  build(inputs, context) {
    // Even at rest it faces the way that it would set off.
    const velocity = launchVelocity({ ...inputs, speed: inputs.speed.max(1e-3) }, context.key);
    const anywhere = anywhereIn(Random.byPlacing(context.key));
    if (!inputs.shape)
      return {
        spawn: { position: anywhere, velocity },
        individuals: coloured(inputs.individuals, vec3(0), float(0), context),
      };

    const takers: Deferred<StartInput['takers'][number]>[] = [];
    const table = context.job(startJob, { shape: inputs.shape as Job<ShapeSource>, takers, limits: limitsOf(context) });
    const { page } = procedure((block) => {
      const found = block.variable(vec3(0));
      block.repeat(table.row(0).x.toInt(), MOST_SPECIES, (each, index) => {
        const { x, y, z, w } = table.row(index.add(1));
        each.when(x.eq(tagOf(self.salt)), (own) => own.set(found, vec3(y, z, w)));
      });
      return { page: block.get(found) };
    });
    const { x: first, y: share, z: regions } = page;
    const row = first.toInt().add(remainder(quotient(self.id, regions), share).toInt().mul(2));
    const { xyz: point, w: colour } = table.row(row);
    const isGiven = share.gt(0);
    // The Species would take a flier that starts within its length of the terrain for buried, and move it.
    const position = isGiven.select(standingAt(point, table.row(row.add(1)).xyz, 1, context), anywhere);
    const spawn = { position, velocity };

    context.afterwards(() => {
      for (const species of context.speciesAmong()) {
        const wired = species.wired?.spawn ?? [];
        const turn = wired.indexOf(spawn);
        const isOnce = turn === wired.lastIndexOf(spawn);
        if (turn >= 0)
          takers.push({
            ...takerOf(species),
            regions: isOnce ? wired.length : 1,
            turn: isOnce ? turn : 0,
            roosts: roostsOn(species, inputs.shape!),
          });
      }
    });
    const wears = isGiven.and(colour.ge(0)).toFloat();
    return { spawn, individuals: coloured(inputs.individuals, colourOf(colour), wears, context) };
  },
});
