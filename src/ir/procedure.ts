import type { ValueType } from './operations';
import { combineDependence, int, RateError, Value, VARIES, type Bool, type Int, type NeighbourSet } from './value';
import type { LocalArray, Procedure, ProcedureStep, Variable } from './value';

/** Records statements in order. Each branch and loop hands its callback a block of its own. */
export class Block {
  constructor(
    private readonly owner: Procedure,
    private readonly steps: ProcedureStep[],
    private readonly within?: 'loop' | 'neighbours',
  ) {}

  variable<T extends ValueType>(initial: Value<T>): Variable<T> {
    const variable = { type: initial.type };
    this.steps.push({ kind: 'variable', variable, value: this.use(initial) });
    return variable;
  }

  /** The variable's value at this point. Later writes do not change it. */
  get<T extends ValueType>(variable: Variable<T>): Value<T> {
    const result = this.local(variable.type);
    this.steps.push({ kind: 'get', variable, result });
    return result;
  }

  set<T extends ValueType>(variable: Variable<T>, value: Value<T>): void {
    this.steps.push({ kind: 'set', variable, value: this.use(value) });
  }

  /** A small array of zeros. Indices are held within it. */
  array<T extends ValueType>(type: T, length: number): LocalArray<T> {
    const array = { type, length };
    this.steps.push({ kind: 'array', array });
    return array;
  }

  read<T extends ValueType>(array: LocalArray<T>, index: Int): Value<T> {
    const result = this.local(array.type);
    this.steps.push({ kind: 'arrayGet', array, index: this.use(index.clamp(0, array.length - 1)), result });
    return result;
  }

  write<T extends ValueType>(array: LocalArray<T>, index: Int, value: Value<T>): void {
    const within = this.use(index.clamp(0, array.length - 1));
    this.steps.push({ kind: 'arraySet', array, index: within, value: this.use(value) });
  }

  when(condition: Bool, build: (block: Block) => void): void {
    const body: ProcedureStep[] = [];
    build(new Block(this.owner, body, this.within));
    this.steps.push({ kind: 'if', condition: this.use(condition), body });
  }

  /** Runs `count` times, but never more than `cap`, so that no graph can hang a GPU with it. */
  repeat(count: Int | number, cap: number, build: (block: Block, index: Int) => void): void {
    const body: ProcedureStep[] = [];
    const counter = this.local('int');
    build(new Block(this.owner, body, 'loop'), counter);
    this.steps.push({ kind: 'loop', count: this.use(int(cap).min(count)), counter, body });
  }

  /** Leaves the innermost `repeat`. */
  breakIf(condition: Bool): void {
    if (this.within !== 'loop') throw new Error('breakIf belongs inside repeat.');
    this.steps.push({ kind: 'break', condition: this.use(condition) });
  }

  /** Runs for each member of the set, in no promised order. Values per neighbour have a meaning inside. */
  forEachNeighbour(set: NeighbourSet, build: (block: Block) => void): void {
    const body: ProcedureStep[] = [];
    build(new Block(this.owner, body, 'neighbours'));
    this.owner.sets.push(set);
    this.owner.uses.push(set.radius, set.accepts, set.within ?? set.radius);
    this.steps.push({ kind: 'neighbours', set, body });
  }

  private local<T extends ValueType>(type: T): Value<T> {
    return new Value(type, { kind: 'local' }, [], { varies: 0, scopes: [this.owner] });
  }

  private use<V extends Value>(value: V): V {
    this.owner.uses.push(value);
    return value;
  }
}

/** The largest parts of some values that a loop does not change, and which can be worked out before it. */
export function invariantParts(values: readonly Value[], isInside: (value: Value) => boolean): Value[] {
  const parts: Value[] = [];
  const seen = new Set<Value>();
  const pending = values.toReversed();
  for (let value = pending.pop(); value; value = pending.pop()) {
    if (seen.size === seen.add(value).size) continue;
    if (isInside(value)) for (let at = value.args.length - 1; at >= 0; at--) pending.push(value.args[at]!);
    else parts.push(value);
  }
  return parts;
}

/** Maths with branches, loops and local arrays. From outside, its results are values like any other. */
export function procedure<Results extends Record<string, Value>>(build: (block: Block) => Results): Results {
  const owner: Procedure = { steps: [], uses: [], sets: [], results: [] };
  const results = Object.entries(build(new Block(owner, owner.steps)));
  owner.results = results.map(([, value]) => value);
  owner.uses.push(...owner.results);
  const searches = owner.sets.length > 0;
  const captured = invariantParts(
    owner.uses,
    (value) => (value.scopes?.includes(owner) ?? false) || (value.set !== undefined && owner.sets.includes(value.set)),
  );
  const dependence = combineDependence(searches ? [...captured, { varies: VARIES.agent }] : captured);
  if (searches && dependence.set)
    throw new RateError('A search for neighbours cannot depend on a value per neighbour.');
  const outputs = results.map(([name, value], index) => [
    name,
    new Value(value.type, { kind: 'procedure', procedure: owner, index }, captured, dependence),
  ]);
  return Object.fromEntries(outputs) as Results;
}
