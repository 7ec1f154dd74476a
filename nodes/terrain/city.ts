import { defineNode, input, radians, STAGE, world, type Float, type InputSpec, type Pair } from '../../src/sdk';
import { townJob } from '../shared/city/buildings';
import { planJob, streetLinesJob } from '../shared/city/city-plan';
import { falloffInput, shareInput, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside, paving } from '../shared/terrain/sampling';
import { distanceToStreets } from '../shared/city/street-table';

function metres(value: number, range: Pair, help?: string): InputSpec<Float> {
  return input.amount(value, 'm', range, { rate: 'constant', help });
}

export default defineNode({
  type: 'city',
  role: 'cover',
  title: 'City',
  help: 'Streets, bridges and buildings inside an outline, off water, cliffs and roads. The Terrain offers the buildings as obstacles.',
  formula:
    'streets follow both directions of the sum of the fields; blocks are halved until each parcel is small, and still on a street',
  keywords: ['town', 'village', 'streets', 'buildings', 'houses', 'urban', 'blocks', 'parcels'],
  inputs: {
    streets: input.many('streets', {
      help: 'Grid Streets, Radial Streets and Streets Along. Unwired, a grid along the longest side.',
    }),
    outline: outlineInput([[-28, -26], [27, -28], [28, 25], [2, 29], [-26, 26]]), // prettier-ignore
    blockWidth: metres(22, [12, 100], 'The gap between the streets that follow a field.'),
    blockLength: metres(30, [12, 160], 'The gap between the streets that cross them.'),
    streetWidth: metres(3.5, [1, 12]),
    avenueWidth: metres(5, [1, 24], 'Also of bridges, quays and the road round the town.'),
    avenueEvery: input.count(3, [1, 8], {
      min: 1,
      max: 12,
      rate: 'constant',
      help: 'At 3, every third street is an avenue.',
    }),
    wobble: input.amount(6, '°', [0, 40], {
      max: 90,
      rate: 'constant',
      help: 'How far streets stray from the fields.',
    }),
    parcelArea: input.amount(120, 'm²', [50, 1500], {
      min: 1,
      rate: 'constant',
      help: 'Land larger than this is divided.',
    }),
    minHeight: metres(3.5, [2, 30], 'Of the walls. Buildings are taller towards the middle.'),
    maxHeight: metres(11, [3, 120]),
    parks: shareInput(0.06, 'The share of blocks that are left green.'),
    trees: shareInput(0.5, 'How thickly gardens and parks are planted.'),
    steepest: input.amount(25, '°', [5, 60], { max: 89, rate: 'constant', help: 'Steeper land is not built on.' }),
    longestBridge: metres(80, [0, 200], 'Wider water is not bridged.'),
    variation: { ...VARIATION_INPUT, help: 'Each number builds it differently.' },
    falloff: { ...falloffInput(6), help: 'How far outside it forests thin out.' },
  },
  sizes: {
    outline: { growth: 0.6 },
    blockWidth: { start: 13, growth: 0.25, least: 8 },
    blockLength: { start: 17, growth: 0.25, least: 11 },
    streetWidth: { start: 2.2, growth: 0.2, least: 2 },
    avenueWidth: { start: 3, growth: 0.25, least: 2.4 },
    parcelArea: { start: 40, growth: 0.25, least: 12 },
    minHeight: { start: 3, growth: 0.1, least: 2.5 },
    maxHeight: { start: 6, growth: 0.3, least: 4.5 },
    longestBridge: { growth: 0.3 },
    falloff: { growth: 0.6 },
  },
  furnishes: true,
  outputs: { feature: 'feature', region: 'region' },
  build({ streets, variation, wobble, falloff, minHeight, maxHeight, steepest: degrees, ...settings }, context) {
    const { outline } = settings;
    const steepest = radians(degrees);
    const traced = context.job(streetLinesJob, {
      ...settings,
      fields: streets,
      seed: variation,
      wobble: radians(wobble),
      size: world.size,
    });
    const weight = fadeOutside(distanceToOutline(outline, context, falloff), falloff);
    return {
      feature: {
        stage: STAGE.settlements,
        fit(beneath) {
          const plan = context.job(planJob, { traced, beneath, steepest });
          return {
            key: context.key,
            weight,
            clearing: weight,
            road: paving(distanceToStreets(plan)),
            bridges: () => plan,
            furnish(field) {
              const town = context.job(townJob, { plan, beneath, field, minHeight, maxHeight, steepest });
              context.show({ kind: 'town', town });
              context.show({ kind: 'trees', trees: town, species: 'oak', model: { name: '', data: '' } });
              return town;
            },
          };
        },
      },
      region: { outline },
    };
  },
});
