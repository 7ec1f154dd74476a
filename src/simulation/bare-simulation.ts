import type { FlatGraph } from '../compiler/expand';
import { GraphError, type Problem } from '../document/problems';
import type { GraphDocument, RunSettings, Triple } from '../document/types';
import { AgentTable } from '../ir/agent-table';
import type { CellImage, Cells } from '../ir/cells';
import { counterColumns } from '../ir/columns';
import type { Backend, Executor } from '../ir/executor';
import type { GridShape } from '../ir/grid';
import type { Instances } from '../ir/instances';
import type { Plan, Program } from '../ir/plan';
import type { Field } from '../ir/scene';
import type { Work } from '../sdk/resources';
import { adviceFor } from './advice';
import {
  agentsIn,
  carryAgents,
  listedStart,
  namedValuesIn,
  resizeAgents,
  spawnAgents,
  startAgents,
  type Agents,
  type StartAgents,
} from './agents';
import { bindDocument, gridsFor, withAdded, withLive, withValues } from './bound-graph';
import type { BindOptions, BoundGraph, SpeciesInfo } from './bound-graph';
import { censusesDue, scheduleOf, type Schedule } from './census';
import { Controls } from './controls';
import { cpuBackend } from './cpu';
import { carriedCells, fieldsOf, savedFields, tableOfField, type FieldInfo } from './fields';
import { fullnessWarnings } from './fullness';
import { blameNonFinite } from './non-finite';
import { posesIn, type Poses } from './poses';
import { readersOf } from './readers';
import { ResourceCache } from './resource-cache';
import type { JobOptions, Resources, SlotValues } from './resources';
import { keepPace, type Pacing } from './rounds';
import { sceneOf, type Scene } from './scene';
import { NO_LIVE_STATES, START, type Snapshot } from './snapshot';
import { crowdingWarnings, spaceOut, type Arrivals } from './spacing';
import { ProgramInputs, type BuiltinValues, type ProgramSources } from './uniforms';
import { WarningLog } from './warning-log';
import { continueFor, finish } from './work';

export type { Scene, Snapshot };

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

/** After a `draft`, `isDraft` says whether another update is due. */
export interface UpdateOptions extends Pick<JobOptions, 'draft' | 'values'> {
  /** Where the edited graph goes on. On the same back end, if left out. */
  readonly backendFor?: (program: Program) => Backend;
}

/** A running graph, of the nodes that it is handed. Edits keep the agents, and a change of values alone never compiles. */
export class BareSimulation {
  steps = 0;
  /** Simulated seconds. */
  time = 0;
  /** How many plans it has compiled. */
  compiles = 0;
  readonly controls = new Controls(() => this.scene());
  species: readonly SpeciesInfo[] = [];
  fields: readonly FieldInfo[] = [];
  backend: Backend;
  /** By the keys of their plans. */
  private speciesIndices: ReadonlyMap<string, number> = new Map();
  private executor!: Executor;
  protected bound!: BoundGraph;
  private inputs!: ProgramInputs;
  protected grids: (GridShape | undefined)[] = [];
  private repeats: number[] = [];
  private schedule: Schedule = [];
  private censuses: Work<void> | undefined;
  private pacing: Pacing | undefined;
  /** Kept until the document or a value changes. */
  private advised: readonly Problem[] | undefined;
  private added = START.added;
  /** How many bodies found no room when they were spawned, by the key of their species. */
  private crowding: ReadonlyMap<string, number> = new Map();
  private readonly warningLog = new WarningLog();
  private readonly builtins = {} as { -readonly [Key in keyof BuiltinValues]: BuiltinValues[Key] };

  /** Throws a `GraphError` if the document cannot run. */
  constructor(
    document: GraphDocument,
    private readonly options: SimulationOptions,
    private readonly cache = new ResourceCache(cpuBackend()),
    bound = bindDocument(document, cache, options),
  ) {
    this.backend = options.backend ?? cpuBackend();
    this.install(bound, this.backend, START);
  }

  /** The one that runs. */
  get document(): GraphDocument {
    return this.bound.document;
  }

  get graph(): FlatGraph {
    return this.bound.graph;
  }

  get ground(): Field | undefined {
    return this.bound.resources.ground();
  }

