import { DROP_FOOD } from '../../nodes/shared/agents/drop-food';
import { MOVED_SOLIDS } from '../../nodes/shared/crowds/moved-solids';
import { OTHER_PLAYERS } from '../../nodes/shared/steering/other-players';
import { GAME_OBSTACLES } from '../../nodes/world/game-obstacles';
import { placeFor } from '../compiler/override';
import { didYouMean, fail, quote, type Problem } from '../document/problems';
import type { Json, Triple, World } from '../document/types';
import { fullnessWarnings } from '../simulation/fullness';
import { keyAt } from '../ir/keys';
import { groundHeight, solidsShownBy, type Field, type Look, type Solid } from '../ir/scene';
import type { NodeLibrary } from '../sdk/node';
import { StepClock } from '../simulation/clock';
import type { Simulation } from '../simulation/simulation';
import { spaceOf, type RayHit, type RayOptions } from './agent-map';
import type { AgentValue, NewAgent, ValueInfo } from './agent-values';
import { StepWatch, type AgentEvent } from './events';
import { fieldValuesOf, type FieldValues } from './field';
import { Herd, type AgentState } from './herd';
import type { IdRange } from './identity';
import { Listeners } from './listeners';
import type { GraphMesh } from './meshes';
import type { AgentModel } from './model';
import {
  historyAfterLoad,
  movingAt,
  plainHistory,
  obstaclesAt,
  stillFrom,
  withObstacles,
  withOwnSolids,
  type ObstacleHistory,
} from './obstacles';
import type { Guard } from './population';
import { sealed, unsealed, type FlockSave } from './saves/format';
import { refuseStranger } from './saves/kinship';
import { loadRun, outlineOfRun, savedRun } from './saves/run';
import { checkSnapshot, type FlockSnapshot } from './saves/snapshot';
import { checkedPlayers, type Player } from './players';
import { mayReachJobs, SetValues } from './set-values';
import type { FlockAgents } from './sight';
import { checkedValue, findNode, tripleOf } from './values';

export interface Species {
  /** The id of its Species node. */
  readonly name: string;
  /** The most agents that it now has room for. */
  readonly capacity: number;
  readonly look: Look;
}

export interface LoadOptions {
  /** Loads the species that both have, however unlike the rest of the two graphs is. */
  readonly anyGraph?: boolean;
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
  /** In the order of the species. */
  private herds: readonly Herd[];
  private readonly listeners = new Listeners((event) => this.announce(event));
  /** How often the run has been left for another, by `load`, `restore` or `dispose`. */
  private departures = 0;

