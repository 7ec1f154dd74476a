import { input, type Bool, type BuiltInputs, type Vec3 } from '../../../src/sdk';
import { solidInput } from '../solids/heeded-solids';
import { weightInput } from '../steering/inputs';

export const PLANNER_INPUTS = {
  goals: input.many('goal', {
    isNeeded: true,
    help: 'Goal, Waypoints or Roaming Goal. Several are dealt to the agents in turn.',
  }),
  obstacles: input.many('obstacle', { help: 'A Terrain brings its trees and buildings.' }),
};

export function radiusInput(metres: number): ReturnType<typeof input.float> {
  return input.amount(metres, 'm', [0, 3], {
    rate: 'constant',
    help: "Half an agent's width. Routes keep this far from obstacles.",
  });
}

export const TRAVEL_INPUTS = {
  speed: input.amount(0, 'm/s', [0, 20], { rate: 'agent', isCapped: true, help: '0 means maxSpeed.' }),
  solid: solidInput(
    'Stops any agent that is pushed into an obstacle, and any walker that is pushed into water too deep for it.',
  ),
  weight: weightInput(4),
};

export const PLANNER_OUTPUTS = {
  force: 'vec3',
  velocity: 'vec3',
  waypoint: 'vec3',
  target: 'vec3',
  arrived: 'bool',
  unreachable: 'bool',
} as const;

export type PlannerInputs = BuiltInputs<typeof PLANNER_INPUTS & typeof TRAVEL_INPUTS>;
export type PlannerOutputs = Record<'force' | 'velocity' | 'waypoint' | 'target', Vec3> &
  Record<'arrived' | 'unreachable', Bool>;
