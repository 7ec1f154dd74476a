import { STATE } from '../ir/columns';
import { EMPTY_TOTAL, pruneKernel, type Kernel, type Register, type Statement } from '../ir/kernel';
import type {
  Bool,
  LocalArray,
  NeighbourSet,
  Procedure,
  Reduction,
  ProcedureStep,
  Total,
  Value,
  Variable,
} from '../ir/value';
import { KernelWriter, NONE } from '../ir/writer';
import type { Deposit } from '../sdk/fields';
import type { Parts } from './parts';
import type { Origins, UniformLayout } from './program';
import { SearchGates } from './search-gates';
import { findSearches, type Searches } from './search-rounds';
import type { ValueNotes } from './value-notes';

export interface Storage {
  readonly buffer: number;
  readonly column: number;
}

/** How the leaves of expressions are bound in one kernel. */
export interface Binding {
  /** The value that a leaf stands for here, such as the species' own top speed. */
  substitute(value: Value): Value | undefined;
  /** Where the agent's own copy of a value is kept, if it need not be worked out. */
  storageOf(value: Value): Storage | undefined;
  publishedAt(population: number, value: Value): Storage;
  /** Where the agent's own species publishes a value. */
  publishedHere?(value: Value): Storage;
  /** Where each species' part of a total is. */
  talliesOf?(total: Total): readonly { readonly tally: number; readonly lane: number }[];
  /** Left out where there are no neighbours to find. */
  populationsOf?(set: NeighbourSet): readonly number[];
  radiusIn(set: NeighbourSet, population: number): Value;
}

export interface LoweringTools {
  readonly parts: Parts;
  readonly origins: Origins;
  readonly uniforms: UniformLayout;
}

export type Write = readonly [column: number, value: Value];

/** Orders the expressions behind some writes into a kernel, fusing their reductions into as few loops as can be. */
export function lowerKernel(
  writes: readonly Write[],
  binding: Binding,
  tools: LoweringTools,
  deposits: readonly Deposit[] = [],
): Kernel {
  return tools.parts.lowering.families.adopt(new Lowering(binding, tools).lower(writes, deposits));
}

const NO_GATES = new SearchGates([], new Set(), () => []);
/** A walk that goes deeper than this may be going round. */
const SUSPECT_DEPTH = 4096;

class Lowering {
  private readonly writer = new KernelWriter();
  /** The register of each value that has been emitted. */
  private readonly registers: ValueNotes;
  private readonly results = new Map<Procedure, Register[]>();
  /** In order, so that leaving a block can forget what was emitted inside it. */
  private readonly history: (Value | Procedure)[] = [];
  private readonly places = new Map<Variable | LocalArray, Register>();
  /** The values that `emit` is on its way to, and once their inputs are queued, what each stands for. */
  private readonly pending: Value[] = [];
  private readonly standIns: (Value | undefined)[] = [];
  private gates = NO_GATES;
  private roots: readonly Value[] = [];
  private mayHaveCycle = true;
  private population = -1;

  constructor(
    private readonly binding: Binding,
    private readonly tools: LoweringTools,
  ) {
    this.registers = tools.parts.lowering.registers;
    this.registers.clear();
  }

  lower(writes: readonly Write[], deposits: readonly Deposit[]): Kernel {
    this.roots = [
      ...writes.map(([, value]) => value),
      ...deposits.flatMap(({ column, row, value }) => [column, row, value]),
    ];
    if (this.binding.populationsOf) {
      const { rounds, searching } = this.findSearches();
      this.gates = new SearchGates(this.roots, searching, (value) => this.inputsOf(value));
      for (const round of rounds) this.emitReductions(round);
    }
    for (const { field, sum, column, row, value } of deposits) {
      const address = { field: this.fieldIndex(field), column: this.emit(column), row: this.emit(row) };
      this.writer.append({ kind: 'deposit', sum, ...address, value: this.emit(value) });
    }
    for (const [column, value] of writes) this.writer.append({ kind: 'write', column, value: this.emit(value) });
    return pruneKernel(this.writer.finish());
  }