  /** Use `loadFlock`. */
  constructor(
    simulation: Simulation,
    private readonly library: NodeLibrary,
    private readonly guard: Guard,
    private readonly release?: () => void,
  ) {
    this.set = new SetValues(library);
    this.running = simulation;
    this.herds = simulation.species.map((_, index) => new Herd(simulation, index, guard));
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
    return this.use(({ species }) => species).map(({ name, count, look }) => ({ name, capacity: count, look }));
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
      ...fullnessWarnings(edited, (index) => this.herds[index]!.population.table()),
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
  agents(species?: string): FlockAgents {
    return this.herd(species).agents(this.fraction);
  }

  /** One agent after the last step, or nothing if it is not alive. */
  agent(id: number, species?: string): AgentState | undefined {
    return this.herd(species).agent(id);
  }

  /** The Memory, Attribute, Gene and Modes nodes whose values its agents hold. */
  valueNames(species?: string): ValueInfo[] {
    return this.herd(species).valueNames();
  }

  /** A copy, in the order of `agents(species).ids`. A vector takes three numbers, and a mode is given by its number. */
  values(name: string, species?: string): Float32Array {
    return this.herd(species).values(name);
  }

  /** The next step reads it. A mode is given by its name or its number, and its time starts again. */
  setValue(id: number, name: string, value: AgentValue, species?: string): void {
    this.herd(species).setValue(id, name, value);
  }

  /** Puts an agent somewhere else at once. It keeps its velocity. */
  move(id: number, position: Triple, species?: string): void {
    this.herd(species).move(id, position);
  }

  /** Adds to an agent's velocity. Its species' limits of speed still hold. */
  push(id: number, change: Triple, species?: string): void {
    this.herd(species).push(id, change);
  }

  /** Sends an agent to a place, where it reports `arrived` and stays. `null` cancels that. */
  order(id: number, goal: Triple | null, species?: string): void {
    this.herd(species).order(id, goal);
  }

  /** The ids of those within a distance, in order, where `agents` shows them. It sees across edges that wrap. */
  near(position: Triple, radius: number, species?: string): number[] {
    return this.herd(species).near(position, radius, this.fraction);
  }

  /** Those whose bodies a ray meets, nearest first, where `agents` shows them. */
  onRay(origin: Triple, direction: Triple, options?: RayOptions, species?: string): RayHit[] {
    return this.herd(species).onRay(origin, direction, options ?? {}, this.fraction);
  }

  /** A species' own model, with its textures and the frames of its clips. Undefined where it has a built-in body. */
  async model(species?: string): Promise<AgentModel | undefined> {
    const { look } = this.species[this.indexOf(species)]!;
    return look.model?.data ? (await import('./model')).agentModelOf(look, look.model) : undefined;
  }

  /** What the graph's Mesh nodes show, for a game to draw. */
  async meshes(): Promise<GraphMesh[]> {
    const scene = this.edited.scene();
    return (await import('./meshes')).meshesIn(scene);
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

  /** Leaves one player, or with `undefined` or `null` none. */
  setPlayer(position: Triple | undefined | null, velocity: Triple = [0, 0, 0]): void {
    this.simulation.setPlayer(
      position === undefined || position === null ? undefined : tripleOf(position, "The player's position"),
      tripleOf(velocity, "The player's velocity"),
    );
    this.showOtherPlayers([]);
  }

  /** All the players, from now on. Each agent reacts to the one that is nearest to it. */
  setPlayers(players: readonly Player[]): void {
    const [first, ...others] = checkedPlayers(players);
    this.simulation.setPlayer(first?.[0], first?.[1]);
    this.showOtherPlayers(others);
  }

  /** Takes a Key node's name for it, or a `KeyboardEvent.code`. Keys that no graph can read are passed over. */
  setKey(key: string, isDown: boolean): void {
    const { controls } = this.simulation;
    if (typeof key !== 'string') fail('bad-value', `A key is named by text such as "KeyW", not ${quote(key)}.`);
    const name = keyAt(key);
    if (name !== undefined) controls.setKey(name, isDown);
  }

  /** Drops a piece of a Food node's food where the first player is. */
  dropFood(): void {
    this.simulation.controls.act(DROP_FOOD.name);
  }

  /** Returns their ids, which are never used again. */
  spawn(agents: readonly NewAgent[], species?: string): number[] {
    const herd = this.herd(species);
    const counts = this.simulation.species.map(({ count }, index) => count + this.herds[index]!.population.waiting);
    return herd.spawn(
      agents,
      counts.reduce((sum, count) => sum + count),
    );
  }

  /** Passes over those that are gone already. */
  remove(ids: Iterable<number>, species?: string): void {
    this.herd(species).remove(ids);
  }

  /** Hears events of one name, or all with `*`, after each step and before the next. Returns what stops that. */
  on(name: string, listener: (event: AgentEvent) => void): () => void {
    this.checkRunning();
    const names = new Set(['*', 'born', 'died', ...this.herds.flatMap((herd) => herd.eventNames())]);
    if (!names.has(name)) fail('bad-value', `The graph has no event named ${quote(name)}.${didYouMean(name, names)}`);
    if (typeof listener !== 'function') fail('bad-value', `A listener is a function, not ${quote(listener)}.`);
    return this.listeners.add(name, listener);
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
    checkSnapshot(snapshot, this.simulation);
    const { run, document, obstacles, ownSolids = {}, ids } = snapshot;
    // First, and by itself, since it may be refused.
    this.set.replace(document);
    this.use((simulation) => {
      this.showSolids(obstacles, ownSolids, run.time);
      this.mayHaveMoved = snapshot.mayHaveMoved ?? true;
      simulation.restore(run);
      this.wentBack(ids);
    });
  }

  /** The agents, the fields and the time, as plain JSON. It leaves out the graph, and the values that have been set. */
  save(): FlockSave {
    return this.use((simulation) =>
      sealed({
        ...savedRun(simulation, this.ids),
        obstacles: plainHistory(this.obstacles),
        ownSolids: plainHistory(this.ownSolids.before ? this.ownSolids : {}),
      }),
    );
  }

  /** Goes on from a save of this graph, as it was or before some edits. The graph keeps the values that it has now. */
  load(save: FlockSave, options?: LoadOptions): void {
    const saved = unsealed(save);
    const remedy = ' If it is meant for this one, load it with { anyGraph: true }.';
    if (!options?.anyGraph) refuseStranger('save', saved.graph, outlineOfRun(this.simulation), remedy);
    this.use((simulation) => {
      const { obstacles, ownSolids, ids } = this;
      const { time } = simulation;
      this.showSolids(historyAfterLoad(obstacles, saved.obstacles, saved.time), saved.ownSolids, saved.time);
      try {
        this.wentBack(loadRun(simulation, saved, ids));
      } catch (error) {
        this.showSolids(obstacles, ownSolids, time);
        throw error;
      }
    });
  }

  /** Any later use throws. */
  dispose(): void {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    this.herds = [];
    this.departures++;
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

  private get ids(): IdRange[] {
    return this.herds.map(({ population }) => population.identity.range);
  }

  /** How far through the last step the game sees the agents. A listener sees them as its event left them. */
  private get fraction(): number {
    return this.listeners.isBusy ? 1 : this.clock.fraction;
  }

  /** With all that has been set. */
  private herd(species: string | undefined): Herd {
    const index = this.indexOf(species);
    if (this.set.isWaiting) this.use(() => {});
    return this.herds[index]!;
  }

  private announce({ species, serial, other }: AgentEvent): void {
    this.herds[this.indexOf(species)]!.population.identity.show(serial);
    const herd = other && this.herds[this.indexOf(other.species)]!;
    if (herd?.population.rowOf(other!.id)) herd.show(other!.id);
  }

  private wentBack(ids: readonly IdRange[]): void {
    this.clock = new StepClock();
    this.departures++;
    this.listeners.dropEvents();
    this.herds.forEach((herd, index) => {
      herd.population.wentBack(ids[index]!);
      herd.sight.forget();
      herd.mayHaveOrders = true;
    });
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

  private showOtherPlayers(others: readonly Json[]): void {
    const shown = this.set.hostValue(OTHER_PLAYERS.key) as readonly Json[] | undefined;
    if (others.length > 0 || shown?.length) this.set.setHostValue(OTHER_PLAYERS.key, others);
  }

  private showMoves(history: ObstacleHistory, time: number): void {
    this.ownSolids = history;
    this.set.setHostValue(MOVED_SOLIDS.key, movingAt(history, time) as unknown as Json);
  }

  private showSolids(obstacles: ObstacleHistory, ownSolids: ObstacleHistory, time: number): void {
    this.showObstacles(obstacles, time);
    this.showMoves(ownSolids, time);
    this.mayHaveMoved = true;
    this.applyEdits();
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

  /** Any number of edits between two uses cost one update. */
  private use<T>(work: (simulation: Simulation) => T): T {
    const { simulation } = this;
    return this.guard(() => {
      for (const { population } of this.herds) population.flush();
      if (this.set.isWaiting) this.applyEdits();
      return work(simulation);
    });
  }

  private applyEdits(): void {
    const { simulation } = this;
    const before = simulation.species;
    this.set.applyTo(simulation);
    simulation.species.forEach(({ count, plan }, index) => {
      const old = before[index]!;
      if (count === old.count && plan === old.plan) return;
      this.herds[index]!.population.resized(count - old.count);
      this.herds[index]!.sight.forget();
    });
  }

  /** Listeners hear each step's events before the next, so a run does not depend on how many steps a call takes. */
  private takeSteps(count: number, blends: boolean): void {
    this.checkRunning();
    const { departures, listeners } = this;
    const thrown: unknown[] = [];
    for (let left = count; left > 0 && departures === this.departures;) {
      const events = this.use((simulation) => {
        const all = this.herds.map(({ population }) => population);
        const isHeard = this.herds.some((herd) => herd.eventNames(true).some((name) => listeners.wants(name)));
        const watched = isHeard ? all.filter((_, index) => this.herds[index]!.eventNames(true).length > 0) : [];
        const watch = new StepWatch(all, watched, spaceOf(simulation));
        do {
          left--;
          for (const { sight } of this.herds) sight.leave(blends && left === 0);
          this.stepOnce(simulation);
          for (const population of all) population.forget();
        } while (left > 0 && !isHeard);
        return watch.events(simulation.steps);
      });
      for (const error of listeners.tell(events)) thrown.push(error);
    }
    if (thrown.length > 0) throw thrown[0];
  }
}
