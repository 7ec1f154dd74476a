import { DROP_FOOD } from '../../nodes/shared/agents/drop-food';
import { MOVED_SOLIDS } from '../../nodes/shared/crowds/moved-solids';
import { GAME_OBSTACLES } from '../../nodes/world/game-obstacles';
import { placeFor } from '../compiler/override';
import { didYouMean, fail, quote, type Problem } from '../document/problems';
import type { GraphDocument, Json, Triple, World } from '../document/types';
import { counterColumns } from '../ir/columns';
import { breeds, fullnessWarnings } from '../simulation/fullness';
import { keyAt } from '../ir/keys';
import { groundHeight, solidsShownBy, type Field, type Look, type Solid } from '../ir/scene';
import type { NodeLibrary } from '../sdk/node';
import { StepClock } from '../simulation/clock';
import { blendPoses, type Poses } from '../simulation/poses';
import type { Simulation, Snapshot } from '../simulation/simulation';
import { eventsBetween, type AgentEvent } from './events';
import { fieldValuesOf, type FieldValues } from './field';
import type { AgentModel } from './model';
import { movingAt, obstaclesAt, stillFrom, withObstacles, withOwnSolids, type ObstacleHistory } from './obstacles';
import { addAgents, removeAgents, resizedRange, type IdRange, type NewAgent } from './population';
import { mayReachJobs, SetValues } from './set-values';
import { checkedValue, findNode, idSetOf, listOf, tripleOf } from './values';

/** Runs work that may touch the caller's graphics context. */
export type Guard = <T>(work: () => T) => T;

export interface Species {
  /** The id of its Species node. */
  readonly name: string;
  /** The most agents that it now has room for. */
  readonly capacity: number;
  readonly look: Look;
}

/** Plain data, which `structuredClone`, `postMessage` and IndexedDB all take. Its fields are not for reading. */
export interface FlockSnapshot {
  readonly run: Snapshot;
  readonly document: GraphDocument;
  readonly obstacles: ObstacleHistory;
  readonly ownSolids?: ObstacleHistory;
  readonly mayHaveMoved?: boolean;
  readonly ids: readonly IdRange[];
}

/** A longer frame is a stall, and making it all up would cause the next. */
const LONGEST_FRAME = 0.25;

/** A running graph, for a game to drive. A species is named by its node's id, and is the first if left out. */
export class Flock {
  /** Let go of by `dispose`, so that a flock which the game still refers to holds no memory. */
  private running: Simulation | undefined;
  private clock = new StepClock();
  private readonly set: SetValues;
  private obstacles: ObstacleHistory = {};
  private ownSolids: ObstacleHistory = {};
  /** Whether an input has been set since the last step. */
  private mayHaveMoved = false;
  private ids: readonly IdRange[];
  /** By species, for those that have been asked for: the poses before and after the last step. */
  private readonly poses = new Map<number, { before?: Poses; after?: Poses }>();
  private readonly listeners = new Set<{ name: string; listener: (event: AgentEvent) => void }>();

  /** Use `loadFlock`. */
  constructor(
    simulation: Simulation,
    private readonly library: NodeLibrary,
    private readonly guard: Guard,
    private readonly release?: () => void,
  ) {
    this.set = new SetValues(library);
    this.running = simulation;
    this.ids = simulation.species.map(({ count }) => ({ places: count, next: count, hasSpawned: false }));
  }

  /** Simulated seconds. */
  get time(): number {
    return this.simulation.time;
  }

  get steps(): number {
    return this.simulation.steps;
  }

  get timeStep(): number {
    return this.simulation.settings.timeStep;
  }

  get world(): World {
    return this.simulation.settings.world;
  }

  get species(): Species[] {
    return this.edited.species.map(({ name, count, look }) => ({ name, capacity: count, look }));
  }

  /** The ids of its Field nodes. */
  get fields(): string[] {
    return this.simulation.fields.map(({ name }) => name);
  }

  /** Warnings, such as that a goal cannot be reached, or that a node has no effect. */
  get problems(): Problem[] {
    const { edited } = this;
    return [
      ...edited.problems,
      ...edited.warnings(),
      ...fullnessWarnings(edited, (index) => edited.table(index)),
      ...edited.advice(),
    ];
  }

  /** The baked terrain, if the graph has one. */
  get ground(): Field | undefined {
    return this.edited.ground;
  }

