// A value, its source and a procedure's steps are one recursive type, and so share this file.
import type { ColumnRole, StateField } from './columns';
import type { Accumulation, CellPart } from './kernel';
import { evaluatePrimitive, isPrimitive, type Operation, type ValueType } from './operations';
import type { UniformSource } from './plan';

/** What a value can differ by. A value that differs by none of these is a constant. */
export const VARIES = { step: 1, agent: 2, neighbour: 4, sample: 8 } as const;
export type Rate = 'constant' | keyof typeof VARIES;

export type Float = Value<'float'>;
export type Int = Value<'int'>;
export type Bool = Value<'bool'>;
export type Vec3 = Value<'vec3'>;
/** A number or a vector: which, is known only when the graph is compiled. */
export type Numeric = Value<'float' | 'vec3'>;
/** What can stand beside a `Value<T>` in arithmetic. */
export type Operand<T extends ValueType> = Value<T> | Float | number;

/** Some of the agents around an agent. */
export interface NeighbourSet {
  /** What `species` wires carry, or the agent's own species. */
  readonly species: readonly string[] | 'own';
  readonly radius: Float;
  /** A further test for each neighbour within the radius. */
  accepts: Bool;
  /** None further off than this is accepted, so a search may stop there. */
  within?: Float;
  /** Stands in for the radius, for each species in turn. */
  readonly fit?: Fit;
}

/** The room that an agent takes up, and how fast it can come. */
export interface Build {
  readonly radius: Float;
  readonly maxSpeed: Float;
  readonly isInCrowd: boolean;
}

/** Fits a search to the bodies that it looks for. `usual` is a constant, from which the cells get their size. */
export interface Fit {
  radius(largest: Build): Float;
  usual?(usual: Build): Float;
}

/** One number or vector that each agent keeps from step to step. */
export interface Memory {
  /** With the key and the name, it describes the column that holds it. */
  readonly use: ColumnRole;
  readonly key: string;
  readonly name: string;
  initial: Value;
  next?: Value;
  /** What its children start with, as the parent works it out. Without it they start afresh. */
  passedOn?: Value;
  /** Whether `next` also counts while a child is on its way, so that it does not fall behind its parent's. */
  keepsPace?: boolean;
  /** Whether empty rows keep it up too. */
  readonly isForAll?: boolean;
}

export interface Reduction {
  readonly how: Accumulation;
  readonly set: NeighbourSet;
  readonly value: Value;
  readonly where: Bool;
}

/** Of a value over every row of some species, which an earlier stage works out. */
export interface Total {
  readonly how: Accumulation;
  readonly species: NeighbourSet['species'];
  readonly value: Value;
}

/** Where a value comes from. */
export type Source =
  | { readonly kind: 'constant'; readonly value: number }
  | { readonly kind: 'operation'; readonly operation: Operation }
  | { readonly kind: 'uniform'; readonly uniform: UniformSource }
  | { readonly kind: 'table'; readonly lane: number }
  | { readonly kind: 'state'; readonly field: StateField }
  /** What the species that consumes the value gives under this name, such as its top speed. */
  | { readonly kind: 'trait'; readonly trait: string }
  | { readonly kind: 'memory'; readonly memory: Memory }
  | { readonly kind: 'samplePosition' }
  /** Of the field with this key, at the column and row in its arguments. Outside a step, `atStart` stands in for it. */
  | { readonly kind: 'cell'; readonly field: string; readonly part: CellPart; readonly atStart: Value }
  | { readonly kind: 'ownCell'; readonly axis: number }
  | { readonly kind: 'deposited'; readonly sum: number }
  | { readonly kind: 'offset' | 'distanceSquared' }
  | { readonly kind: 'neighbourState'; readonly field: StateField }
  /** The neighbour's own value of an expression, which an earlier stage works out. */
  | { readonly kind: 'published'; readonly value: Value }
  | ({ readonly kind: 'total' } & Total)
  /** The row that the ticket in its argument pairs the agent with: see `Pass.pairings`. */
  | { readonly kind: 'partner' }
  /** What an expression comes to for the row in its argument, which an earlier stage works out. */
  | { readonly kind: 'ofRow'; readonly value: Value }
  | { readonly kind: 'reduction'; readonly reduction: Reduction }
  | { readonly kind: 'procedure'; readonly procedure: Procedure; readonly index: number }
  /** Read from a variable, an array or a loop counter at one place in a procedure. */
  | { readonly kind: 'local' };

export interface Variable<T extends ValueType = ValueType> {
  readonly type: T;
}

export interface LocalArray<T extends ValueType = ValueType> {
  readonly type: T;
  readonly length: number;
}

