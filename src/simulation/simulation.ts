import type { FlatGraph } from '../compiler/expand';
import { GraphError, type Problem } from '../document/problems';
import type { GraphDocument, RunSettings, Triple } from '../document/types';
import type { Backend, Executor } from '../ir/executor';
import type { GridShape } from '../ir/grid';
import type { Plan } from '../ir/plan';
import type { Field, Solid } from '../ir/scene';
import type { Work } from '../sdk/resources';
import { agentsIn, carryRows, describeRows, resizeRows, rowWidth, spawnRows, startRows, timesIn } from './agents';
import type { AgentRows, Agents } from './agents';
import {
  bindDocument,
  gridsFor,
  NO_LIVE_STATES,
  withAdded,
  withLive,
  type Binding,
  type BindOptions,
  type SpeciesInfo,
} from './binding';
import { censusesDue, scheduleOf, type LiveState, type Schedule } from './census';
import { Controls } from './controls';
import { cpuBackend } from './cpu';
import { blameNonFinite } from './non-finite';
import { ResourceCache, type Resources } from './resources';
import { sceneOf, type Scene } from './scene';
import { ProgramInputs, type BuiltinValues, type ProgramSources } from './uniforms';
import { continueFor, finish } from './work';

export type { Scene };

export interface SimulationOptions extends BindOptions {
  /** The fastest CPU back end, if left out. */
  readonly backend?: Backend;
}

export interface UpdateResult {
  /** Whether the document is now the one that runs. If not, the last good one still does. */
  readonly accepted: boolean;
  /** False when only values changed. */
  readonly compiled: boolean;
  readonly problems: readonly Problem[];
}

export interface UpdateOptions {
  /** Bakes changed ground coarsely, to show a drag at once. `isDraft` then says whether another update is due. */
  readonly draft?: boolean;
  /** What Game Obstacles nodes give. Left out, they stay as they are. */
  readonly hostSolids?: readonly Solid[];
}

/** All that a run has come to, as plain data. It leaves out the document, and what the host sets each step. */
export interface Snapshot {
  readonly steps: number;
  readonly time: number;
  readonly species: readonly AgentRows[];
  readonly live: ReadonlyMap<string, LiveState>;
  readonly added: ReadonlyMap<string, number>;
  readonly drops: number;
}

const START: Snapshot = { steps: 0, time: 0, species: [], live: NO_LIVE_STATES, added: new Map(), drops: 0 };

/** A running graph. Edits keep the agents, and a change of values alone never compiles. */
export class Simulation {
  steps = 0;
  /** Simulated seconds. */
  time = 0;
  /** How many plans it has compiled. */
  compiles = 0;
  readonly controls = new Controls();
  species: readonly SpeciesInfo[] = [];
  executor!: Executor;
  backend: Backend;
  private binding!: Binding;
  private inputs!: ProgramInputs;
  private grids: (GridShape | undefined)[] = [];
  private schedule: Schedule = [];
  private censuses: Work<void> | undefined;
  /** How many agents the host has added to each species, less those that it has removed. */
  private added: ReadonlyMap<string, number> = new Map();
  private readonly builtins = {} as { -readonly [Key in keyof BuiltinValues]: BuiltinValues[Key] };

  /** Throws a `GraphError` if the document cannot run. */
  constructor(
    document: GraphDocument,
    private readonly options: SimulationOptions = {},
    private readonly cache = new ResourceCache(cpuBackend()),
    bound = bindDocument(document, cache, options),
  ) {
    this.backend = options.backend ?? cpuBackend();
    this.install(bound, this.backend, START);
  }

  /** The constructor, in slices. */
  static *opening(document: GraphDocument, options: SimulationOptions = {}): Work<Simulation> {
    const cache = new ResourceCache(cpuBackend());
    const bound = bindDocument(document, cache, options);
    yield* bound.resources.prepare();
    return new Simulation(document, options, cache, bound);
  }

  /** The one that runs. */
  get document(): GraphDocument {
    return this.binding.document;
  }

  get graph(): FlatGraph {
    return this.binding.graph;
  }

  get ground(): Field | undefined {
    return this.binding.resources.ground();
  }

  get isDraft(): boolean {
    return this.binding.resources.isDraft;
  }

