import { formatCount, LIMITS } from '../document/limits';
import { fail } from '../document/problems';
import { compareText } from '../document/text';
import { STATE, STATE_WIDTH, type Column, type Schema } from '../ir/columns';
import type { Accumulation } from '../ir/kernel';
import { bool, type Float, type Memory, type NeighbourSet, type Value } from '../ir/value';
import { postOrder } from '../ir/walk';
import type { Trait } from '../sdk/world';
import type { Storage } from './lower';
import { innerValues, recall, type BuiltDeposit, type BuiltSpecies, type HostMemory, type Parts } from './parts';
import { ColumnLayout } from './program';
import { ALL_SPECIES } from '../sdk/whole-species';

const MAX_STAGES = 16;
/** Each species gets its own copy of the rules that it shares, and a loop for each species that it looks at. */
const MOST_OPERATIONS = 4_000_000;
const OPERATIONS_A_SEARCH = 100;
const ANSWERS = [bool(false), bool(true)];

/** What one species must store and publish, given everything that every species reads. */
export class SpeciesNeeds {
  readonly memory = new Map<Memory, Column>();
  /** The style columns, which come first after the state, each with its value. */
  readonly styles = new Map<Column, Value>();
  readonly published = new Map<Value, Storage>();
  /** Those of the published values that are totalled over the species. */
  readonly totalled = new Map<Value, Accumulation>();
  /** What an empty row keeps in each memory that a parent passes on. */
  readonly inherited = new Map<Memory, Value>();
  /** The state's columns, then those of each stage. */
  readonly layouts = [new ColumnLayout(STATE_WIDTH)];
  readonly searchedWith = new Set<Value>();
  /** The radii that it searches each population with. */
  readonly searches = new Map<number, Set<Float>>();
  /** Every set of neighbours that its step looks at. */
  readonly sets: NeighbourSet[] = [];
  private readonly fitted = new Map<NeighbourSet, Float>();

  constructor(
    readonly species: BuiltSpecies,
    readonly counters: readonly HostMemory[],
    readonly shown: readonly HostMemory[],
    readonly liveJobs: string[],
    readonly deposits: readonly BuiltDeposit[],
    private readonly hasStartFile = false,
  ) {
    const { style, tint } = species;
    for (const [name, value] of Object.entries<Value>(
      style ? { colour: style.colour, scale: style.scale } : tint ? { tint } : {},
    ))
      this.styles.set(this.place({ use: { role: 'style' }, key: name, name, initial: value }), value);
    const playing = counters.filter(({ memory }) => memory.use.role === 'playing');
    if (playing.length > 0) this.layouts[0] = new ColumnLayout(this.layouts[0]!.width);
    for (const { memory } of playing) this.memory.set(memory, this.place(memory));
  }

  get schema(): Schema {
    const columns = [...Object.values(STATE), ...this.styles.keys(), ...this.memory.values()];
    return { width: this.layouts[0]!.width, columns };
  }

  /** What a start file gave outlasts its agent, for the next in that row that has no parent. */
  staysInRow({ role }: Memory['use']): boolean {
    return role === 'attribute' && (this.hasStartFile || this.species.listing?.isStart === true);
  }

  /** Finds room in the row. */
  place({ use, key, name, initial }: Memory): Column {
    const type = initial.type as Column['type'];
    const offset = this.layouts[0]!.place(type);
    if (this.layouts[0]!.width > LIMITS.agentFloats)
      this.refuse(
        `Each agent would keep more than the limit of ${formatCount(LIMITS.agentFloats)} numbers. Use fewer nodes that remember something.`,
      );
    return { ...use, key, name, type, offset };
  }

  refuse(message: string): never {
    return fail('limit', message, { path: this.species.node.path });
  }

  /** How far a search for this species reaches. */
  radiusIn(set: NeighbourSet): Float {
    if (!set.fit) return set.radius;
    if (!this.fitted.has(set)) this.fitted.set(set, set.fit.radius(this.species.bodies.largest));
    return this.fitted.get(set)!;
  }

  /** What a trait is for this species. A choice by a trait that is a constant comes to one side, so the other costs nothing. */
  traitBehind(value: Value): Value | undefined {
    const { source, args } = value;
    if (source.kind === 'trait') return this.species.traits[source.trait as Trait] ?? this.makesDeposit(value);
    if (source.kind !== 'operation' || source.operation !== 'select') return undefined;
    const known = args[0]!.source.kind === 'trait' ? this.traitBehind(args[0]!)!.source : undefined;
    return known?.kind === 'constant' ? args[known.value ? 1 : 2] : undefined;
  }