  /** The blackboard's values, by the ids of their nodes. */
  get parameters(): Record<string, Json> {
    const all = Object.entries(this.set.document(this.simulation).nodes);
    const nodes = all.filter(([, { type }]) => this.library.get(type)?.role === 'parameter');
    return Object.fromEntries(
      nodes.map(([id, { type, inputs }]) => [id, inputs?.value ?? this.library.get(type)!.inputs.value!.default!]),
    );
  }

  /** Adds real time, and takes the fixed steps that are due. Returns how many. */
  advance(seconds: number): number {
    if (typeof seconds !== 'number' || !(seconds >= 0))
      fail('bad-value', `The time to advance by should be 0 or more seconds, not ${quote(seconds)}.`);
    const due = this.clock.advance(Math.min(seconds, Math.max(LONGEST_FRAME, this.timeStep)), this.timeStep);
    this.takeSteps(due, true);
    return due;
  }

  /** Takes whole steps, after which `agents` gives their exact result. */
  step(count = 1): void {
    if (!Number.isSafeInteger(count) || count < 0)
      fail('bad-value', `The number of steps should be whole and 0 or more, not ${quote(count)}.`);
    this.takeSteps(count, false);
  }

  /** The agents that are alive, in order of id. After `advance` they lie between the last two steps, so that they move smoothly. */
  agents(species?: string): Poses {
    const index = this.indexOf(species);
    const { settings } = this.edited;
    if (!this.poses.has(index)) this.poses.set(index, {});
    const kept = this.poses.get(index)!;
    kept.after ??= this.use((simulation) => simulation.poses(index));
    return kept.before ? blendPoses(kept.before, kept.after, this.clock.fraction, settings) : kept.after;
  }

  /** A species' own model, with its textures and the frames of its clips. Undefined where it has a built-in body. */
  async model(species?: string): Promise<AgentModel | undefined> {
    const { look } = this.species[this.indexOf(species)]!;
    return look.model?.data ? (await import('./model')).agentModelOf(look, look.model) : undefined;
  }

  /** A copy of a field after the last step, or of the first if no name is given. On the GPU it takes a read-back. */
  field(name = this.fields[0]): FieldValues {
    const index = this.fields.indexOf(name!);
    if (name === undefined) fail('bad-value', 'The graph has no field.');
    if (index < 0) fail('bad-value', `The graph has no field named ${quote(name)}.${didYouMean(name, this.fields)}`);
    return this.use((simulation) => fieldValuesOf(simulation.cells(index), this.world));
  }

  /** 0 where the graph has no terrain. */
  groundHeight(x: number, z: number): number {
    if (!Number.isFinite(x) || !Number.isFinite(z))
      fail('bad-value', `A place on the ground is two finite numbers x and z, not ${quote(x)} and ${quote(z)}.`);
    return groundHeight(this.ground, x, z);
  }

  /** Sets a Parameter or a Toggle, by its id or its title. */
  setParameter(name: string, value: number | boolean | Triple): void {
    this.setInput(findNode(this.simulation.document, this.library, name, 'parameter'), 'value', value);
  }

  /** Moves a Target node. */
  setTarget(name: string, position: Triple, velocity: Triple = [0, 0, 0]): void {
    const id = findNode(this.simulation.document, this.library, name, 'target');
    const values = { position: tripleOf(position, 'A position'), velocity: tripleOf(velocity, 'A velocity') };
    for (const [input, value] of Object.entries(values)) this.setInput(id, input, value);
  }

  /** Sets any input of a top-level node. Numbers, points and colours never compile. */
  setInput(node: string, input: string, value: Json): void {
    const { document } = this.simulation;
    const id = findNode(document, this.library, node);
    // Its ports may follow a setting that is still waiting.
    const adapts = 'adapt' in (this.library.get(document.nodes[id]!.type) ?? {});
    const current = adapts ? this.set.document(this.simulation) : document;
    const checked = checkedValue(current, this.library, id, input, value);
    const place = placeFor(current, this.library, { node: id, input }, checked);
    this.set.setInput(place, checked);
    this.mayHaveMoved ||= mayReachJobs(this.simulation, place, checked);
  }