  get plan(): Plan {
    return this.binding.compiled.plan;
  }

  get settings(): RunSettings {
    return this.binding.graph.settings;
  }

  /** Warnings, and errors on nodes that nothing running depends on. */
  get problems(): readonly Problem[] {
    return [...this.binding.graph.problems, ...this.binding.compileProblems];
  }

  /** What jobs say of their latest results, such as that a goal cannot be reached. */
  warnings(): Problem[] {
    return this.binding.resources.warnings();
  }

  /** Takes an edited document from the next step on. */
  update(document: GraphDocument, options?: UpdateOptions): UpdateResult {
    return finish(this.updating(document, options));
  }

  /** `update`, in slices. The document before runs until the last, so the work can be dropped at any point. */
  *updating(document: GraphDocument, options: UpdateOptions = {}): Work<UpdateResult> {
    const before = this.binding;
    const { draft, hostSolids = before.resources.options.hostSolids } = options;
    try {
      const next = bindDocument(document, this.cache, this.options, before, { draft, hostSolids, live: this.live });
      yield* next.resources.prepare();
      // Steps between the slices may have moved the live jobs on.
      this.install(withLive(next, this.live), this.backend);
      return { accepted: true, compiled: next.compiled !== before.compiled, problems: this.problems };
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      return { accepted: false, compiled: false, problems: error.problems };
    }
  }

  /** Moves the flock to another back end. If that one cannot run the plan, this throws and nothing changes. */
  setBackend(backend: Backend): void {
    this.install(this.binding, backend);
  }

  restart(): void {
    if (this.isDraft) this.update(this.document);
    this.restore(START);
  }

  /** On the GPU this waits for a read-back, unless `read` gets the rows another way. */
  snapshot(read = (index: number): Float32Array => this.executor.read(index).slice()): Snapshot {
    const species = this.species.map(({ plan }, index) => describeRows(plan, read(index)));
    return {
      steps: this.steps,
      time: this.time,
      species,
      live: this.live,
      added: this.added,
      drops: this.controls.values.drops,
    };
  }

  /** Goes back to a snapshot, from which the run repeats exactly. Edits since then stay. */
  restore(snapshot: Snapshot): void {
    this.install(withLive(this.binding, snapshot.live), this.backend, snapshot);
  }

  /** `undefined` takes the player away. */
  setPlayer(position: Triple | undefined, velocity?: Triple): void {
    this.controls.setPlayer(position, velocity);
  }

  /** Changes the agents of a species, and with them its count. `change` is given a copy of their rows. */
  changeAgents(index: number, change: (rows: Float32Array, resources: Resources) => Float32Array): void {
    const { plan, count } = this.species[index]!;
    const rows = change(this.executor.read(index).slice(), this.binding.resources);
    const added = new Map(this.added).set(
      plan.key,
      (this.added.get(plan.key) ?? 0) + rows.length / rowWidth(plan) - count,
    );
    const species = withAdded(this.binding, added);
    this.executor.write(index, rows);
    this.added = added;
    this.species = species;
    this.grids = gridsFor({ ...this.binding, species }, this.backend);
  }

  /** Works for a while on the live jobs that the next step waits for. Returns whether they are done. */
  getReady(milliseconds = Infinity): boolean {
    if (this.schedule.length === 0) return true;
    const censuses = this.censuses ?? this.takeCensuses();
    this.censuses = undefined;
    if (!continueFor(censuses, milliseconds).done) this.censuses = censuses;
    return this.censuses === undefined;
  }

  /** Where the next step's uniforms and tables come from, for another program over the same graph. */
  sources(): ProgramSources {
    const { resources } = this.binding;
    return {
      builtins: { ...this.currentBuiltins() },
      literal: (key) => resources.literal(key),
      table: (key) => resources.table(key),
    };
  }

  step(count = 1): void {
    for (let done = 0; done < count; done++) {
      this.getReady();
      this.executor.step(this.currentInputs().words, this.grids);
      this.controls.stepped();
      this.steps++;
      this.time += this.settings.timeStep;
    }
  }

