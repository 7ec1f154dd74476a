// The package's entry. Every name here is public, and is kept for good.
export { GraphError, type Problem } from '../document/problems';
export type { GraphDocument, Json, Pair, Triple, World } from '../document/types';
export type { Field, Look, Solid } from '../ir/scene';
export type { AgentEvent } from './events';
export type { FieldValues } from './field';
export type { Flock, LoadOptions, SaveOptions, Species } from './flock';
export type { FlockSave } from './saves/format';
export type { FlockSnapshot } from './saves/snapshot';
export { loadFlock, type FlockOptions } from './load';
export type { RayHit, RayOptions } from './agent-map';
export type { AgentValue, NewAgent, ValueInfo } from './agent-values';
export type { AgentState } from './herd';
export type { FlockAgents } from './sight';
export type { Playing, Poses } from '../simulation/poses';
export type { GraphMesh } from './meshes';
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
export type { Player } from './players';
