import { defineNode, input, LIMITS, world, type Float, type InputSpec } from '../../src/sdk';
import { cellAsAgent, forCells } from '../shared/fields/cell-as-agent';
import { FieldGrid } from '../shared/fields/grid';
import { kernelsOf, storable } from '../shared/fields/rule';
import { Field, PLANE } from '../shared/fields/signal';
import { inflow, spreadingJob, wallsJob } from '../shared/fields/spread';
import { onMap } from '../shared/solids/meshes';
import { firstValuesJob, startJob, type FirstValues } from '../shared/fields/start';

/** It may be wired from the field's own value. */
function ofCell(spec: InputSpec<Float>): InputSpec<() => Float> {
  return { ...spec, delayed: true } as InputSpec as InputSpec<() => Float>;
}

export default defineNode({
  type: 'field',
  role: 'field',
  title: 'Field',
  help: 'A grid over the map that holds an amount per square metre, which agents read, add to and take from. What is wired into it is worked out for each cell, as if the cell were an agent, and may come from its own value.',
  formula:
    'd value / dt = spread × ∇² value + change − decay × value + regrowth, up to capacity;  then less what is taken, plus what is added',
  keywords: [
    'pheromone',
    'grass',
    'patches',
    'grid',
    'diffusion',
    'trail',
    'heat map',
    'scent',
    'stigmergy',
    'cells',
    'evaporate',
  ],
  readsGround: true,
  inputs: {
    start: input.float(0, {
      unit: '/m²',
      range: [0, 10],
      help: 'A number, or a wire from Ground, Noise or a Painted Map.',
    }),
    spread: input.amount(0, 'm²/s', [0, 5], {
      rate: 'constant',
      help: 'A spot’s variance along each axis grows by twice this a second.',
    }),
    decay: ofCell(input.amount(0, '/s', [0, 2], { help: 'After t seconds, e^(−decay × t) is left.' })),
    regrowth: ofCell(input.amount(0, '/m²/s', [0, 1], { help: 'Each cell grows by this, until it is at capacity.' })),
    capacity: ofCell(input.amount(1, '/m²', [0, 10], { help: 'Where regrowth stops.' })),
    change: input.delayed('float', { unit: '/m²/s', help: 'A rule of your own: how fast the value changes.' }),
    next: input.delayed('float', {
      unit: '/m²',
      help: 'A rule of your own: what the value becomes on each step, before the rest acts on it.',
    }),
    obstacles: input.many('obstacle', { help: 'It does not spread through these, as they are seen from above.' }),
    resolution: input.count(128, [16, 512], {
      min: 1,
      max: LIMITS.fieldSide,
      rate: 'constant',
      help: 'Cells along the longer side of the map.',
    }),
    colour: input.colour('#ffb020'),
    low: input.float(0, {
      unit: '/m²',
      range: [0, 10],
      rate: 'constant',
      help: 'The value at the low end of its legend.',
    }),
    high: input.float(0, {
      unit: '/m²',
      range: [0, 10],
      rate: 'constant',
      help: 'The value at the high end. Unless it is above low, the legend follows the cells.',
    }),
    shown: input.bool(true, { rate: 'constant', help: 'Whether it is drawn on the ground.' }),
  },
  outputs: { field: 'field', value: 'float' },
  build(inputs, context) {
    const { resolution, spread, obstacles, colour, low, high, shown } = inputs;
    const grid = new FieldGrid(resolution, context);
    const { shape } = grid;
    const standIn = cellAsAgent(grid, context);
    const start = forCells(inputs.start, 'start', standIn, context);
    const values = context.cellJob<{ shape: typeof shape.result }, FirstValues>(
      firstValuesJob,
      { shape },
      [storable(start)],
      standIn,
    );
    const field = new Field(context.key, grid, resolution, values);

    context.afterwards(() => {
      const read = (name: 'decay' | 'regrowth' | 'capacity' | 'change' | 'next'): Float | undefined => {
        const value = inputs[name]();
        return value && forCells(value, name, standIn, context);
      };
      const walls =
        obstacles.length > 0 ? context.job(wallsJob, { shape, obstacles: onMap(obstacles, context) }) : undefined;
      const spreading = context.job(spreadingJob, { shape, spread, timeStep: world.timeStep });
      const rule = {
        next: read('next'),
        change: read('change'),
        inflow: inflow(field, spreading, walls !== undefined),
        decay: read('decay')!,
        regrowth: read('regrowth')!,
        capacity: read('capacity')!,
      };
      const planes = 1 + (walls ? PLANE.walls : field.sums.includes('asked') ? PLANE.share : PLANE.value);
      const hasOwnRule = rule.next !== undefined || rule.change !== undefined;
      context.addField({
        settings: { shape, spreading, look: { colour, low, high, isShown: shown } },
        start: context.job(startJob, { shape, planes, values, walls }),
        values,
        sums: field.sums.length,
        ...kernelsOf(field, planes, rule),
        standIn,
        hasOwnRule,
      });

      const isBarren = rule.regrowth.le(0);
      if (!hasOwnRule && !field.sums.includes('added'))
        context.warn(
          'Nothing fills this field, so it stays at 0. Give it a start or a regrowth, or wire it into Add to Field.',
          { when: start.eq(0).and(isBarren) },
        );
      context.warn('This has no effect while regrowth is 0. It does not limit what agents add.', {
        input: 'capacity',
        when: isBarren.and(rule.capacity.eq(1).not()),
        fix: 'reset',
      });
      context.warn('This is below 0, so it has no effect. To shrink the field, use decay or change.', {
        input: 'regrowth',
        when: rule.regrowth.lt(0),
        fix: 'reset',
      });
      if (walls) context.warn('This has no effect while spread is 0.', { input: 'obstacles', when: spread.eq(0) });
    });
    return { field, value: field.valueIn(grid.here) };
  },
});