  /** What the graph's Game Obstacles nodes give, from now on. One with no `velocity` has that of its move since the last call. */
  setObstacles(solids: readonly Solid[]): void {
    if (!this.simulation.graph.literals.has(GAME_OBSTACLES.key))
      fail('format', 'The graph has no Game Obstacles node. Add one, and wire it into Avoid.');
    this.showObstacles(withObstacles(this.obstacles, solids, this.time), this.time);
  }

  /** `undefined` or `null` takes the player away. */
  setPlayer(position: Triple | undefined | null, velocity: Triple = [0, 0, 0]): void {
    this.simulation.setPlayer(
      position === undefined || position === null ? undefined : tripleOf(position, "The player's position"),
      tripleOf(velocity, "The player's velocity"),
    );
  }

  /** Takes a Key node's name for it, or a `KeyboardEvent.code`. Keys that no graph can read are passed over. */
  setKey(key: string, isDown: boolean): void {
    const { controls } = this.simulation;
    if (typeof key !== 'string') fail('bad-value', `A key is named by text such as "KeyW", not ${quote(key)}.`);
    const name = keyAt(key);
    if (name !== undefined) controls.setKey(name, isDown);
  }

  /** Drops a piece of a Food node's food where the player is. */
  dropFood(): void {
    this.simulation.controls.act(DROP_FOOD.name);
  }

  /** Returns their ids, which are never used again. */
  spawn(agents: readonly NewAgent[], species?: string): number[] {
    const index = this.indexOf(species);
    const ids = this.use((simulation) => addAgents(simulation, index, listOf(agents, 'The agents'), this.ids[index]!));
    const range = this.ids[index]!;
    this.ids = this.ids.with(index, { ...range, next: range.next + ids.length, hasSpawned: true });
    this.forgetPoses(index);
    return ids;
  }

  remove(ids: Iterable<number>, species?: string): void {
    const index = this.indexOf(species);
    this.use((simulation) => removeAgents(simulation, index, idSetOf(ids), this.ids[index]!));
    this.forgetPoses(index);
  }

  /** Hears events of one name, or all with `*`, at the end of the `advance` or `step` in which they happen. Returns what stops that. */
  on(name: string, listener: (event: AgentEvent) => void): () => void {
    const names = new Set([
      '*',
      'born',
      'died',
      ...this.simulation.species.flatMap(({ plan }) => counterColumns(plan.schema).map((column) => column.name)),
    ]);
    if (!names.has(name)) fail('bad-value', `The graph has no event named ${quote(name)}.${didYouMean(name, names)}`);
    if (typeof listener !== 'function') fail('bad-value', `A listener is a function, not ${quote(listener)}.`);
    const entry = { name, listener };
    this.listeners.add(entry);
    return () => void this.listeners.delete(entry);
  }

  /** The agents, their memory, the fields, the time and every value that has been set. The player and the keys are the game's to keep. */
  snapshot(): FlockSnapshot {
    return this.use((simulation) => ({
      run: simulation.snapshot(),
      document: this.set.document(simulation),
      obstacles: this.obstacles,
      ownSolids: this.ownSolids,
      mayHaveMoved: this.mayHaveMoved,
      ids: this.ids,
    }));
  }

  /** On the CPU, the run then repeats bit for bit. */
  restore(snapshot: FlockSnapshot): void {
    if (!(snapshot?.run?.live instanceof Map))
      fail('format', 'This is not a whole snapshot. JSON cannot hold one: keep it with structuredClone or IndexedDB.');
    const { run, document, obstacles, ownSolids = {}, ids } = snapshot;
    if (run.species.map(({ key }) => key).join() !== this.simulation.species.map(({ plan }) => plan.key).join())
      fail('format', 'This snapshot is of another graph.');
    if (run.species.some(({ schema }) => !schema)) fail('format', 'This snapshot is of another release.');
    this.set.replace(document);
    this.showObstacles(obstacles, run.time);
    this.showMoves(ownSolids, run.time);
    this.mayHaveMoved = snapshot.mayHaveMoved ?? true;
    this.use((simulation) => simulation.restore(run));
    this.ids = ids;
    this.clock = new StepClock();
    for (const index of this.poses.keys()) this.poses.set(index, {});
  }

  /** Any later use throws. */
  dispose(): void {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    this.poses.clear();
    this.listeners.clear();
    this.guard(() => {
      running.dispose();
      this.release?.();
    });
  }

