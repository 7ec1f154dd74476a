import type { Key } from '../document/keyframes';
import type { Json, Pair, Triple } from '../document/types';
import type { Bool, Float, NeighbourSet, Numeric, Vec3 } from '../ir/value';
import type { ClipRule } from './clip-rules';
import type { FieldSignal } from './fields';
import type { Job, Literal } from './resources';
import type { Individuals, Life, MotionRule, Mover, Obstacle, Path, Spawn, Transition } from './signals';
import type { Goal, Zone } from './routes';
import type { StreetField } from './streets';
import type { Feature, Ground, Region } from './terrain';

/** What a wire of each type carries. A `number` is a float or a vector, whichever it is given. */
export interface Signals {
  float: Float;
  vec3: Vec3;
  number: Numeric;
  bool: Bool;
  neighbours: NeighbourSet;
  /** The key of a Species node. These wires only name a species, so they may run in a circle. */
  species: string;
  spawn: Spawn;
  obstacle: Obstacle;
  path: Path;
  feature: Feature;
  terrain: Ground;
  region: Region;
  streets: StreetField;
  goal: Goal;
  zone: Zone;
  mover: Mover;
  motion: MotionRule;
  life: Life;
  individuals: Individuals;
  transition: Transition;
  clips: ClipRule;
  field: FieldSignal;
  /** Something to spread points over. Only nodes/shared/shapes reads its result. */
  shape: Job;
  any: unknown;
}
export type WireType = keyof Signals;
/** Inputs that are typed in and cannot be wired. */
export type FieldType =
  | 'choice'
  | 'text'
  | 'colour'
  | 'points'
  | 'outline'
  | 'curve'
  | 'keys'
  | 'vectorKeys'
  | 'table'
  | 'file'
  | 'records';

export type NumberRows = readonly (readonly number[])[];

/** A file that travels inside the graph. With no `data`, none has been chosen. */
export type EmbeddedFile = { readonly name: string; /** Base64. */ readonly data: string };

export const WIRE_TYPE_NAMES: Readonly<Record<WireType, string>> = {
  float: 'a number',
  vec3: 'a vector',
  number: 'a number or a vector',
  bool: 'a yes or no',
  neighbours: 'a set of neighbours',
  species: 'a species',
  spawn: 'a spawn region',
  obstacle: 'an obstacle',
  path: 'a path',
  feature: 'a terrain feature',
  terrain: 'a terrain',
  region: 'a region of the map',
  streets: 'a field of street directions',
  goal: 'a goal',
  zone: 'a zone of cost',
  mover: 'something that moves',
  motion: 'a rule of motion',
  life: 'a rule of birth and death',
  individuals: 'a set of individuals',
  transition: 'a change of mode',
  clips: 'a choice of clips',
  field: 'a field',
  shape: 'a shape',
  any: 'anything',
};

export function isWireType(type: string): type is WireType {
  return Object.hasOwn(WIRE_TYPE_NAMES, type);
}

export function canConnect(from: WireType, to: WireType): boolean {
  if (from === to || from === 'any' || to === 'any') return true;
  if (to === 'number') return from === 'float' || from === 'vec3' || from === 'bool';
  if (from === 'number') return to === 'float' || to === 'vec3';
  return (from === 'bool' && to === 'float') || (from === 'terrain' && to === 'obstacle');
}

export interface InputOptions {
  /** Shown as it is, in place of the words that are made from the input's name. */
  readonly label?: string;
  /** Names a field that a feature of the editor brings, to be used in place of the usual one. */
  readonly editor?: string;
  /** A text that names one clip of the species that its node feeds, or lists several. The inspector offers them. */
  readonly names?: 'clip' | 'clips';
  readonly help?: string;
  readonly unit?: string;
  /** The unit of a value that shows none, by which it is scaled to a body of another size or speed. */
  readonly scalesAs?: string;
  /** Values outside these are errors. */
  readonly min?: number;
  readonly max?: number;
  /** What a slider covers. */
  readonly range?: Pair;
  readonly integer?: boolean;
  /** The most that a wired value may vary by. Any rate, if left out. */
  readonly rate?: 'constant' | 'agent' | 'sample';
  /** What the editor writes into a new node, where the format's default is a poor start. */
  readonly starter?: Json;
  /** Marks a place in the world, which can be dragged in the viewport. */
  readonly isPlace?: boolean;
  /** The node does nothing until this is wired, and gets a warning that says so. */
  readonly isNeeded?: boolean;
  /** A sentence that tells why, for when the compiler finds that this input has no effect. */
  readonly whenIdle?: string;
  /** It gets that warning even at its default, since the node is pointless without it. */
  readonly isEssential?: boolean;
  /** A speed or a velocity that is asked of the agent, and gets a warning if it is above the species' top speed. */
  readonly isCapped?: boolean;
  /** It is worked out for agents that are not yet alive, and gets a warning if it depends on the living. */
  readonly isReadBeforeBirth?: boolean;
  /** Names an input of species. If that is wired, this one feeds those species, and not the ones that its node feeds. */
  readonly isWorkedOutBy?: string;
  /** Of a list of species: unwired, it means every species, and not the agent's own. */
  readonly isEverybody?: boolean;
  /** Points that agents are to reach, which get a warning if they lie outside a world that has edges. */
  readonly isVisited?: boolean;
  /** A yes or no that is wired to a `number` arrives as it is, and not as 1 or 0. */
  readonly keepsBool?: boolean;
  /** Its part that points up or down means nothing on the ground, so with no other part it gets a warning there. */
  readonly isForFliers?: boolean;
  /** A distance to neighbours, which gets a warning above the radius that this other input gives, itself or as a set. */
  readonly seenWithin?: string;
  /** Only the editor reads it, so it is never idle. */
  readonly isForEditor?: boolean;
  /** Sorts values into the few classes that need different code. Only a change of class compiles. */
  readonly variant?: (value: number) => number;
}

