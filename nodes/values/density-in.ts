import { areaOf, crossingAlong, segmentsOf } from '../../src/geometry/segments';
import { defineNode, float, input, NO_READING, self, totalOf } from '../../src/sdk';
import type { JobDefinition, Pair } from '../../src/sdk';
import { nearestOnOutline, outlineInput } from '../shared/maths/outline-distance';
import { EVERYBODY_INPUTS, orEverybody } from '../shared/neighbours/totals';

const areaJob: JobDefinition<{ outline: readonly Pair[] }> = {
  name: 'area',
  run({ outline }) {
    const area = Math.abs(areaOf(outline));
    const table = Float32Array.of(area, 0, 0, 0);
    if (crossesItself(outline))
      return { table, warning: 'This outline crosses itself, so its area is wrong. Move its corners apart.' };
    return { table, warning: area > 0 ? undefined : 'This outline has no area, so the density reads 0.' };
  },
};

function crossesItself(outline: readonly Pair[]): boolean {
  const sides = segmentsOf(outline, true);
  return sides.some((side, at) =>
    sides.slice(at + 2, at === 0 ? -1 : undefined).some((other) => crossingAlong(side, other) !== undefined),
  );
}

export default defineNode({
  type: 'density-in',
  role: 'reporter',
  title: 'Density In',
  help: 'Counts the agents inside an outline which you draw. Measures and sweeps get their number a square metre, and their mean speed. Its outputs need not be wired.',
  formula: 'density = agents inside / area',
  keywords: ['measure', 'crowding', 'region', 'area', 'occupancy', 'fundamental diagram', 'people a square metre'],
  charts: {
    '': { unit: '/m²', help: 'How many are inside the outline, for each square metre.' },
    ' speed': { unit: 'm/s', help: 'The mean speed of those inside the outline.' },
  },
  inputs: {
    outline: outlineInput([[-4, -4], [4, -4], [4, 4], [-4, 4]]), // prettier-ignore
    region: input.optional('region', { help: 'Takes the place of the outline.' }),
    name: input.text('density', { help: 'The title of its chart, and its column in a table.' }),
    ...EVERYBODY_INPUTS,
  },
  outputs: { density: 'float', count: 'float', speed: 'float' },
  build({ outline, region, name, species, where }, context) {
    if (!region) context.show({ kind: 'outline', outline, measures: true });
    const area = region ?? { outline };
    const isCounted = nearestOnOutline(area, self.position, context).distance.lt(0).and(where);
    const count = totalOf('sum', orEverybody(species), float(1), isCounted);
    const speed = totalOf('sum', orEverybody(species), self.speed, isCounted).div(count);
    const density = count.div(context.job(areaJob, { outline: area.outline }).row(0).x);
    const title = name.trim() || 'density';
    context.expose(title, density, orEverybody(species), 'shared');
    context.expose(`${title} speed`, count.gt(0).select(speed, NO_READING), orEverybody(species), 'shared');
    return { density, count, speed };
  },
});
