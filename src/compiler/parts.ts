import { fail, type Problem } from '../document/problems';
import type { Binning } from '../ir/columns';
import { Families } from '../ir/families';
import { nextSerial, Value, VARIES, type Bool, type Memory } from '../ir/value';
import type { Reduced, SpeciesDescription, Working } from '../sdk/context';
import type { Deposit, FieldDescription, Planes, StandIn } from '../sdk/fields';
import type { Deferred, LiveJobDefinition } from '../sdk/resources';
import type { MotionRule } from '../sdk/signals';
import type { Fold } from '../sdk/terrain';
import type { FlatNode } from './expand';
import { ValueNotes } from './value-notes';

export interface BuiltSpecies extends SpeciesDescription {
  readonly node: FlatNode;
}

export interface BuiltDeposit extends Deposit {
  readonly node: FlatNode;
  /** Those that the node names, which may be none. */
  readonly species: readonly string[];
  /** Stands for whether a species makes it. */
  readonly isMade: Bool;
}

/** Memory that is stored though no kernel reads it, since the host or a live job does. */
export interface HostMemory {
  readonly node: FlatNode;
  readonly memory: Memory;
  /** Of a histogram. */
  readonly binning?: Deferred<Binning>;
}

/** Memory that the host may read and set by its node's id. */
export interface OfferedMemory extends HostMemory {
  readonly modes?: readonly string[];
  readonly clock?: Memory;
}

export type BuiltJob = { readonly key: string; readonly node: FlatNode; readonly input: unknown } & (
  | {
      readonly definition: LiveJobDefinition;
      readonly every?: unknown;
      readonly planes?: Planes;
      readonly standIn?: StandIn;
    }
  | { readonly lanes: readonly Value[]; readonly folds: readonly Fold[] }
);

/** What nodes hand the compiler besides their outputs. */
export class Parts {
  readonly species: BuiltSpecies[] = [];
  readonly fields: (FieldDescription & { readonly node: FlatNode })[] = [];
  readonly deposits: BuiltDeposit[] = [];
  /** Of events and deaths, and the records of a species that breeds. */
  readonly counters: (HostMemory & { readonly species?: readonly string[] })[] = [];
  readonly reports: HostMemory[] = [];
  readonly offered: OfferedMemory[] = [];
  readonly exposed: (HostMemory & { readonly species: readonly string[] })[] = [];
  readonly imposed = new Map<FlatNode, MotionRule[]>();
  readonly jobs: BuiltJob[] = [];
  readonly scenery: { readonly node: FlatNode; readonly item: unknown }[] = [];
  readonly checks: {
    readonly node: FlatNode;
    readonly values: unknown;
    readonly input: string;
    readonly judge: (values: never) => string | undefined;
  }[] = [];
  readonly warnings: { readonly node: FlatNode; readonly problem: Problem; readonly when: Bool | undefined }[] = [];
  readonly attributes = new Map<string, Memory>();
  /** What nodes show the probe of their working. */
  readonly terms = new Map<FlatNode, { readonly name: string; readonly value: Value; readonly working?: Working }[]>();
  /** By their results. */
  readonly reductions = new Map<Value, Reduced & { readonly node: FlatNode }>();
  private readonly firstSerial = nextSerial();
  /** For each value, the index of the node that made it. */
  private readonly makers = this.newNotes();
  private readonly makingNodes: FlatNode[] = [];
  /** The notes serve one kernel at a time, since each would cost as much to make as the graph is large. */
  readonly lowering = { registers: this.newNotes(), rounds: this.newNotes(), families: new Families() };

  /** How many values have been made since the build began. */
  get valueCount(): number {
    return nextSerial() - this.firstSerial;
  }

  newNotes(): ValueNotes {
    return new ValueNotes(this.firstSerial);
  }

  makerOf(value: Value): FlatNode | undefined {
    const index = this.makers.get(value);
    return index < 0 ? undefined : this.makingNodes[index];
  }

  /** Of these values and all behind them, but for those that have a maker. It uses the list up. */
  noteMaker(node: FlatNode, pending: Value[]): void {
    const { makers, makingNodes } = this;
    if (makingNodes.at(-1) !== node) makingNodes.push(node);
    for (let value = pending.pop(); value; value = pending.pop()) {
      if (makers.has(value)) continue;
      makers.set(value, makingNodes.length - 1);
      const { args } = value;
      for (let at = 0; at < args.length; at++) pending.push(args[at]!);
      const inner = innerValues(value);
      for (let at = 0; at < inner.length; at++) pending.push(inner[at]!);
    }
  }

  failAt(value: Value, code: 'cycle' | 'wrong-rate' | 'limit', message: string): never {
    return fail(code, message, { path: this.makerOf(value)?.path });
  }
}

const NO_VALUES: readonly Value[] = [];

/** The values inside a reduction or a procedure, which are not among its arguments. */
export function innerValues({ source }: Value): readonly Value[] {
  if (source.kind === 'reduction')
    return [source.reduction.value, source.reduction.where, source.reduction.set.accepts];
  return source.kind === 'procedure' ? source.procedure.uses : NO_VALUES;
}

/** What an agent's memory held after the step before. */
export function recall<T extends Value['type']>(memory: Memory): Value<T> {
  return new Value(memory.initial.type as T, { kind: 'memory', memory }, [], { varies: VARIES.agent });
}
