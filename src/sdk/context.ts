import type { Span } from '../document/problems';
import type { World } from '../document/types';
import type { Binning, PlayField, StateField, Summary } from '../ir/columns';
import type { Field, Look, Scenery } from '../ir/scene';
import type { Bool, Build, Float, NeighbourSet, Value, Vec3 } from '../ir/value';
import type { Deposit, FieldDescription, Planes, StandIn } from './fields';
import type { Deferred, Job, JobDefinition, JobResult, LiveJobDefinition } from './resources';
import type { Life, Listing, MotionRule, Remember, Remembered, Spawn } from './signals';
import type { Fold, Ground } from './terrain';
import type { Trait } from './world';

/** A formula as a node's is written, and the values of the names in it. */
export interface Working {
  readonly formula: string;
  readonly inputs: Readonly<Record<string, Value>>;
}

export interface Reduced {
  readonly how: 'sum' | 'mean' | 'count' | 'largest' | 'smallest';
  readonly set: NeighbourSet;
  /** Left out for a count. */
  readonly value?: Value;
  readonly where: Bool;
  readonly result: Value;
}

/** What a `fittedSet` is told of a species. None of it differs by agent. */
export interface Bodies {
  readonly largest: Build;
  readonly usual: Build;
  /** The live job that `largest` reads. It takes a census only if such a set looks at the species. */
  readonly measuredBy: Job | undefined;
}

export interface SpeciesDescription {
  readonly count: Float;
  /** Gives the host that count, where it is no constant. */
  readonly countedBy?: Job<JobResult & { readonly count: number }>;
  /** The same as its look's. Nobody means ghosts by "every species", and they themselves mean those of their recording. */
  readonly ghostsOf?: string;
  readonly look: Deferred<Look>;
  readonly traits: Readonly<Record<Trait, Value>>;
  readonly bodies: Bodies;
  /** Live jobs of the species' own node that always take its census. */
  readonly watchedBy?: Job | readonly Job[];
  /** The speed that its agents are held to, before any differences between them. */
  readonly topSpeed?: Float;
  readonly spawn: Spawn;
  /**
   * Where `isTaken`, a constant, its agents are bodies, and start clear of all others. A place is drawn again until it is
   * free, and `isClear` of obstacles.
   */
  readonly room?: { readonly isTaken: Bool; readonly isClear: Bool };
  /** The rest of a new agent's state, from its id, position and velocity. */
  readonly initial: Readonly<Partial<Record<StateField, Value>>>;
  readonly next: Readonly<Partial<Record<StateField, Value>>>;
  /** Shades each agent from the look's colour at 0 to its tint colour at 1. */
  readonly tint?: Float;
  /** Each agent's own colour, in place of a tint, and a factor above 0 on its size. */
  readonly style?: { readonly colour: Vec3; readonly scale: Float };
  readonly listing?: Listing;
  /** What is wired into its life and its spawn, and all its rules of motion, for those nodes to check. */
  readonly wired?: {
    readonly life: readonly Life[];
    readonly spawn: readonly Spawn[];
    readonly motion: readonly MotionRule[];
  };
  /** What its agents stand on, unless they fly: the ground, or a level of several floors. */
  readonly footing?: 'ground' | 'floor';
  /** Whether its agents can be absent. */
  readonly isMortal: boolean;
  /** Whether a living agent dies on this step. */
  readonly dies?: Bool;
  /** If it breeds: what an empty row keeps in a memory, given what a parent passes on, its own, and what it has with no parent. */
  readonly inherit?: (passedOn: Value, own: Value, fresh: Value) => Value;
}

/** Another node's definition, as `use` takes it. */
export interface UsedNode {
  readonly title: string;
  /** Each is an `InputSpec`, whose file needs this one. */
  readonly inputs: Readonly<Record<string, { readonly type: string }>>;
  build(inputs: Readonly<Record<string, unknown>>, context: BuildContext): Readonly<Record<string, unknown>>;
}

/** Words a fault in a used node, on one of its inputs or on none, as a fault of the node that uses it. */
export type Blame = (message: string, input: string | undefined) => { message: string; input?: string; span?: Span };

export interface WarningOptions {
  readonly input?: string;
  /** It is given only while this holds, which is known only if it is a constant. */
  readonly when?: Bool;
  /** What surely mends it, for the editor's button: a wire into `input`, or that input's default. */
  readonly fix?: 'wire' | 'reset';
}

