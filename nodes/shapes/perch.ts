import { bool, defineNode, input, type Easing, type Key } from '../../src/sdk';
import { KEYED } from '../shared/maths/keyed';
import { PLACING_CODE } from '../shared/shapes/code';
import { leadTo } from '../shared/shapes/lead';
import { ownPlace, PLACE_INPUTS } from '../shared/shapes/own-place';
import { passesThrough, ROOSTS } from '../shared/shapes/roosts';
import { footingOf } from '../shared/shapes/takers';

const UNHEEDED =
  'These agents pass through what they perch on. Wire that into an Avoid too, and Avoid into their steering.';

const RESTLESS =
  'Its keys never stay at 1, so nobody comes to rest. Set their easing to Hold, or give two keys in a row a value of 1.';

interface Keying {
  readonly keys: readonly Key[];
  readonly easing: Easing;
  readonly loop: boolean;
}

function staysAtOne({ keys, easing, loop }: Keying): boolean {
  const isFull = (key: Key | undefined): boolean => Number(key?.[1]) >= 1;
  if ((!loop || keys.length === 1) && (isFull(keys.at(-1)) || (isFull(keys[0]) && keys[0]![0] > 0))) return true;
  return keys.slice(0, -1).some((key, at) => {
    const isHeld = (key[2] ?? easing) === 'hold';
    return (isFull(key) && (isHeld || isFull(keys[at + 1]))) || Number(key[1]) > 1;
  });
}

export default defineNode({
  type: 'perch',
  title: 'Perch',
  help: 'Gives each agent a place on a shape, lands it there from above and lets it rest. At an amount of 0 it takes off again. It goes round whatever the species avoids.',
  formula: 'v = (place − p) / time left, with places chosen for the least Σ |place − p|²',
  keywords: ['land', 'roost', 'sit', 'rest', 'roof', 'settle', 'take off', 'shape'],
  readsGround: true,
  fetches: [PLACING_CODE],
  inputs: {
    ...PLACE_INPUTS,
    on: input.choice(['tops', 'any face'], {
      help: 'Tops are the upward faces of a surface. Insects and bats can take walls and undersides too.',
    }),
  },
  outputs: { motion: 'motion', arrived: 'bool', position: 'vec3', velocity: 'vec3' },
  build(inputs, context) {
    const manner = { ...inputs, lands: true, hovers: bool(false) };
    const isRoost = inputs.on === 'tops';
    const { motion: lead, arrived, position, velocity } = leadTo(ownPlace(inputs, context, isRoost), manner, context);
    const motion = { ...lead, footing: footingOf(context) };
    if (isRoost) ROOSTS.set(motion, inputs.shapes);
    const keyed = KEYED.get(inputs.amount);
    if (keyed) context.check<Keying>(keyed, 'amount', (now) => (staysAtOne(now) ? undefined : RESTLESS));
    context.afterwards(() => {
      const perching = context.speciesAmong().filter(({ wired }) => wired?.motion.includes(motion));
      if (perching.some((species) => passesThrough(species, inputs.shapes))) context.warn(UNHEEDED);
    });
    return { motion, arrived, position, velocity };
  },
});
