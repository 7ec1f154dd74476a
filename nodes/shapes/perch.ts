import { bool, defineNode } from '../../src/sdk';
import { PLACING_CODE } from '../shared/shapes/code';
import { leadTo } from '../shared/shapes/lead';
import { ownPlace, PLACE_INPUTS } from '../shared/shapes/own-place';
import { footingOf } from '../shared/shapes/takers';

export default defineNode({
  type: 'perch',
  title: 'Perch',
  help: 'Gives each agent a place on a shape, lands it there from above and lets it rest. At an amount of 0 it takes off again. It goes round whatever the species avoids.',
  formula: 'v = (place − p) / time left, with places chosen for the least Σ |place − p|²',
  keywords: ['land', 'roost', 'sit', 'rest', 'roof', 'settle', 'take off', 'shape'],
  readsGround: true,
  fetches: [PLACING_CODE],
  inputs: PLACE_INPUTS,
  outputs: { motion: 'motion', arrived: 'bool', position: 'vec3', velocity: 'vec3' },
  build(inputs, context) {
    const manner = { ...inputs, lands: true, hovers: bool(false) };
    const { motion, arrived, position, velocity } = leadTo(ownPlace(inputs, context), manner, context);
    return { motion: { ...motion, footing: footingOf(context) }, arrived, position, velocity };
  },
});