  private makesDeposit(question: Value): Value | undefined {
    return ANSWERS[+this.deposits.some(({ isMade }) => isMade === question)];
  }

  /** What it takes to work a value out on this step. */
  inputsOf(value: Value): readonly Value[] {
    const trait = this.traitBehind(value);
    if (trait) return [trait];
    const inner = innerValues(value);
    return inner.length > 0 ? value.args.concat(inner) : value.args;
  }
}

export function reportsTo(job: { readonly key: string }, parts: Parts): Parts['reports'] {
  return parts.reports.filter(({ memory: { use } }) => use.role === 'report' && use.job === job.key);
}

/** A field's cell has no species of its own, and stands for all. */
export function populationsOf(
  { species }: Pick<NeighbourSet, 'species'>,
  own: number | undefined,
  all: readonly SpeciesNeeds[],
): number[] {
  if (species === 'own' && own !== undefined) return [own];
  if (species === 'own' || species.includes(ALL_SPECIES)) {
    const recording = all[own ?? -1]?.species.ghostsOf;
    return all.flatMap(({ species: { ghostsOf, node } }, index) =>
      ghostsOf === recording || (species !== 'own' && species.includes(node.key)) ? index : [],
    );
  }
  if (!POPULATIONS.has(all)) POPULATIONS.set(all, new Map(all.map((needs, index) => [needs.species.node.key, index])));
  const byKey = POPULATIONS.get(all)!;
  return [...new Set(species)].flatMap((key) => byKey.get(key) ?? []).sort((a, b) => a - b);
}

const POPULATIONS = new WeakMap<readonly SpeciesNeeds[], ReadonlyMap<string, number>>();

/** What an earlier stage must have published, and for which populations, before a value can be read. */
export function publishedFor(
  value: Value,
  reader: number | undefined,
  all: readonly SpeciesNeeds[],
): [number, Value][] {
  const { source } = value;
  switch (source.kind) {
    case 'published':
    case 'total':
      return populationsOf(source.kind === 'total' ? source : value.set!, reader, all).map((at) => [at, source.value]);
    case 'partner':
      return [[reader!, value]];
    case 'ofRow':
      return [[reader!, source.value]];
    default:
      return [];
  }
}

/**
 * Follows each species' next state back to every memory, search and neighbour's value that it needs. A memory that is
 * offered to the host, and that none of them needs, is then kept by those that `keepersOf` gives.
 */
