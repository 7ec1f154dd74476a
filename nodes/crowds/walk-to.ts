import { defineNode } from '../../src/sdk';
import { journeyOf, SETTLING, WALKING_INPUTS, walkingTo } from '../shared/crowds/walking';

export default defineNode({
  type: 'walk-to',
  role: 'navigator',
  title: 'Walk To',
  help: 'The velocity that walks straight to a goal and stops there, for ORCA or Match Velocity. It reports "arrived".',
  formula: `(goal − p) / ${SETTLING} s, cut to speed`,
  keywords: ['preferred velocity', 'crowd', 'pedestrian', 'destination', 'go to'],
  inputs: WALKING_INPUTS,
  outputs: { velocity: 'vec3', arrived: 'bool' },
  build(inputs, context) {
    const journey = journeyOf(inputs, context);
    return { velocity: walkingTo(journey), arrived: journey.arrived };
  },
});