  get isDraft(): boolean {
    return this.bound.resources.isDraft;
  }

  get threads(): number {
    return this.executor.threads ?? 1;
  }

  get plan(): Plan {
    return this.bound.compiled.plan;
  }

  get settings(): RunSettings {
    return this.bound.graph.settings;
  }

  /** Warnings, and errors on nodes that nothing running depends on. */
  get problems(): readonly Problem[] {
    return [...this.bound.graph.problems, ...this.bound.compileProblems];
  }

  /** Warnings of what has no effect, or less than it seems to. */
  advice(): readonly Problem[] {
    return (this.advised ??= adviceFor(this.bound));
  }

  /** What jobs say of their latest results, such as that a goal cannot be reached. */
  warnings(): Problem[] {
    return [...this.bound.resources.warnings().values(), ...crowdingWarnings(this, this.crowding)];
  }

  /** The same, with any that came and went since the start, or since the last `restore`, and of full species. It waits, as `table` does. */
  warningsOfRun(): Problem[] {
    return [
      ...this.warningLog.with(this.bound.resources.warnings()),
      ...crowdingWarnings(this, this.crowding),
      ...fullnessWarnings(this, (index) => this.table(index)),
    ];
  }

  /** Takes an edited document from the next step on. */
  update(document: GraphDocument, options?: UpdateOptions): UpdateResult {
    return finish(this.updating(document, options));
  }

  /** `update`, in slices. The document before runs until the last, so the work can be dropped at any point. */
  *updating(document: GraphDocument, { backendFor, ...options }: UpdateOptions = {}): Work<UpdateResult> {
    const before = this.bound;
    try {
      const jobOptions = { ...options, live: this.live, isPaced: this.pacing !== undefined };
      const next = bindDocument(document, this.cache, this.options, before, jobOptions);
      yield* next.resources.prepare();
      // Steps between the slices may have moved the live jobs on.
      this.install(withLive(next, this.live), backendFor?.(next.compiled.plan.step) ?? this.backend);
      this.advised = undefined;
      this.controls.sceneChanged();
      return { accepted: true, compiled: next.compiled !== before.compiled, problems: this.problems };
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      return { accepted: false, compiled: false, problems: error.problems };
    }
  }

  /**
   * Puts values that pass `fitsSlot` into their slots, until the next `update`. Only the jobs that read them run again.
   * If they cannot run, this throws a `GraphError` and nothing changes.
   */
  setValues(values: SlotValues): void {
    const keys = [...values.keys()];
    const readers = readersOf(this.plan);
    const reachesJobs = keys.some((key) => readers.of(key).jobs.size > 0);
    const next = withValues(this.bound, values, this.options);
    if (next.species === this.bound.species) {
      if (reachesJobs) finish(next.resources.prepare());
      if (reachesJobs) this.patchTables(next.resources);
      this.inputs.setParameters(next.resources, keys);
      this.bound = next;
      this.censuses = undefined;
    } else this.install(next, this.backend, undefined, keys);
    this.advised = undefined;
    this.controls.sceneChanged();
  }

  /**
   * From now on, jobs repair their results and planners spread their work over the steps, so that no change makes a step
   * wait long. Before the first plans it does nothing. Only `restore` ends it.
   */
  pace(): void {
    if (this.pacing || this.steps === 0 || this.schedule.some(({ key }) => !this.live.has(key))) return;
    this.pacing = { rounds: new Map(), step: -1 };
    this.bound = { ...this.bound, resources: this.bound.resources.paced() };
  }

  /** Moves the flock to another back end. If that one cannot run the plan, this throws and nothing changes. */
  setBackend(backend: Backend): void {
    this.install(this.bound, backend);
  }

  restart(): void {
    if (this.isDraft) this.update(this.document);
    this.restore(START);
  }

  snapshot(): Snapshot {
    return this.snapshotter()(
      this.species.map((_, index) => this.table(index)),
      this.allCells(),
    );
  }

  /** Of the run as it is now, with no wait for a read-back. */
  snapshotLater(): Promise<Snapshot> {
    return this.readLater(this.snapshotter(), true);
  }

