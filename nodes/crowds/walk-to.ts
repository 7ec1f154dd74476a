import { defineNode, world } from '../../src/sdk';
import { journeyOf, WALKING_INPUTS, walkingAt } from '../shared/crowds/walking';

/** It slows down over about this many seconds before the goal. */
const SETTLING = 0.5;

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
    const { offset, speed, arrived } = journeyOf(inputs, context);
    return { velocity: walkingAt(offset.div(world.timeStep.max(SETTLING)).limit(speed), speed), arrived };
  },
});