/** `Built` is what the node's `build` receives for it. */
export interface InputSpec<Built = unknown> extends InputOptions {
  readonly type: WireType | FieldType;
  /** Part of the file format: changing one needs a migration. */
  readonly default?: Json;
  readonly many?: boolean;
  /** Read after the whole graph is built, so that it may depend on the node's own outputs. */
  readonly delayed?: boolean;
  readonly options?: readonly string[];
  /** What a `file` holds. */
  readonly holds?: 'heightmap' | 'model' | 'mesh' | 'picture' | 'flow' | 'image' | 'tracks';
  /** What each of the `records` may hold. */
  readonly fields?: Readonly<Record<string, InputSpec>>;
  readonly built?: Built;
}

/** Makes inputs of one type. `usual` are the options that it has unless it says otherwise. */
function withDefault<Written extends Json, Built>(
  type: InputSpec['type'],
  usual: InputOptions = {},
): (value: Written, options?: InputOptions) => InputSpec<Built> {
  return (value, options) => ({ type, default: value, ...usual, ...options });
}

const float = withDefault<number, Float>('float');

export const input = {
  float,
  /** A length, a time, a speed or the like, which is never negative. `range` is what its slider covers. */
  amount: (value: number, unit: string, range: Pair, options?: InputOptions): InputSpec<Float> =>
    float(value, { unit, min: 0, range, ...options }),
  /** From 0 to 1. */
  fraction: withDefault<number, Float>('float', { min: 0, max: 1, range: [0, 1] }),
  /** A whole number that is never negative. */
  count: (value: number, range: Pair, options?: InputOptions): InputSpec<Float> =>
    float(value, { integer: true, min: 0, range, ...options }),
  vector: withDefault<Triple, Vec3>('vec3'),
  number: withDefault<number | Triple, Numeric>('number'),
  bool: withDefault<boolean, Bool>('bool'),
  /** An input with no default: the node decides what it means to leave it out. */
  optional: <T extends WireType>(type: T, options: InputOptions = {}): InputSpec<Signals[T] | undefined> => ({
    type,
    ...options,
  }),
  many: <T extends WireType>(type: T, options: InputOptions = {}): InputSpec<Signals[T][]> => ({
    type,
    many: true,
    ...options,
  }),
  delayed: <T extends WireType>(type: T, options: InputOptions = {}): InputSpec<() => Signals[T] | undefined> => ({
    type,
    delayed: true,
    ...options,
  }),
  manyDelayed: <T extends WireType>(type: T, options: InputOptions = {}): InputSpec<() => Signals[T][]> => ({
    type,
    many: true,
    delayed: true,
    ...options,
  }),
  /** The first option is the default. A change compiles. */
  choice: <const Option extends string>(options: readonly Option[], rest: InputOptions = {}): InputSpec<Option> => ({
    type: 'choice',
    default: options[0]!,
    options,
    ...rest,
  }),
  /** A change compiles. */
  text: withDefault<string, string>('text'),
  colour: withDefault<string, Literal<string>>('colour'),
  /** `[x, y, z]` points. `min` is the fewest. */
  points: withDefault<readonly Triple[], Literal<readonly Triple[]>>('points', { isPlace: true }),
  /** `[x, z]` points on the map. `min` is the fewest. */
  outline: withDefault<readonly Pair[], Literal<readonly Pair[]>>('outline', { isPlace: true }),
  file: (holds: InputSpec['holds'], options: InputOptions = {}): InputSpec<Literal<EmbeddedFile>> => ({
    type: 'file',
    default: { name: '', data: '' },
    holds,
    ...options,
  }),
  /** Values for single agents, by id. Each record holds any of the fields. */
  records: <Fields>(
    fields: Readonly<Record<keyof Fields, InputSpec>>,
    options: InputOptions = {},
  ): InputSpec<Literal<Readonly<Record<string, Fields>>>> => ({ type: 'records', default: {}, fields, ...options }),
  /** One or more `[x, y]` points in ascending x, joined by straight lines. Two with the same x make a step. */
  curve: withDefault<readonly Pair[], Literal<readonly Pair[]>>('curve'),
  /** One or more keys in order of time, whose values are numbers. Those of `vectorKeys` are vectors. */
  keys: withDefault<readonly Pair[], Literal<readonly Key[]>>('keys', { editor: 'keys' }),
  /** Rows of numbers, all of one length. */
  table: withDefault<NumberRows, Literal<NumberRows>>('table', { editor: 'table' }),
};

/** Whether these are the inputs of a node that places a mesh. Its place is its file's origin, which may be far from it. */
export function holdsMesh(inputs: Readonly<Record<string, InputSpec>>): boolean {
  return inputs.file?.holds === 'mesh';
}