  /** Goes back to a snapshot, from which the run repeats exactly. Edits since then stay. */
  restore(snapshot: Snapshot): void {
    const { live, paced } = snapshot;
    const next = withLive(this.bound, live);
    const resources = paced || this.pacing ? next.resources.withPacing(paced?.results) : next.resources;
    this.install({ ...next, resources }, this.backend, snapshot);
    this.pacing = paced && { rounds: paced.rounds, step: paced.step };
  }

  /** `undefined` takes the player away. */
  setPlayer(position: Triple | undefined, velocity?: Triple): void {
    this.controls.setPlayer(position, velocity);
  }

  /** Changes the agents of a species, and with them its count. `change` is given a copy of their table. */
  changeAgents(index: number, change: (table: AgentTable, resources: Resources) => AgentTable): void {
    this.pace();
    const { plan, count } = this.species[index]!;
    const table = change(this.table(index).copy(), this.bound.resources);
    const added = new Map(this.added).set(plan.key, (this.added.get(plan.key) ?? 0) + table.count - count);
    const species = withAdded(this.bound, added);
    this.executor.write(index, table.floats);
    this.added = added;
    this.species = species;
    this.grids = gridsFor({ ...this.bound, species }, this.backend);
  }

  /** Takes back what `table` gave, with other values in its rows. */
  putBack(index: number, table: AgentTable): void {
    if (this.backend.queuesSteps) this.executor.write(index, table.floats);
  }

  /** Rows for new agents of a species, which are not among its own until `changeAgents` adds them. */
  newAgents(index: number, start: StartAgents): AgentTable {
    return startAgents(this.species[index]!.plan, start, this.bound.resources);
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
    const { resources } = this.bound;
    return {
      builtins: { ...this.currentBuiltins() },
      literal: (key) => resources.literal(key),
      table: (key) => resources.table(key),
    };
  }

  step(count = 1): void {
    for (let done = 0; done < count; done++) {
      this.getReady();
      this.executor.step(this.currentInputs().words, this.grids, this.repeats);
      this.controls.stepped(this.settings.timeStep);
      this.steps++;
      this.time += this.settings.timeStep;
    }
  }

  /**
   * The agents of one species, by its index in `species`, to be read before the next step or edit. Like all that is read
   * from it, it waits for any steps that the back end has queued.
   */
  table(index: number): AgentTable {
    return new AgentTable(this.species[index]!.plan.schema, this.executor.read(index));
  }

  /** A copy of one field, by its index in `fields`. It waits, as `table` does. */
  cells(index: number): Cells {
    return this.executor.readField(index);
  }

  cellsLater(index: number): Promise<Cells> {
    return this.executor.readFieldLater(index);
  }

  fieldImage(index: number): CellImage {
    return this.executor.fieldImage(index);
  }

  allCells(): Cells[] {
    return this.fields.map((_, index) => this.cells(index));
  }

  /**
   * Calls `use` with every species' table as it is now: at once, or when they have come. They are valid during that call.
   * It is given the fields only `withFields`.
   */
  readLater<T>(use: (tables: readonly AgentTable[], fields: readonly Cells[]) => T, withFields = false): Promise<T> {
    const { species } = this;
    return this.executor.readLater(
      (rows, fields) =>
        use(
          species.map(({ plan }, index) => new AgentTable(plan.schema, rows[index]!)),
          fields,
        ),
      withFields,
    );
  }

  agents(index = 0): Agents {
    return agentsIn(this.table(index));
  }

  /** For each of the species' `values`, those of `agents`. */
  values(index: number): Float32Array[] {
    return namedValuesIn(this.table(index), this.species[index]!.plan);
  }

  poses(index: number): Poses {
    return posesIn(this.table(index), this.species[index]!.look);
  }

  instances(index: number): Instances {
    return this.executor.instances(index, this.species[index]!.plan.schema);
  }

  /** How many times each event has happened, deaths included. It waits, as `table` does. */
  events(): { name: string; species: string; path: readonly string[]; count: number }[] {
    return this.species.flatMap(({ name: species, plan }, index) => {
      let table: AgentTable | undefined;
      return counterColumns(plan.schema).map((column) => {
        const { path } = this.plan.origins[plan.counterOrigins[column.key]!]!;
        return { name: column.name, species, path, count: (table ??= this.table(index)).sum(column) };
      });
    });
  }

