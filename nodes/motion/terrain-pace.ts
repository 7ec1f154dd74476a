import { defineNode, float, input, ownGround, sampleGround, self, type Float, type InputSpec } from '../../src/sdk';

/** Tobler's hiking function: speed ∝ exp(−STEEPNESS × |gradient + EASIEST|). */
const STEEPNESS = 3.5;
const EASIEST = 0.05;
/** Even a cliff leaves this share of the speed, so that no one is held still. */
const SLOWEST = 0.05;

function shareInput(value: number, most: number, help: string): InputSpec<Float> {
  return input.float(value, { min: 0, range: [0, most], rate: 'agent', help });
}

export default defineNode({
  type: 'terrain-pace',
  title: 'Terrain Pace',
  help: "Slows walkers on slopes, by Tobler's hiking function, and in woods and water. It scales both speed limits.",
  formula:
    'pace = exp(−3.5 × slope × (|gradient ahead + 0.05| − 0.05)) × forest × water × offRoad, each where it applies, and at most 1',
  keywords: ['slow', 'uphill', 'hiking', 'tobler', 'woods', 'wade', 'speed', 'effort'],
  readsGround: true,
  inputs: {
    slope: shareInput(1, 2, '1 is a person on foot, and 0 ignores slopes.'),
    forest: shareInput(0.6, 1, 'The share of its speed that it keeps in thick forest.'),
    water: shareInput(0.3, 1, 'The share that it keeps in water half a body deep.'),
    offRoad: shareInput(1, 1, 'The share that it keeps anywhere but on a road.'),
  },
  outputs: { motion: 'motion', pace: 'float' },
  build({ slope, forest, water, offRoad }, context) {
    const { ground } = context;
    if (!ground) context.warn('With no Terrain all ground is the same, so this does nothing.');
    if (!ground) return { motion: {}, pace: float(1) };
    const below = sampleGround(ownGround(ground), self.position);
    const way = self.speed.gt(1e-6).select(self.velocity.flat().unit(), self.facing);
    const gradient = below.normal.dot(way).neg().div(below.normal.y);
    const effort = gradient.add(EASIEST).abs().sub(EASIEST).mul(slope).mul(-STEEPNESS).min(0);
    const inForest = float(1).mix(forest, below.forest);
    const inWater = float(1).mix(water, below.water.div(self.size.mul(0.5)).saturate());
    const byRoad = offRoad.mix(1, below.road);
    const pace = effort.exp().max(SLOWEST).mul(inForest).mul(inWater).mul(byRoad).min(1);
    return { motion: { pace }, pace };
  },
});