  private findSearches(): Searches {
    this.mayHaveCycle = false;
    const isStored = (value: Value): boolean => this.binding.storageOf(value) !== undefined;
    return findSearches(this.roots, (value) => this.inputsOf(value), isStored, this.tools.parts);
  }

  private fieldIndex(key: string): number {
    return this.tools.parts.fields.findIndex(({ node }) => node.stream === key);
  }

  private inputsOf(value: Value): readonly Value[] {
    if (this.binding.storageOf(value)) return [];
    const substitute = this.binding.substitute(value);
    return substitute ? [substitute] : value.args;
  }

  private emitReductions(values: readonly Value[]): void {
    const { writer } = this;
    const loops = new Map<number, (Reduction & { variable: Register; radius: Register; reach: Register })[]>();
    const variables = values.map((value) => {
      const { reduction } = value.source as { reduction: Reduction };
      for (const captured of value.args) this.emit(captured);
      const radius = this.emit(reduction.set.radius);
      const reach = this.zeroUnless(this.gates.isNeeded(value), this.reachOf(reduction.set, radius), 'float');
      writer.origin = this.tools.origins.ofValue(value);
      const initial = this.filled(value.type, EMPTY_TOTAL[reduction.how]);
      const variable = writer.define(value.type, { kind: 'variable', value: initial });
      for (const population of this.binding.populationsOf!(reduction.set)) {
        if (!loops.has(population)) loops.set(population, []);
        loops.get(population)!.push({ ...reduction, variable, radius, reach });
      }
      return variable;
    });

    const totals = new Map<string, Register>();
    const twins = new Map<Register, Register>();
    for (const [population, members] of loops) {
      const radii = [...new Set(members.map((member) => member.radius))];
      const widest = [...new Set(members.map((member) => member.reach))].reduce((a, b) =>
        writer.operation('float', 'max', [a, b]),
      );
      this.emitSearch(population, widest, () => {
        for (const { how, set, value, where, variable, radius } of members) {
          const tests = [set.accepts, where].map((test) => this.emit(test));
          if (radii.length > 1) tests.push(this.isWithin(radius));
          const when = tests.reduce((a, b) => writer.operation('bool', 'and', [a, b]));
          const statement = { kind: 'accumulate', variable, how, value: this.emit(value), when } as const;
          // Alignment and Cohesion both count the same neighbours, which need only be done once.
          const key = `${this.binding.populationsOf!(set).join()} ${how} ${statement.value} ${when}`;
          const twin = this.binding.populationsOf!(set).length === 1 ? totals.get(key) : undefined;
          if (twin !== undefined) twins.set(variable, twin);
          else writer.append(statement);
          totals.set(key, twin ?? variable);
        }
      });
    }
    values.forEach((value, index) => this.remember(value, twins.get(variables[index]!) ?? variables[index]!));
  }

  /** How far a search must look. */
  private reachOf({ within }: NeighbourSet, radius: Register): Register {
    return within ? this.writer.operation('float', 'min', [radius, this.emit(within)]) : radius;
  }

  private zeroUnless(test: Bool, value: Register, type: Value['type']): Register {
    if (test.source.kind === 'constant') return value;
    return this.writer.operation(type, 'select', [this.emit(test), value, this.filled(type, 0)]);
  }

  private isWithin(radius: Register): Register {
    const { writer } = this;
    const positive = writer.operation('float', 'max', [radius, writer.constant('float', 0)]);
    const limit = writer.operation('float', 'multiply', [positive, positive]);
    return writer.operation('bool', 'less', [writer.load('float', { kind: 'distanceSquared' }), limit]);
  }

  private emitSearch(population: number, radius: Register, emitBody: () => void): void {
    this.population = population;
    this.writer.append({ kind: 'neighbours', population, radius, body: this.nested(emitBody) });
  }

