// Everything that a node is written with.
export type { Pair, Triple } from '../document/types';
export { LIMITS } from '../document/limits';
export { STATUS } from '../ir/plan';
export { procedure, type Block, type Variable } from '../ir/procedure';
export * from '../ir/scene';
export type { NeighbourSet } from '../ir/sources';
export { bool, float, int, vec3, Value } from '../ir/value';
export type { Bool, Float, Int, Numeric, Vec3 } from '../ir/value';
export * from './neighbours';
export * from './node';
export * from './ports';
export * from './random';
export * from './resources';
export * from './signals';
export * from './world';
export * from './terrain';
export * from './routes';
export * from './streets';