/** What a node can ask of the compiler while it builds. */
export interface BuildContext {
  /** Unique, and stable between compiles. It names the node's random streams. */
  readonly key: string;
  readonly dimensions: World['dimensions'];
  readonly edges: World['edges'];
  /** The graph's terrain, if it has one. Only for nodes that declare `readsGround`. */
  readonly ground: Ground | undefined;
  /** Whether a game runs the graph. Only a game gives orders, adds agents and hears of the other party to an event. */
  readonly isInGame: boolean;
  /** Whether any node of the graph `laysFloor`. */
  readonly hasFloors: boolean;
  /** The class of an input with a `variant`, unless it is wired. */
  variantOf(input: string): number | undefined;
  readonly remember: Remember;
  /** For a number that is the same for all, such as a running total. Empty rows keep it up too, so it outlives any agent. */
  rememberForAll(name: string, initial: number): Remembered<'float'>;
  /** The node that this one `implies`, to `use`. */
  readonly implied: UsedNode | undefined;
  /** One of the columns that say what an agent is playing. A Species makes them all, in their order, or none. */
  playing(field: PlayField, first: Float): Remembered<'float'>;
  /** Builds another node as a part of this one. The values are checked as wires are, and those left out are defaults. */
  use(node: UsedNode, inputs: Readonly<Record<string, Value>>, blame: Blame): Readonly<Record<string, unknown>>;
  /** Names a value on the way to an output, for the probe to show. */
  explain(name: string, value: Value, working?: Working): void;
  /** Tells the probe how a value comes from the neighbours, so that it can list their terms. */
  explainReduction(reduction: Reduced): void;
  /** A number for each agent that a start file can set, by a column of this name. It is offered too. */
  attribute(name: string, fallback: Float): Float;
  /** Lets the host read and set what is remembered in `value`, by the id of this node. It is kept though nothing reads it. */
  offer(value: Value, modes?: { readonly names: readonly string[]; readonly clock: Float }): void;
  /** Tells the host each time that the condition turns true for an agent of these `species`, or else of those that this node feeds. */
  event(name: string, condition: Bool, species?: readonly string[]): void;
  /** The same for every step on which it holds, even where it held on the step before, or so many times a step. */
  count(name: string, happens: Bool | Float, species?: readonly string[]): void;
  /** Names the other party to this node's event of this name: one of those species by its id, or nobody by −1. */
  nameOther(name: string, species: NeighbourSet['species'], id: Float): void;
  /** Where a game has sent the agent, and how far it is with that, as one of `ORDER`. */
  order(): { readonly goal: Vec3; readonly state: Remembered<'float'> };
  /** A column of this role for the host to read. It starts at −1, and is kept up in empty rows too. */
  record(role: 'parent' | 'fullAt' | 'guest'): Remembered<'float'>;
  /**
   * Keeps a number for each agent, for the host to read, and with a `summary` to chart. With no `species` keys, it is
   * kept for those that this node serves.
   */
  expose(name: string, value: Float, species: readonly string[], summary?: Summary): void;
  /** The same, for the host to count into bins. The binning is made of constants. */
  histogram(name: string, value: Float, species: readonly string[], binning: Deferred<Binning>): void;
  /** Lays a rule of motion on every species that this node feeds, with no wire of its own. */
  impose(rule: MotionRule): void;
  /** The rules that the nodes which feed this one lay on it. */
  imposedRules(): MotionRule[];
  job<Input, Result extends JobResult>(
    definition: JobDefinition<Input, Result>,
    input: Deferred<NoInfer<Input>>,
  ): Job<Result>;
  /** `every` is the seconds between censuses, a constant. At 0 there is only the one before step 0. */
  liveJob<Input, Result extends JobResult>(
    definition: LiveJobDefinition<Input, Result>,
    input: Deferred<NoInfer<Input>>,
    every: Float | number,
  ): Job<Result>;
  /** Adds a value for each agent to a live job's census, as the step before worked it out. `first` stands in until then. */
  report<T extends 'float' | 'vec3'>(job: Job, name: string, value: Value<T>, first?: Value<T>): void;
  /** @deprecated The same as `report`. */
  readonly tell: BuildContext['report'];
  /** Works four values per terrain sample out over the whole world. `folds` change no result, and make many features faster. */
  bake(resolution: Float, lanes: readonly [Float, Float, Float, Float], folds?: readonly Fold[]): Job<Field>;
  /** A job whose input also has `map`, which turns rows of [column, row, 0, 0] into the planes of those cells, in place. */
  cellJob<Input, Result extends JobResult>(
    definition: JobDefinition<Input & { readonly map: (rows: Float32Array) => void }, Result>,
    input: Deferred<NoInfer<Input>>,
    planes: Planes,
    standIn: StandIn,
  ): Job<Result>;
  addField(field: FieldDescription): void;
  /**
   * Has the agents of these species deposit into a field. With none wired they are the species that this node or its group
   * feeds, or else all. Returns whether the agent is of one of them.
   */
  deposit(deposit: Deposit, species: readonly string[]): Bool;
  show(scenery: Deferred<Scenery>): void;
  addSpecies(species: SpeciesDescription): void;
  /** The species that these wires name, or with none given all. It is complete only `afterwards`. */
  speciesAmong(named?: readonly string[]): readonly SpeciesDescription[];
  /** Runs once every node is built, when `delayed` inputs can be read. */
  afterwards(finish: () => void): void;
  /** Says that the node does less than it seems to. */
  warn(message: string, options?: WarningOptions): void;
  /** The same, worded from typed values and constants, each time that they change. Nothing means that all is well. */
  check<Values>(values: Deferred<Values>, input: string, judge: (values: Values) => string | undefined): void;
  /** Reports a fault in the graph on this node, and stops building it. */
  fail(message: string, input?: string): never;
}