  scene(): Scene {
    return sceneOf(this.bound);
  }

  /** Whether some steering was not finite lately. It never waits. */
  pollNonFinite(): boolean {
    return this.executor.pollNonFinite(this.species.map(({ plan }) => plan.schema));
  }

  /** Names the node behind any force that was not finite on the last step, and was therefore ignored, or a field that has overflowed. */
  findNonFinite(): Problem | undefined {
    return blameNonFinite(this, this.currentInputs(), this.grids);
  }

  /** Returns once the steps so far are done, for timing them. */
  wait(): void {
    this.executor.wait();
  }

  /** Of every species' table and every field, and so of a snapshot or a read-back. */
  tableBytes(): number {
    const ofFields = this.fields.reduce((sum, { start }) => sum + start.cells.floats.byteLength, 0);
    return this.species.reduce((sum, { count, plan }) => sum + count * plan.schema.width * 4, ofFields);
  }

  memoryBytes(): number {
    return this.executor.memoryBytes();
  }

  dispose(): void {
    this.executor.dispose();
    this.cache.dispose();
  }

  /** Notes all of a snapshot but its agents and cells. */
  private snapshotter(): (tables: readonly AgentTable[], cells: readonly Cells[]) => Snapshot {
    const { steps, time, live, added, species, fields } = this;
    const { actionCounts, walker } = this.controls;
    const paced = this.pacing && { ...this.pacing, results: this.bound.resources.repairable() };
    const now = { steps, time, live, added, actionCounts, walker, ...(paced && { paced }) };
    return (tables, cells) => ({
      ...now,
      fields: savedFields(fields, cells),
      species: tables.map(({ schema, floats }, index) => ({
        key: species[index]!.plan.key,
        schema,
        floats: floats.slice(),
      })),
    });
  }

  private currentBuiltins(): BuiltinValues {
    Object.assign(this.builtins, this.controls.values);
    this.builtins.actionCounts = this.controls.actionCounts;
    this.builtins.step = this.steps;
    this.builtins.time = this.time;
    return this.builtins;
  }

  protected currentInputs(): ProgramInputs {
    this.inputs.setBuiltins(this.currentBuiltins());
    return this.inputs;
  }

  private get live(): Snapshot['live'] {
    return this.bound.resources.options.live ?? NO_LIVE_STATES;
  }

  private *takeCensuses(): Work<void> {
    const { resources } = this.bound;
    const due = new Map(censusesDue(this, this.schedule, resources));
    const { pacing, given } = keepPace(this.pacing, this.steps, due, resources);
    if (due.size > 0) {
      const next = withLive(this.bound, new Map([...this.live, ...due]), given);
      yield* next.resources.prepare();
      this.install(next, this.backend, undefined, []);
      this.warningLog.note(next.resources.warnings(), this.time);
    }
    this.pacing = pacing;
  }

  private patchTables(resources: Resources): void {
    const changes = this.inputs.patchTables(resources);
    if (changes === 'all') this.executor.setTables(this.inputs.tables);
    else if (changes.length > 0) this.executor.setTables(this.inputs.tables, changes);
  }