export type ProcedureStep =
  | { readonly kind: 'variable' | 'set'; readonly variable: Variable; readonly value: Value }
  | { readonly kind: 'get'; readonly variable: Variable; readonly result: Value }
  | { readonly kind: 'array'; readonly array: LocalArray }
  | { readonly kind: 'arrayGet'; readonly array: LocalArray; readonly index: Int; readonly result: Value }
  | { readonly kind: 'arraySet'; readonly array: LocalArray; readonly index: Int; readonly value: Value }
  | { readonly kind: 'if'; readonly condition: Bool; readonly body: readonly ProcedureStep[] }
  | { readonly kind: 'loop'; readonly count: Int; readonly counter: Int; readonly body: readonly ProcedureStep[] }
  | { readonly kind: 'break'; readonly condition: Bool }
  | { readonly kind: 'neighbours'; readonly set: NeighbourSet; readonly body: readonly ProcedureStep[] };

export interface Procedure {
  readonly steps: ProcedureStep[];
  /** Every value that its steps mention, and then its results. */
  readonly uses: Value[];
  readonly sets: NeighbourSet[];
  results: readonly Value[];
}

/** Values that cannot meet, in words for the author of the graph. */
export class RateError extends Error {}

export interface Dependence {
  readonly varies: number;
  /** The neighbours that a value per neighbour runs over. */
  readonly set?: NeighbourSet | undefined;
  /** The procedures outside which the value has no meaning. */
  readonly scopes?: readonly Procedure[] | undefined;
}

export function combineDependence(parts: readonly Dependence[]): Dependence {
  let varies = 0;
  let set: NeighbourSet | undefined;
  let scopes: readonly Procedure[] | undefined;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!;
    varies |= part.varies;
    if (part.set && set && part.set !== set) {
      throw new RateError('These values run over two different sets of neighbours. Put Mean or Sum after one of them.');
    }
    set ??= part.set;
    if (part.scopes && part.scopes !== scopes) scopes = scopes ? joinScopes(scopes, part.scopes) : part.scopes;
  }
  if (varies & VARIES.sample && varies !== VARIES.sample) {
    throw new RateError('A value per terrain sample cannot be mixed with one that changes by step or by agent.');
  }
  return { varies, set, scopes };
}

function joinScopes(some: readonly Procedure[], others: readonly Procedure[]): readonly Procedure[] {
  let all = some;
  for (const scope of others) if (!all.includes(scope)) all = [...all, scope];
  return all;
}

const NO_ARGS: readonly Value[] = [];
let valuesMade = 0;

export function nextSerial(): number {
  return valuesMade;
}

const INTEGER_FORMS: Partial<Record<Operation, Operation>> = {
  add: 'intAdd',
  subtract: 'intSubtract',
  multiply: 'intMultiply',
  min: 'intMin',
  max: 'intMax',
  less: 'intLess',
  equal: 'intEqual',
};

/** An immutable expression. Chained calls record a graph, which the compiler later orders into kernels. */
export class Value<out T extends ValueType = ValueType> implements Dependence {
  // Declared only, since a compile makes millions, and a field would be set twice.
  declare readonly type: T;
  declare readonly source: Source;
  declare readonly args: readonly Value[];
  declare readonly varies: number;
  declare readonly set: NeighbourSet | undefined;
  declare readonly scopes: readonly Procedure[] | undefined;
  /** How many values were made before it. */
  declare readonly serial: number;

  constructor(type: T, source: Source, args = NO_ARGS, dependence: Dependence = combineDependence(args)) {
    this.type = type;
    this.source = source;
    this.args = args;
    this.varies = dependence.varies;
    this.set = dependence.set;
    this.scopes = dependence.scopes;
    this.serial = valuesMade++;
  }

  get rate(): Rate {
    return (['sample', 'neighbour', 'agent', 'step'] as const).find((rate) => this.varies & VARIES[rate]) ?? 'constant';
  }

  get x(): Float {
    return operate('x', 'float', this);
  }
  get y(): Float {
    return operate('y', 'float', this);
  }
  get z(): Float {
    return operate('z', 'float', this);
  }

  get isPerAgent(): boolean {
    return (this.varies & VARIES.agent) !== 0;
  }

