import { defineNode, float, input, vec3, world } from '../../src/sdk';
import { PLACING_CODE } from '../shared/shapes/code';
import { leadTo } from '../shared/shapes/lead';
import { ownPlace, PLACE_INPUTS } from '../shared/shapes/own-place';
import { coloured, colourOf, INDIVIDUALS_INPUT } from '../shared/shapes/takers';

/** A colour has mostly faded after so many seconds. */
const FADING_SECONDS = 0.6;

export default defineNode({
  type: 'form',
  title: 'Form',
  help: 'Gives each agent a place in a shape, leads it there and holds it. Places are shared out so that paths do not cross. With several shapes, the flock goes from one to the next.',
  formula: 'v = (place − p) / time left, with places chosen for the least Σ |place − p|²',
  keywords: ['morph', 'formation', 'drone show', 'spell', 'word', 'logo', 'assemble', 'shape'],
  readsGround: true,
  fetches: [PLACING_CODE],
  inputs: {
    ...PLACE_INPUTS,
    hover: input.bool(true, {
      rate: 'agent',
      help: 'Fliers hold their places as if in a light headwind, so their wings keep beating. Off, their velocity is zero.',
    }),
    individuals: INDIVIDUALS_INPUT,
  },
  outputs: { motion: 'motion', arrived: 'bool', position: 'vec3', velocity: 'vec3', individuals: 'individuals' },
  build(inputs, context) {
    const place = ownPlace(inputs, context);
    const { progress, ...led } = leadTo(place, { ...inputs, lands: false, hovers: inputs.hover }, context);
    const rate = world.timeStep.div(FADING_SECONDS).min(1);
    const wears = place.isGiven.and(place.colour.ge(0));
    const hue = context.remember('hue', vec3(0));
    const share = context.remember('hue share', float(0));
    // It keeps the colour of its last place until it is well on its way to the next.
    const fading = wears.select(rate.mul(progress), rate);
    share.keep(share.value.mix(wears.toFloat(), fading));
    hue.keep(wears.select(hue.value.mix(colourOf(place.colour), share.value.gt(0.01).select(fading, 1)), hue.value));
    return { ...led, individuals: coloured(inputs.individuals, hue.value, share.value, context) };
  },
});