  /** The agents and the fields come from the snapshot, or with none they are kept. `slots` may say which values have changed. */
  private install(next: BoundGraph, backend: Backend, from?: Snapshot, slots?: readonly string[]): void {
    const before = this.bound as BoundGraph | undefined;
    const { step: program } = next.compiled.plan;
    const isReload = before?.compiled !== next.compiled || backend !== this.backend;
    const species = withAdded(next, from?.added ?? this.added);
    finish(next.resources.prepare());
    const fields = fieldsOf(next.compiled.plan, next.resources);
    const areKept = !from && !isReload && fields.every(({ start }, index) => start === this.fields[index]!.start);
    let cells = areKept ? [] : carriedCells(fields, from ? from.fields : savedFields(this.fields, this.allCells()));
    next.resources.presentTable = (key) =>
      tableOfField(next.compiled.plan, key, (index) => cells[index] ?? this.cells(index));
    const snapshotted = new Map(from?.species.map((each) => [each.key, each]));
    const arrivals = species.map((each) => {
      if (!from) return this.keptAgents(each, next.resources, isReload);
      const saved = snapshotted.get(each.plan.key);
      return this.agentsFrom(saved && AgentTable.from(saved), each, next.resources);
    });
    const crowding = this.makeRoom(next, species, arrivals);
    const executor = isReload ? backend.load(program) : this.executor;
    const inputs = isReload ? new ProgramInputs(program, true) : this.inputs;
    try {
      arrivals.forEach((each, index) => each && executor.write(index, each.table.floats));
      if (cells.length > 0) executor.writeFields(cells);
      if (slots) {
        inputs.setParameters(next.resources, slots);
        this.patchTables(next.resources);
      } else if (inputs.bind(next.resources) || isReload) executor.setTables(inputs.tables);
    } catch (error) {
      if (isReload) executor.dispose();
      throw error;
    } finally {
      // From now on, new agents read the executor's.
      cells = [];
    }
    if (isReload && before) this.executor.dispose();
    if (before?.compiled !== next.compiled) this.compiles++;

    const { seed, timeStep, worldSize } = next.resources.builtins;
    Object.assign(this.builtins, { seed, timeStep, worldSize });
    this.bound = next;
    this.backend = backend;
    this.executor = executor;
    this.inputs = inputs;
    this.species = species;
    if (isReload) this.speciesIndices = new Map(species.map(({ plan }, index) => [plan.key, index]));
    this.fields = fields;
    this.repeats = fields.map(({ repeats }) => repeats);
    this.crowding = crowding;
    this.grids = gridsFor({ ...next, species }, backend);
    this.schedule = scheduleOf(next);
    this.censuses = undefined;
    if (from) {
      this.steps = from.steps;
      this.time = from.time;
      this.added = from.added;
      this.warningLog.clear();
      this.controls.actionCounts = from.actionCounts;
      this.controls.walker = from.walker;
      this.controls.setWalking(this.controls.values.walkingYaw);
    }
  }

  /** The agents to give the executor, or nothing where those that it has are right. */
  private keptAgents(species: SpeciesInfo, resources: Resources, isReload: boolean): Arrivals | undefined {
    const index = this.speciesIndices.get(species.plan.key) ?? -1;
    const old = this.species[index];
    if (old && !isReload && old.count === species.count) return undefined;
    return this.agentsFrom(old && this.table(index).copy(), species, resources);
  }

  private agentsFrom(old: AgentTable | undefined, species: SpeciesInfo, resources: Resources): Arrivals {
    const { name, count, plan } = species;
    if (old) {
      const table = resizeAgents(carryAgents(old, plan, resources), plan, count, resources);
      return { species, table, firstNew: old.count };
    }
    const start = this.options.start?.get(name) ?? listedStart(plan, resources);
    if (!start) return { species, table: spawnAgents(plan, 0, count, resources), firstNew: 0 };
    // In order of id, so that the order of a file's rows does not reach the last bits of a sum.
    const started = startAgents(plan, start, resources);
    return {
      species,
      table: resizeAgents(started.pick(started.rowsById()), plan, count, resources),
      firstNew: started.count,
    };
  }

  /** Moves the bodies that have just been spawned clear of all others, and returns the new `crowding`. */
  private makeRoom(
    { graph, resources }: BoundGraph,
    all: readonly SpeciesInfo[],
    arrivals: readonly (Arrivals | undefined)[],
  ): ReadonlyMap<string, number> {
    const hasNew = (each?: Arrivals): boolean => each !== undefined && each.firstNew < each.table.count;
    if (!arrivals.some((each) => hasNew(each) && each!.species.takesRoom)) return this.crowding;
    const bodies = all.flatMap((species, index) =>
      species.takesRoom ? (arrivals[index] ?? this.keptAgents(species, resources, true)!) : [],
    );
    const { edges, size } = graph.settings.world;
    const crowded = spaceOut(bodies, resources, edges === 'wrap' ? size : undefined);
    const crowding = new Map(this.crowding);
    bodies.forEach((each, index) => hasNew(each) && crowding.set(each.species.plan.key, crowded[index]!));
    return crowding;
  }
}