  add(other: Operand<T>): Value<T> {
    return this.arithmetic('add', other);
  }
  sub(other: Operand<T>): Value<T> {
    return this.arithmetic('subtract', other);
  }
  mul(other: Operand<T>): Value<T> {
    return this.arithmetic('multiply', other);
  }
  /** Division by zero gives zero. */
  div(other: Operand<T>): Value<T> {
    const divisor = this.lift(other);
    if (this.type === 'vec3' && divisor.type === 'float')
      return this.arithmetic('multiply', float(1).div(divisor as Float));
    return componentwise('divide', this, divisor) as Value<T>;
  }
  /** What was divided, if this is a vector over a number. */
  asScaledQuotient(): { vector: Vec3; divisor: Float } | undefined {
    const [vector, factor] = this.args;
    const isQuotient = isMadeBy('multiply', this) && vector!.type === 'vec3' && isMadeBy('divide', factor!);
    if (!isQuotient || constantOf(factor!.args[0]) !== 1) return undefined;
    return { vector: vector as Vec3, divisor: factor!.args[1] as Float };
  }
  min(other: Operand<T>): Value<T> {
    return this.arithmetic('min', other);
  }
  max(other: Operand<T>): Value<T> {
    return this.arithmetic('max', other);
  }
  clamp(low: Operand<T>, high: Operand<T>): Value<T> {
    return this.max(low).min(high);
  }
  saturate(): Value<T> {
    return this.clamp(0, 1);
  }
  mix(other: Operand<T>, amount: Operand<T>): Value<T> {
    return this.add((this.lift(other) as Value<T>).sub(this).mul(amount));
  }
  neg(): Value<T> {
    return operate('negate', this.type, this);
  }
  abs(): Value<T> {
    return operate('abs', this.type, this);
  }
  floor(): Value<T> {
    return operate('floor', this.type, this);
  }
  fract(): Value<T> {
    return this.sub(this.floor());
  }
  /** The root of a negative number is zero. */
  sqrt(): Value<T> {
    return componentwise('sqrt', this) as Value<T>;
  }
  /** Of radians, like `cos`, `acos` and `atan2`. */
  sin(): Value<T> {
    return componentwise('sin', this) as Value<T>;
  }
  cos(): Value<T> {
    return componentwise('cos', this) as Value<T>;
  }
  acos(): Value<T> {
    return componentwise('acos', this) as Value<T>;
  }
  atan2(this: Float, x: Float): Float {
    return operate('atan2', 'float', this, x);
  }
  exp(): Value<T> {
    return componentwise('exp', this) as Value<T>;
  }
  log(): Value<T> {
    return componentwise('log', this) as Value<T>;
  }

  lt(other: Operand<T>): Bool {
    return operate(this.form('less'), 'bool', this, this.lift(other));
  }
  gt(other: Operand<T>): Bool {
    return operate(this.form('less'), 'bool', this.lift(other), this);
  }
  le(other: Operand<T>): Bool {
    return this.type === 'int' ? this.gt(other).not() : operate('lessOrEqual', 'bool', this, this.lift(other));
  }
  ge(other: Operand<T>): Bool {
    return this.type === 'int' ? this.lt(other).not() : operate('lessOrEqual', 'bool', this.lift(other), this);
  }
  eq(other: Operand<T>): Bool {
    return operate(this.form('equal'), 'bool', this, this.lift(other));
  }
  isFinite(): Bool {
    if (this.type === 'vec3') return this.x.isFinite().and(this.y.isFinite()).and(this.z.isFinite());
    return operate('isFinite', 'bool', this);
  }

  and(this: Bool, other: Bool): Bool {
    return operate('and', 'bool', this, other);
  }
  or(this: Bool, other: Bool): Bool {
    return operate('or', 'bool', this, other);
  }
  not(this: Bool): Bool {
    return operate('not', 'bool', this);
  }
  select(this: Bool, whenTrue: Float | number, whenFalse: Float | number): Float;
  select<R extends ValueType>(this: Bool, whenTrue: Value<R>, whenFalse: Operand<R>): Value<R>;
  select(this: Bool, whenTrue: Value | number, whenFalse: Value | number): Value {
    const first = typeof whenTrue === 'number' ? float(whenTrue) : whenTrue;
    const second = first.lift(whenFalse);
    const wide = widened(first, second);
    return operate('select', wide.type, this, wide, widened(second, first));
  }

  dot(this: Vec3, other: Vec3): Float {
    return operate('dot', 'float', this, other);
  }
  cross(this: Vec3, other: Vec3): Vec3 {
    return operate('cross', 'vec3', this, other);
  }
  length(this: Vec3): Float {
    return operate('length', 'float', this);
  }
  /** The unit vector of zero is zero. */
  unit(this: Vec3): Vec3 {
    return operate('unit', 'vec3', this);
  }
  /** Shortens the vector to at most this length. */
  limit(this: Vec3, length: Float | number): Vec3 {
    return operate('limit', 'vec3', this, this.lift(length));
  }
  /** The vector with its y set to zero. */
  flat(this: Vec3): Vec3 {
    return vec3(this.x, 0, this.z);
  }
  /** Smooth noise from -1 to 1, with features about one unit wide. */
  noise(this: Vec3, seed: Int): Float {
    return operate('noise', 'float', this, seed);
  }