export function findNeeds(
  all: readonly SpeciesNeeds[],
  parts: Parts,
  keepersOf: (offered: HostMemory) => readonly BuiltSpecies[],
): void {
  const wanted = all.map(() => new Set<Value>());
  const memories = all.map(() => new Set<Memory>());
  const pending: Value[] = [];
  /** The species that needs each of those. */
  const readers: number[] = [];
  const need = (index: number, value: Value): void => {
    readers.push(index);
    pending.push(value);
  };
  all.forEach(({ species, styles, counters, shown, deposits }, index) => {
    const kept = [...counters, ...shown].map(({ memory }) => recall(memory));
    const deposited = deposits.flatMap(({ column, row, value }) => [column, row, value]);
    for (const value of [...Object.values(species.next), ...styles.values(), ...kept, ...deposited]) need(index, value);
  });
  /** Has the species that a value is read from publish it. */
  const publish = (value: Value, reader: number | undefined): void => {
    const { source } = value;
    for (const [target, published] of publishedFor(value, reader, all)) {
      if (source.kind === 'total') all[target]!.totalled.set(published, source.how);
      wanted[target]!.add(published);
      need(target, published);
    }
  };
  for (const { rule, standIn } of parts.fields)
    postOrder<Value>(
      rule,
      (value) => (standIn(value) ? [] : [...value.args, ...innerValues(value)]),
      (value) => publish(value, undefined),
    );
  let operations = 0;
  const ownOperations = all.map(() => 0);
  const spend = (count: number): void => {
    if ((operations += count) <= MOST_OPERATIONS) return;
    fail(
      'limit',
      `The species and their rules come to more than the limit of ${formatCount(MOST_OPERATIONS)} operations. Use fewer species, or let each see fewer others.`,
    );
  };
  // Most values are reached by one species only, and so need no place in a set.
  const firstToReach = parts.newNotes();
  const alsoReached = all.map(() => new Set<Value>());
  const isNewTo = (index: number, value: Value): boolean => {
    const first = firstToReach.get(value);
    if (first < 0) firstToReach.set(value, index);
    return first < 0 || (first !== index && alsoReached[index]!.size < alsoReached[index]!.add(value).size);
  };
  const follow = (tunesGrids: boolean): void => {
    for (let value = pending.pop(); value; value = pending.pop()) {
      const index = readers.pop()!;
      if (!isNewTo(index, value)) continue;
      const needs = all[index]!;
      spend(1);
      if (++ownOperations[index]! > LIMITS.speciesOperations)
        needs.refuse(
          `Its rules come to more than the limit of ${formatCount(LIMITS.speciesOperations)} operations. Use fewer.`,
        );
      const inputs = needs.inputsOf(value);
      for (let at = 0; at < inputs.length; at++) need(index, inputs[at]!);
      const { source } = value;
      if (source.kind === 'operation' || source.kind === 'constant' || source.kind === 'uniform') continue;
      if (source.kind === 'memory') {
        memories[index]!.add(source.memory);
        if (source.memory.next) need(index, source.memory.next);
        if (needs.species.isMortal) need(index, source.memory.initial);
        const { inherit } = needs.species;
        if (inherit && source.memory.passedOn && !needs.inherited.has(source.memory)) {
          const { passedOn, initial, use, keepsPace, next = value } = source.memory;
          const inherited = inherit(passedOn, keepsPace ? next : value, needs.staysInRow(use) ? value : initial);
          needs.inherited.set(source.memory, inherited);
          need(index, inherited);
        }
      }
      const sets =
        source.kind === 'reduction' ? [source.reduction.set] : source.kind === 'procedure' ? source.procedure.sets : [];
      for (const set of sets) {
        needs.sets.push(set);
        for (const target of populationsOf(set, index, all)) {
          if (target !== index) spend(OPERATIONS_A_SEARCH);
          const sought = all[target]!;
          const radius = sought.radiusIn(set);
          // The grid decides the order of sums, so what only the host reads must leave it as it is.
          if (tunesGrids || sought.searchedWith.size === 0)
            sought.searchedWith.add(set.fit?.usual?.(sought.species.bodies.usual) ?? radius);
          needs.searches.set(target, (needs.searches.get(target) ?? new Set<Float>()).add(radius));
          if (!set.fit) continue;
          need(index, radius);
          measure(target);
        }
      }
      publish(value, index);
    }
  };
  follow(true);
  const needed = new Set(memories.flatMap((each) => [...each]));
  for (const offered of parts.offered) {
    if (needed.has(offered.memory)) continue;
    const keepers = new Set(keepersOf(offered));
    all.forEach(({ species }, index) => keepers.has(species) && need(index, recall(offered.memory)));
  }
  follow(false);

  all.forEach((needs, index) => {
    // Counters keep the order of their nodes, which is the order in which the host hears of them.
    const sorted = [...memories[index]!].sort((a, b) => compareText(a.key, b.key));
    for (const memory of new Set([...needs.counters.map((counter) => counter.memory), ...sorted]))
      if (!needs.memory.has(memory)) needs.memory.set(memory, needs.place(memory));
    for (const value of wanted[index]!) stageOf(index, value, 1);
  });

  /** Starts the census of a species' bodies, if it needs one, and has the species store what that is told. */
  function measure(index: number): void {
    const { species, liveJobs } = all[index]!;
    const job = species.bodies.measuredBy;
    if (!job || liveJobs.includes(job.key)) return;
    liveJobs.push(job.key);
    for (const { memory } of reportsTo(job, parts)) need(index, recall(memory));
  }

  /** A published value waits for the stages of the neighbours' values that it reads. */
  function stageOf(index: number, published: Value, depth: number): number {
    const needs = all[index]!;
    const known = needs.published.get(published);
    if (known) return known.buffer;
    let stage = 1;
    const message = `Neighbours' values depend on each other deeper than the limit of ${MAX_STAGES} stages.`;
    const tooMany = (): never => parts.failAt(published, 'limit', message);
    if (depth > MAX_STAGES) tooMany();
    postOrder(
      [published],
      (value) => needs.inputsOf(value),
      (value) => {
        for (const [target, before] of publishedFor(value, index, all))
          if (before !== published || value !== published)
            stage = Math.max(stage, stageOf(target, before, depth + 1) + 1);
      },
    );
    if (stage > MAX_STAGES) tooMany();
    while (needs.layouts.length <= stage) needs.layouts.push(new ColumnLayout());
    needs.published.set(published, { buffer: stage, column: needs.layouts[stage]!.place(published.type) });
    return stage;
  }
}