  private get simulation(): Simulation {
    this.checkRunning();
    return this.running!;
  }

  /** The simulation, with all that has been set. */
  private get edited(): Simulation {
    return this.set.isWaiting ? this.use((simulation) => simulation) : this.simulation;
  }

  private checkRunning(): void {
    if (!this.running) throw new Error('This flock has been disposed of.');
  }

  private indexOf(species: string | undefined): number {
    const names = this.simulation.species.map(({ name }) => name);
    const index = names.indexOf(species ?? names[0]!);
    if (index >= 0) return index;
    if (species === undefined) fail('bad-value', 'The graph has no species.');
    return fail('bad-value', `The graph has no species named ${quote(species)}.${didYouMean(species, names)}`);
  }

  private showObstacles(history: ObstacleHistory, time: number): void {
    this.obstacles = history;
    this.set.setHostValue(GAME_OBSTACLES.key, obstaclesAt(history, time) as unknown as Json);
  }

  private showMoves(history: ObstacleHistory, time: number): void {
    this.ownSolids = history;
    this.set.setHostValue(MOVED_SOLIDS.key, movingAt(history, time) as unknown as Json);
  }

  /** Tells crowds how fast the game is moving the graph's own solids. */
  private noticeMoves(simulation: Simulation): void {
    if (!this.mayHaveMoved || !simulation.graph.literals.has(MOVED_SOLIDS.key)) return;
    this.mayHaveMoved = false;
    const history = withOwnSolids(this.ownSolids, simulation.scene().scenery.flatMap(solidsShownBy), simulation.time);
    if (history === this.ownSolids) return;
    this.showMoves(history, simulation.time);
    this.applyEdits();
  }

  /** Obstacles that the game no longer moves stop on the same step, however many steps it takes at once. */
  private stepOnce(simulation: Simulation): void {
    this.noticeMoves(simulation);
    const began = simulation.time;
    simulation.step();
    const stops = (history: ObstacleHistory): boolean =>
      began < stillFrom(history) && simulation.time >= stillFrom(history);
    if (stops(this.obstacles)) this.showObstacles(this.obstacles, simulation.time);
    if (stops(this.ownSolids)) this.showMoves(this.ownSolids, simulation.time);
    if (this.set.isWaiting) this.applyEdits();
  }

  private forgetPoses(index: number): void {
    const kept = this.poses.get(index);
    if (kept) kept.after = undefined;
  }

  /** Any number of edits between two uses cost one update. */
  private use<T>(work: (simulation: Simulation) => T): T {
    const { simulation } = this;
    return this.guard(() => {
      if (this.set.isWaiting) this.applyEdits();
      return work(simulation);
    });
  }

  private applyEdits(): void {
    const { simulation } = this;
    const before = simulation.species;
    this.set.applyTo(simulation);
    simulation.species.forEach(({ count }, index) => {
      if (count === before[index]!.count) return;
      this.ids = this.ids.with(index, resizedRange(simulation, index, count - before[index]!.count, this.ids[index]!));
      this.forgetPoses(index);
    });
  }

  /** Before the last of `count` steps. */
  private keepPoses(simulation: Simulation, count: number, interpolates: boolean): void {
    for (const [index, { after }] of this.poses)
      this.poses.set(index, interpolates ? { before: (count === 1 && after) || simulation.poses(index) } : {});
  }

  private takeSteps(count: number, interpolates: boolean): void {
    this.checkRunning();
    if (count === 0) return;
    const events = this.use((simulation) => {
      const watched =
        this.listeners.size === 0
          ? []
          : [...simulation.species.entries()].filter(([, { plan }]) => counterColumns(plan.schema).length > 0);
      const heard: AgentEvent[][] = [];
      const stride = watched.some(([, species]) => breeds(species)) ? 1 : count;
      for (let done = 0; done < count;) {
        const before = watched.map(([index]) => simulation.table(index).copy());
        for (const end = done + stride; done < end; done++) {
          if (done === count - 1) this.keepPoses(simulation, count, interpolates);
          this.stepOnce(simulation);
        }
        watched.forEach(([index, { name }], at) =>
          heard.push(eventsBetween(name, before[at]!, simulation.table(index))),
        );
      }
      return heard.flat();
    });
    for (const event of events)
      for (const { name, listener } of this.listeners) if (name === '*' || name === event.name) listener(event);
  }
}