  private emit(root: Value): Register {
    const { registers, binding, pending, standIns } = this;
    const known = registers.get(root);
    if (known >= 0) return known;
    // A procedure emits its own values in the middle of this, further up the same stack.
    const bottom = pending.length;
    this.queue(root);
    while (pending.length > bottom) {
      const value = pending.pop()!;
      const standIn = standIns.pop();
      if (standIn) {
        this.writer.origin = this.tools.origins.ofValue(value);
        this.remember(value, standIn === value ? this.define(value) : registers.get(standIn));
        continue;
      }
      if (registers.has(value)) continue;
      const storage = binding.storageOf(value);
      if (storage) {
        this.writer.origin = this.tools.origins.ofValue(value);
        this.remember(value, this.writer.read(value.type, 'self', storage.buffer, storage.column));
        continue;
      }
      const substitute = binding.substitute(value);
      // It is met again once its inputs have been emitted.
      pending.push(value);
      standIns.push(substitute ?? value);
      if (substitute) this.queue(substitute);
      else for (let at = value.args.length - 1; at >= 0; at--) this.queue(value.args[at]!);
      if (this.mayHaveCycle && pending.length > SUSPECT_DEPTH) this.findSearches();
    }
    return registers.get(root);
  }

  private queue(value: Value): void {
    if (this.registers.has(value)) return;
    this.pending.push(value);
    this.standIns.push(undefined);
  }

  private input({ args }: Value, index: number): Register {
    return index < args.length ? this.registers.get(args[index]!) : NONE;
  }

  private define(value: Value): Register {
    const { writer, binding } = this;
    const { source, type } = value;
    const first = this.input(value, 0);
    const second = this.input(value, 1);
    switch (source.kind) {
      case 'constant':
        return writer.constant(type, source.value);
      case 'operation': {
        const result = writer.operate(type, source.operation, first, second, this.input(value, 2));
        const factor = source.operation === 'multiply' && this.gates.factorOf(value);
        return factor ? this.zeroUnless(factor.eq(0).not(), result, type) : result;
      }
      case 'uniform':
        return writer.uniform(type, this.tools.uniforms.offsetOf(source.uniform, type, writer.origin));
      case 'table':
        return writer.table(type, first, source.lane);
      case 'cell': {
        const address = { field: this.fieldIndex(source.field), column: first, row: second };
        return writer.load(type, { kind: 'cell', ...address, ...source.part });
      }
      case 'ownCell':
      case 'deposited':
        return writer.load(type, { ...source });
      case 'samplePosition':
        return writer.read(type, 'self', 0, 0);
      case 'state':
      case 'neighbourState':
        return writer.read(type, source.kind === 'state' ? 'self' : 'neighbour', 0, STATE[source.field].offset);
      case 'published': {
        const { buffer, column } = binding.publishedAt(this.population, source.value);
        return writer.read(type, 'neighbour', buffer, column);
      }
      case 'total':
        return (binding.talliesOf?.(source) ?? []).reduce(
          (all, part) =>
            writer.operation(type, source.how === 'sum' ? 'add' : source.how, [
              all,
              writer.load(type, { kind: 'total', ...part }),
            ]),
          writer.constant(type, EMPTY_TOTAL[source.how]),
        );
      case 'partner':
        // Its own stage writes the ticket, and later ones read what has taken the ticket's place.
        return first;
      case 'ofRow':
        return writer.load(type, { kind: 'readRow', row: first, ...binding.publishedHere!(source.value) });
      case 'offset':
        return writer.load(type, { kind: 'offset', lane: 0 });
      case 'distanceSquared':
        return writer.load(type, { kind: 'distanceSquared' });
      case 'reduction':
        // Where there are neighbours, `emitReductions` has come first.
        return this.filled(type, EMPTY_TOTAL[source.reduction.how]);
      case 'procedure':
        return this.emitProcedure(source.procedure)[source.index]!;
      default:
        throw new Error(`A value of kind "${source.kind}" was used outside the place that gives it a meaning.`);
    }
  }

