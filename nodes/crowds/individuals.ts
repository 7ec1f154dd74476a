import { defineNode, float, input, Random, self, vec3, type Float } from '../../src/sdk';
import { greatestJob, ROSTER_INPUT, rosterJob } from '../shared/agents/roster';
import { remainder } from '../shared/maths/whole-numbers';
import { checkRoster } from '../shared/crowds/roster-checks';

/** In standard deviations: nobody is further than this from the mean. */
const FURTHEST = 2.5;
const spreadInput = (help: string): ReturnType<typeof input.float> =>
  input.float(0, { min: 0, max: 0.35, range: [0, 0.35], rate: 'constant', help });

export default defineNode({
  type: 'individuals',
  role: 'individuals',
  title: 'Individuals',
  help: 'Makes the agents of a Species differ: at random, and one by one. Click an agent to give it values of its own, or import a CSV of agents.',
  formula: `size × (1 + sizeSpread × n) and speeds × (1 + speedSpread × n), where n is normal and within ±${FURTHEST}`,
  keywords: ['variety', 'random', 'people', 'crowd', 'roster', 'csv', 'override', 'per agent'],
  presets: {
    Alike: { sizeSpread: 0, speedSpread: 0, colourSpread: 0 },
    Adults: { sizeSpread: 0.06, speedSpread: 0.15, colourSpread: 0.6 },
  },
  inputs: {
    sizeSpread: spreadInput('The standard deviation of size and radius, as a fraction.'),
    speedSpread: spreadInput(
      "The standard deviation of speed, as a fraction. Nobody gets more than the Species' top speed.",
    ),
    colourSpread: input.fraction(0, { rate: 'constant', help: 'How much of a random colour each one wears.' }),
    roster: ROSTER_INPUT,
    starts: input.choice(['usual', 'listed'], {
      help: 'With listed, the roster is a start file: its agents keep their ids, and are all there from the start, exactly where it says.',
    }),
    kinds: input.count(0, [0, 12], {
      max: 64,
      rate: 'constant',
      help: 'Shares the agents out among this many kinds, numbered from 0. Each has a colour, round the wheel from red.',
    }),
  },
  outputs: { individuals: 'individuals', kind: 'float' },
  build({ sizeSpread, speedSpread, colourSpread, roster, starts, kinds }, context) {
    const random = Random.byAgent(context.key);
    const factor = (channel: number, spread: Float): Float =>
      random.fork(channel).normal().clamp(-FURTHEST, FURTHEST).mul(spread).add(1);
    const hasKinds = kinds.ge(1);
    const kind = remainder(self.id, kinds.floor().max(1));
    const turn = hasKinds.select(kind.div(kinds.floor()), random.fork(3).uniform());
    const ownLightness = random.fork(4).uniform();
    const lightness = hasKinds.select(float(0.45).mix(ownLightness, colourSpread), ownLightness);
    const turns = vec3(turn, turn.add(2 / 3), turn.add(1 / 3));
    const wheel = turns.fract().mul(6).sub(3).abs().sub(1).saturate();
    const greatest = context.job(greatestJob, { roster }).row(0);
    return {
      individuals: {
        roster: context.job(rosterJob, { roster }),
        listing: { roster, isStart: starts === 'listed' },
        stature: factor(1, sizeSpread),
        vigour: factor(2, speedSpread),
        most: { stature: sizeSpread.mul(FURTHEST).add(1), size: greatest.x, maxSpeed: greatest.y },
        hue: wheel.mul(0.7).add(lightness.mul(0.3)),
        hueShare: hasKinds.select(1, colourSpread),
        checkFor: (species) => checkRoster(roster, species, context),
      },
      kind,
    };
  },
});