  /** Rounds towards zero. */
  toInt(this: Float): Int {
    return operate('toInt', 'int', this);
  }
  toFloat(this: Int | Bool): Float {
    return this.type === 'bool' ? this.select(1, 0) : operate('toFloat', 'float', this);
  }
  bitAnd(this: Int, other: Int | number): Int {
    return operate('bitAnd', 'int', this, this.lift(other));
  }
  bitXor(this: Int, other: Int | number): Int {
    return operate('bitXor', 'int', this, this.lift(other));
  }
  shiftLeft(this: Int, bits: number): Int {
    return operate('shiftLeft', 'int', this, int(bits));
  }
  /** Fills with zeros. */
  shiftRight(this: Int, bits: number): Int {
    return operate('shiftRight', 'int', this, int(bits));
  }
  /** Stirs another integer into this one. Every bit of the result depends on both. */
  hash(this: Int, other: Int | number): Int {
    return operate('hash', 'int', this, this.lift(other));
  }
  /** The top 24 bits as a number from 0 up to 1. */
  toUnitInterval(this: Int): Float {
    return this.shiftRight(8)
      .toFloat()
      .mul(2 ** -24);
  }

  private lift(other: Value | number): Value {
    if (typeof other !== 'number') return other;
    return this.type === 'int' ? int(other) : float(other);
  }

  private form(operation: Operation): Operation {
    return this.type === 'int' ? INTEGER_FORMS[operation]! : operation;
  }

  private arithmetic(operation: Operation, other: Value | number): Value<T> {
    const operand = this.lift(other);
    const type = operand.type === 'vec3' ? 'vec3' : this.type;
    if (operation !== 'min' && operation !== 'max')
      return operate(this.form(operation), type, this, operand) as Value<T>;
    return operate(this.form(operation), type, widened(this, operand), widened(operand, this)) as Value<T>;
  }
}

export function float(value: number): Float {
  return new Value('float', { kind: 'constant', value: Math.fround(value) });
}

export function int(value: number): Int {
  return new Value('int', { kind: 'constant', value: value | 0 });
}

export function bool(value: boolean): Bool {
  return new Value('bool', { kind: 'constant', value: +value });
}

export function vec3(x: Float | number, y: Float | number = x, z: Float | number = x): Vec3 {
  return operate('vec3', 'vec3', asFloat(x), asFloat(y), asFloat(z));
}

function asFloat(part: Float | number): Float {
  return typeof part === 'number' ? float(part) : part;
}

function isMadeBy(operation: Operation, { source }: Value): boolean {
  return source.kind === 'operation' && source.operation === operation;
}

function constantOf(value: Value | undefined): number | undefined {
  return value?.source.kind === 'constant' ? value.source.value : undefined;
}

export function operate<T extends ValueType>(operation: Operation, type: T, ...args: Value[]): Value<T> {
  return (simplify(operation, type, args) as Value<T>) ?? new Value(type, sourceOf(operation), args);
}

const SOURCES = new Map<Operation, Source>();

function sourceOf(operation: Operation): Source {
  let source = SOURCES.get(operation);
  if (!source) SOURCES.set(operation, (source = { kind: 'operation', operation }));
  return source;
}

function simplify(operation: Operation, type: ValueType, args: readonly Value[]): Value | undefined {
  const first = args[0]!;
  if (operation === 'x' || operation === 'y' || operation === 'z') {
    return isMadeBy('vec3', first) ? first.args['xyz'.indexOf(operation)] : undefined;
  }
  const a = constantOf(first);
  const b = args.length > 1 ? constantOf(args[1]) : undefined;
  if (a !== undefined && isPrimitive(operation) && args.every((arg) => arg.source.kind === 'constant')) {
    const value = evaluatePrimitive(operation, type, args.map(constantOf) as number[]);
    return Number.isFinite(value) ? new Value(type, { kind: 'constant', value }) : undefined;
  }
  if (operation === 'select' && a !== undefined) return args[a ? 1 : 2];
  if (operation === 'and' && (a === 1 || b === 1)) return args[a === 1 ? 1 : 0];
  if (operation === 'multiply' && b === 1) return first;
  return undefined;
}

/** As a vector, if the other is one. */
function widened(value: Value, other: Value): Value {
  return other.type === 'vec3' && value.type !== 'vec3' ? vec3(value as Float) : value;
}

function componentwise(operation: Operation, ...args: Value[]): Value {
  if (args.every((arg) => arg.type !== 'vec3')) return operate(operation, 'float', ...args);
  const along = (axis: 'x' | 'y' | 'z'): Float =>
    operate(operation, 'float', ...args.map((arg) => (arg.type === 'vec3' ? arg[axis] : arg)));
  return vec3(along('x'), along('y'), along('z'));
}