  private emitProcedure(procedure: Procedure): Register[] {
    if (!this.results.has(procedure)) {
      const run = (): Register[] => {
        this.emitSteps(procedure.steps);
        return procedure.results.map((result) => this.emit(result));
      };
      const isNeeded = procedure.sets.length > 0 && this.gates.isNeeded(procedure);
      const isGated = isNeeded && isNeeded.source.kind !== 'constant';
      this.remember(procedure, isGated ? this.emitOnlyIf(isNeeded, procedure.results, run) : run());
    }
    return this.results.get(procedure)!;
  }

  /** Where the test fails, the results are zeros. */
  private emitOnlyIf(test: Value, results: readonly Value[], emitResults: () => Register[]): Register[] {
    const { writer } = this;
    const condition = this.emit(test);
    const variables = results.map(({ type }) => writer.define(type, { kind: 'variable', value: this.filled(type, 0) }));
    const body = this.nested(() =>
      emitResults().forEach((value, index) => writer.append({ kind: 'set', variable: variables[index]!, value })),
    );
    writer.append({ kind: 'if', condition, body });
    return variables;
  }

  private filled(type: Value['type'], value: number): Register {
    if (type !== 'vec3') return this.writer.constant(type, value);
    const part = this.writer.constant('float', value);
    return this.writer.operation('vec3', 'vec3', [part, part, part]);
  }

  private emitSteps(steps: readonly ProcedureStep[]): void {
    for (const step of steps) this.emitStep(step);
  }

  private emitStep(step: ProcedureStep): void {
    const { writer, places } = this;
    switch (step.kind) {
      case 'variable':
        places.set(
          step.variable,
          writer.define(step.variable.type, { kind: 'variable', value: this.emit(step.value) }),
        );
        return;
      case 'get':
        return this.remember(step.result, writer.operation(step.result.type, 'copy', [places.get(step.variable)!]));
      case 'set':
        return writer.append({ kind: 'set', variable: places.get(step.variable)!, value: this.emit(step.value) });
      case 'array':
        places.set(step.array, writer.define(step.array.type, { kind: 'array', length: step.array.length }));
        return;
      case 'arrayGet': {
        const read = { kind: 'arrayGet', array: places.get(step.array)!, index: this.emit(step.index) } as const;
        return this.remember(step.result, writer.define(step.result.type, read));
      }
      case 'arraySet':
        return writer.append({
          kind: 'arraySet',
          array: places.get(step.array)!,
          index: this.emit(step.index),
          value: this.emit(step.value),
        });
      case 'if':
        return this.emitBranch(step.condition, step.body);
      case 'break':
        return writer.append({ kind: 'break', condition: this.emit(step.condition) });
      case 'loop': {
        const count = this.emit(step.count);
        const target = writer.allocate('int');
        const body = this.nested(() => {
          this.remember(step.counter, target);
          this.emitSteps(step.body);
        });
        return writer.append({ kind: 'loop', target, count, body });
      }
      case 'neighbours':
        for (const population of this.binding.populationsOf?.(step.set) ?? []) {
          const radius = this.emit(this.binding.radiusIn(step.set, population));
          const reach = this.reachOf(step.set, radius);
          this.emitSearch(population, reach, () => this.emitBranch(step.set.accepts, step.body));
        }
    }
  }

  private emitBranch(test: Value, steps: readonly ProcedureStep[]): void {
    const condition = this.emit(test);
    this.writer.append({ kind: 'if', condition, body: this.nested(() => this.emitSteps(steps)) });
  }

  private nested(emitBody: () => void): Statement[] {
    const before = this.history.length;
    const body = this.writer.nested(emitBody);
    for (const item of this.history.splice(before)) {
      if ('steps' in item) this.results.delete(item);
      else this.registers.delete(item);
    }
    return body;
  }

  private remember(item: Value | Procedure, registers: Register | Register[]): void {
    if (typeof registers === 'number') this.registers.set(item as Value, registers);
    else this.results.set(item as Procedure, registers);
    this.history.push(item);
  }
}