  /** A copy of one species' agents, by its index in `species`. On the GPU this waits for a read-back. */
  agents(index = 0): Agents {
    return agentsIn(this.executor.read(index), rowWidth(this.species[index]!.plan));
  }

  /** How many times each event has happened to the present agents. */
  events(): { name: string; species: string; path: readonly string[]; count: number }[] {
    return this.species.flatMap(({ name: species, plan }, index) => {
      if (plan.events.length === 0) return [];
      const rows = this.executor.read(index);
      return plan.events.map(({ name, origin, column }) => {
        return { name, species, path: this.plan.origins[origin]!.path, count: timesIn(plan, rows, column) };
      });
    });
  }

  scene(): Scene {
    return sceneOf(this.binding);
  }

  /** Names the node behind any force that was not finite on the last step, and was therefore ignored. */
  findNonFinite(): Problem | undefined {
    return blameNonFinite(this, this.currentInputs(), this.grids);
  }

  dispose(): void {
    this.executor.dispose();
    this.cache.dispose();
  }

  private currentBuiltins(): BuiltinValues {
    Object.assign(this.builtins, this.controls.values);
    this.builtins.step = this.steps;
    this.builtins.time = this.time;
    return this.builtins;
  }

  private currentInputs(): ProgramInputs {
    this.inputs.setBuiltins(this.currentBuiltins());
    return this.inputs;
  }

  private get live(): ReadonlyMap<string, LiveState> {
    return this.binding.resources.options.live ?? NO_LIVE_STATES;
  }

  private *takeCensuses(): Work<void> {
    const due = censusesDue(this, this.schedule, this.binding.resources);
    if (due.length === 0) return;
    const next = withLive(this.binding, new Map([...this.live, ...due]));
    yield* next.resources.prepare();
    this.install(next, this.backend);
  }

  /** The agents come from the snapshot, or with none they are kept. */
  private install(next: Binding, backend: Backend, from?: Snapshot): void {
    const before = this.binding as Binding | undefined;
    const { step: program } = next.compiled.plan;
    const isReload = before?.compiled !== next.compiled || backend !== this.backend;
    const species = withAdded(next, from?.added ?? this.added);
    finish(next.resources.prepare());
    const rows = species.map((each) =>
      from
        ? this.rowsFrom(
            from.species.find(({ key }) => key === each.plan.key),
            each,
            next.resources,
          )
        : this.keptRows(each, next.resources, isReload),
    );
    const executor = isReload ? backend.load(program) : this.executor;
    const inputs = isReload ? new ProgramInputs(program) : this.inputs;
    try {
      rows.forEach((state, index) => state && executor.write(index, state));
      if (inputs.bind(next.resources) || isReload) executor.setTables(inputs.tables);
    } catch (error) {
      if (isReload) executor.dispose();
      throw error;
    }
    if (isReload && before) this.executor.dispose();
    if (before?.compiled !== next.compiled) this.compiles++;

    const { seed, timeStep, worldSize } = next.resources.builtins;
    Object.assign(this.builtins, { seed, timeStep, worldSize });
    this.binding = next;
    this.backend = backend;
    this.executor = executor;
    this.inputs = inputs;
    this.species = species;
    this.grids = gridsFor({ ...next, species }, backend);
    this.schedule = scheduleOf(next);
    this.censuses = undefined;
    if (from) {
      this.steps = from.steps;
      this.time = from.time;
      this.added = from.added;
      this.controls.values.drops = from.drops;
    }
  }

  /** The rows to give the executor, or nothing where those that it has are right. */
  private keptRows(species: SpeciesInfo, resources: Resources, isReload: boolean): Float32Array | undefined {
    const index = this.species.findIndex(({ plan }) => plan.key === species.plan.key);
    const old = this.species[index];
    if (old && !isReload && old.count === species.count) return undefined;
    return this.rowsFrom(old && describeRows(old.plan, this.executor.read(index).slice()), species, resources);
  }

  private rowsFrom(old: AgentRows | undefined, { name, count, plan }: SpeciesInfo, resources: Resources): Float32Array {
    if (old) return resizeRows(plan, carryRows(old, plan, resources), count, resources);
    const start = this.options.start?.get(name);
    return start ? startRows(plan, start, resources) : spawnRows(plan, 0, count, resources);
  }
}
