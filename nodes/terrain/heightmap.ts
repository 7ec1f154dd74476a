import { defineNode, float, input, smoothStep, type Float } from '../../src/sdk';
import { falloffInput, shareInput } from '../shared/terrain/feature-inputs';
import { heightsJob, pieceJob, frameJob, sampleLevels } from '../shared/terrain/heightmap';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside, FAR, onlyWhere } from '../shared/terrain/sampling';

export default defineNode({
  type: 'heightmap',
  title: 'Heightmap',
  help: 'An imported map, or a piece of it, stretched over an outline. With taper, it is a mountain cut from real land.',
  formula: 'base + height × (map − lowest) / (highest − lowest) × taper',
  keywords: ['import', 'dem', 'elevation', 'png', 'geotiff', 'raw', 'real', 'stamp', 'mountain'],
  inputs: {
    file: input.file('heightmap'),
    outline: outlineInput([
      [-30, -30],
      [30, -30],
      [30, 30],
      [-30, 30],
    ]),
    height: input.float(12, {
      unit: 'm',
      range: [0, 100],
      rate: 'sample',
      help: 'From the lowest point of the piece to its highest.',
    }),
    base: input.float(0, { unit: 'm', range: [-20, 50], rate: 'sample', help: 'Where its lowest point lies.' }),
    taper: input.fraction(0, {
      rate: 'sample',
      help: 'Sinks it to its base at the outline, over this share of the way to its middle.',
    }),
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    left: shareInput(
      0,
      'Where the piece starts, as a share of the map’s columns. Swap it with right to mirror the map.',
    ),
    right: shareInput(1, 'Where the piece ends, as a share of the map’s columns.'),
    top: shareInput(0, 'Where the piece starts, as a share of the map’s rows. The first row lies at the lowest z.'),
    bottom: shareInput(1, 'Where the piece ends, as a share of the map’s rows.'),
    falloff: falloffInput(8),
    mix: input.choice(['add', 'blend', 'replace']),
  },
  sizes: { height: 'up', falloff: 'across' },
  outputs: { feature: 'feature', region: 'region' },
  build({ file, outline, height, base, taper, turn, left, right, top, bottom, falloff, mix }, context) {
    const map = context.job(heightsJob, { file });
    const piece = context.job(pieceJob, { map, left, right, top, bottom });
    const frame = context.job(frameJob, { outline, turn, piece });
    const distance = distanceToOutline(outline, context, falloff);
    const { part } = onlyWhere(distance.lt(FAR), { part: 0 }, (point): { part: Float } => ({
      part: sampleLevels(map, frame, point),
    }));
    const margin = taper.mul(frame.row(2).w);
    const sunk = margin.gt(0).select(smoothStep(0, margin, distance.neg()), float(1));
    return {
      feature: {
        key: context.key,
        weight: fadeOutside(distance, falloff),
        shape: { mix, height: base.add(height.mul(part).mul(sunk)) },
      },
      region: { outline },
    };
  },
});
