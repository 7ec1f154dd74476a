// The package's entry. Every name here is public, and is kept for good.
export { GraphError, type Problem } from '../document/problems';
export type { GraphDocument, Json, Pair, Triple, World } from '../document/types';
export type { Field, Look, Solid } from '../ir/scene';
export type { AgentEvent } from './events';
export type { FieldValues } from './field';
export type { Flock, FlockSnapshot, Species } from './flock';
export { loadFlock, type FlockOptions } from './load';
export type { NewAgent } from './population';
export type { Playing, Poses } from '../simulation/poses';
export type { AgentModel, ModelClip } from './model';

// The kit that nodes are written with.
export { bool, float, int, vec3, procedure, Random, radians, smoothStep } from '../sdk';
export { defineGroup, defineNode, from, input, player, self, world, sampleGround, samplePosition } from '../sdk';
export {
  countOf,
  DEFAULT_NEIGHBOURS,
  meanOf,
  narrowed,
  neighbourIn,
  neighbourSet,
  neighbourValue,
  reduce,
  sumOf,
} from '../sdk';
export type { Block, Bool, BuildContext, Float, Int, Job, JobDefinition, NodeDefinition, Vec3 } from '../sdk';
