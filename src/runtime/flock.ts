import { DROP_FOOD } from '../../nodes/shared/agents/drop-food';
import { OTHER_PLAYERS } from '../../nodes/shared/steering/other-players';
import { placeFor } from '../compiler/override';
import { indexOfField } from '../document/field-names';
import { didYouMean, fail, quote, type Problem } from '../document/problems';
import type { Json, Triple, World } from '../document/types';
import { fullnessWarnings } from '../simulation/fullness';
import { keyAt } from '../ir/keys';
import { groundHeight, type Field, type Look, type Solid } from '../ir/scene';
import type { NodeLibrary } from '../sdk/node';
import type { Simulation } from '../simulation/simulation';
import type { RayHit, RayOptions } from './agent-map';
import type { AgentValue, NewAgent, ValueInfo } from './agent-values';
import type { AgentEvent } from './events';
import { fieldValuesOf, type FieldValues } from './field';
import { checkPlace } from './field-values';
import { GameRun } from './game-run';
import type { AgentState } from './herd';
import type { GraphMesh } from './meshes';
import type { AgentModel } from './model';
import type { Guard } from './population';
import type { FlockSave } from './saves/format';
import { loadSave, saveOf } from './saves/run';
import { restoreSnapshot, snapshotOf, type FlockSnapshot } from './saves/snapshot';
import { checkedPlayers, type Player } from './players';
import { mayReachJobs } from './set-values';
import type { FlockAgents } from './sight';
import { checkedValue, findNode, tripleOf } from './values';

export interface Species {
  /** The id of its Species node. */
  readonly name: string;
  /** The most agents that it now has room for. */
  readonly capacity: number;
  readonly look: Look;
}

export interface SaveOptions {
  /** Never waits for a planner, and leaves the run as it is. A run that is loaded from it may then differ in detail. */
  readonly quick?: boolean;
}

export interface LoadOptions {
  /** Loads the species that both have, however unlike the rest of the two graphs is. */
  readonly anyGraph?: boolean;
}

/** A longer frame is a stall, and making it all up would cause the next. */
const LONGEST_FRAME = 0.25;

/**
 * A running graph, for a game to drive. A species is named by its node's id, and is the first if left out. A wrong name or
 * value throws a `GraphError` and changes nothing. Values that are wrong only together, such as counts that add up to too
 * many agents, throw at the next use of the flock, and all that was set since the use before is undone.
 */
export class Flock {
  /** Let go of by `dispose`, so that a flock which the game still refers to holds no memory. */
  private running: GameRun | undefined;

  /** Use `loadFlock`. */
  constructor(
    simulation: Simulation,
    private readonly library: NodeLibrary,
    private readonly guard: Guard,
    private readonly release?: () => void,
  ) {
    this.running = new GameRun(simulation, library, guard);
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
    return this.run.use(({ species }) => species).map(({ name, count, look }) => ({ name, capacity: count, look }));
  }

  /** The ids of its Field nodes. */
  get fields(): string[] {
    return this.simulation.fields.map(({ name }) => name);
  }

  /** Warnings, such as that a goal cannot be reached, or that a node has no effect. */
  get problems(): Problem[] {
    const { edited } = this.run;
    return [
      ...edited.problems,
      ...edited.warnings(),
      ...fullnessWarnings(edited, (index) => this.run.herds[index]!.population.table()),
      ...edited.advice(),
    ];
  }

  /** The baked terrain, if the graph has one. Its `table` has height, water depth, forest and road for each sample. */
  get ground(): Field | undefined {
    return this.run.edited.ground;
  }

  /** The blackboard's values, by the ids of their nodes. */
  get parameters(): Record<string, Json> {
    const all = Object.entries(this.run.set.document(this.simulation).nodes);
    const nodes = all.filter(([, { type }]) => this.library.get(type)?.role === 'parameter');
    return Object.fromEntries(
      nodes.map(([id, { type, inputs }]) => [id, inputs?.value ?? this.library.get(type)!.inputs.value!.default!]),
    );
  }

  /** Adds real time, and takes the fixed steps that are due, at most a quarter of a second's worth. Returns how many. */
  advance(seconds: number): number {
    if (typeof seconds !== 'number' || !(seconds >= 0))
      fail('bad-value', `The time to advance by should be 0 or more seconds, not ${quote(seconds)}.`);
    const due = this.run.clock.advance(Math.min(seconds, Math.max(LONGEST_FRAME, this.timeStep)), this.timeStep);
    this.run.takeSteps(due, true);
    return due;
  }

  /** Takes whole steps, after which `agents` gives their exact result. */
  step(count = 1): void {
    if (!Number.isSafeInteger(count) || count < 0)
      fail('bad-value', `The number of steps should be whole and 0 or more, not ${quote(count)}.`);
    this.run.takeSteps(count, false);
  }

  /** The agents that are alive, in order of id. After `advance` they lie between the last two steps, so that they move smoothly. */
  agents(species?: string): FlockAgents {
    return this.run.herd(species).agents(this.run.fraction);
  }

  /** One agent after the last step, or nothing if it is not alive. */
  agent(id: number, species?: string): AgentState | undefined {
    return this.run.herd(species).agent(id);
  }

  /** The Memory, Attribute, Gene and Modes nodes whose values its agents hold. */
  valueNames(species?: string): ValueInfo[] {
    return this.run.herd(species).valueNames();
  }

  /** A copy, in the order of `agents(species).ids`. A vector takes three numbers, and a mode is given by its number. */
  values(name: string, species?: string): Float32Array {
    return this.run.herd(species).values(name);
  }

  /**
   * The next step reads it. A mode is given by its name or its number, and its time starts again. Here and in `values`, a
   * node's title, an Attribute's `name` or the last part of a path also names a value, if only one value fits.
   */
  setValue(id: number, name: string, value: AgentValue, species?: string): void {
    this.run.herd(species).setValue(id, name, value);
  }

  /** Puts an agent somewhere else at once. It keeps its velocity. */
  move(id: number, position: Triple, species?: string): void {
    this.run.herd(species).move(id, position);
  }

  /** Adds to an agent's velocity. Its species' limits of speed still hold. */
  push(id: number, change: Triple, species?: string): void {
    this.run.herd(species).push(id, change);
  }

  /**
   * Sends an agent to a place, where it reports `arrived` and stays. `null` cancels that. The order replaces the goal of a
   * planner, Pedestrian, Walk To or Least Effort, and the velocity of ORCA. Any other species heads straight there at its top speed: its
   * rules can turn it aside, but cannot hold it back.
   */
  order(id: number, goal: Triple | null, species?: string): void {
    this.run.herd(species).order(id, goal);
  }

  /** The ids of those within a distance, in order, where `agents` shows them. It sees across edges that wrap, and ignores height in 2D. */
  near(position: Triple, radius: number, species?: string): number[] {
    return this.run.herd(species).near(position, radius, this.run.fraction);
  }

  /** Those whose bodies a ray meets, nearest first, where `agents` shows them. A body is a ball, and a walker's reaches from feet to head. */
  onRay(origin: Triple, direction: Triple, options?: RayOptions, species?: string): RayHit[] {
    return this.run.herd(species).onRay(origin, direction, options ?? {}, this.run.fraction);
  }

  /** A species' own model, with its textures and the frames of its clips. Undefined where it has a built-in body. */
  async model(species?: string): Promise<AgentModel | undefined> {
    const { look } = this.simulation.species[this.run.herd(species).population.index]!;
    return look.model?.data ? (await import('./model')).agentModelOf(look, look.model) : undefined;
  }

  /** What the graph's Mesh nodes show, for a game to draw. */
  async meshes(): Promise<GraphMesh[]> {
    const scene = this.run.edited.scene();
    return (await import('./meshes')).meshesIn(scene);
  }

  /** A copy of a field after the last step, by its id or its title, or else of the first. On the GPU it takes a read-back. */
  field(name = this.fields[0]): FieldValues {
    if (name === undefined) fail('bad-value', 'The graph has no field.');
    const index = indexOfField(this.simulation.document, this.fields, name);
    return this.run.use((simulation) => fieldValuesOf(simulation.cells(index), this.world));
  }

  /** 0 where the graph has no terrain. */
  groundHeight(x: number, z: number): number {
    checkPlace(x, z);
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

  /**
   * Sets any input of a top-level node, in place of any wire. If a slider feeds only that input, it sets the slider.
   * Numbers, points and colours never compile, and all that is set between two steps costs one update.
   */
  setInput(node: string, input: string, value: Json): void {
    const { document } = this.simulation;
    const id = findNode(document, this.library, node);
    // Its ports may follow a setting that is still waiting.
    const adapts = 'adapt' in (this.library.get(document.nodes[id]!.type) ?? {});
    const current = adapts ? this.run.set.document(this.simulation) : document;
    const checked = checkedValue(current, this.library, id, input, value);
    const place = placeFor(current, this.library, { node: id, input }, checked);
    this.run.set.setInput(place, checked);
    this.run.solids.mayHaveMoved ||= mayReachJobs(this.simulation, place, checked);
  }

  /**
   * What the graph's Game Obstacles nodes give, from now on. `half[0]` is the radius of a sphere or a column. One with no
   * `velocity` has that of its move since the last call, so keep each at the same place in the list. A move faster than
   * 100 m/s counts as a jump, and an obstacle counts as still once the game has missed two turns to move it.
   */
  setObstacles(solids: readonly Solid[]): void {
    this.run.solids.setObstacles(this.simulation, solids);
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

  /**
   * Returns their ids, which are never used again, except after `restore`. They count on top of the species' `count`, and
   * each takes the entry for its id from an Individuals node's `roster`.
   */
  spawn(agents: readonly NewAgent[], species?: string): number[] {
    const herd = this.run.herd(species);
    const counts = this.simulation.species.map(({ count }, index) => count + this.run.herds[index]!.population.waiting);
    return herd.spawn(
      agents,
      counts.reduce((sum, count) => sum + count),
    );
  }

  /** Passes over those that are gone already. */
  remove(ids: Iterable<number>, species?: string): void {
    this.run.herd(species).remove(ids);
  }

  /**
   * Hears events of one name, or all with `*`, after each step and before the next. Returns a function that stops that.
   * Within a step, deaths follow the other events, and births come last. If a listener throws, the call that took the steps
   * throws once they are done. A `load` or a `restore` in a listener drops the steps and events that were left.
   */
  on(name: string, listener: (event: AgentEvent) => void): () => void {
    const names = new Set(['*', 'born', 'died', ...this.run.herds.flatMap((herd) => herd.eventNames())]);
    if (!names.has(name)) fail('bad-value', `The graph has no event named ${quote(name)}.${didYouMean(name, names)}`);
    if (typeof listener !== 'function') fail('bad-value', `A listener is a function, not ${quote(listener)}.`);
    return this.run.listeners.add(name, listener);
  }

  /** The agents, their memory, the fields, the time and every value that has been set. The player and the keys are the game's to keep. */
  snapshot(): FlockSnapshot {
    return snapshotOf(this.run);
  }

  /** On the CPU, the run then repeats bit for bit. */
  restore(snapshot: FlockSnapshot): void {
    restoreSnapshot(this.run, snapshot);
  }

  /** The agents, the fields and the time, as plain JSON. It leaves out the graph, and the values that have been set. */
  save(options?: SaveOptions): FlockSave {
    return saveOf(this.run, options?.quick);
  }

  /**
   * Goes on from a save of this graph, as it was or before some edits. The graph keeps the values that it has now. A damaged
   * save is refused, and changes nothing. So is one of another graph: one with no species in common, other dimensions, or
   * under half of its nodes in common by id and type. Under another title, four fifths must be in common.
   */
  load(save: FlockSave, options?: LoadOptions): void {
    loadSave(this.run, save, options?.anyGraph);
  }

  /** Frees the memory, the threads and the GL objects. Any later use throws. */
  dispose(): void {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    this.guard(() => {
      running.dispose();
      this.release?.();
    });
  }

  private get run(): GameRun {
    if (!this.running) throw new Error('This flock has been disposed of.');
    return this.running;
  }

  private get simulation(): Simulation {
    return this.run.simulation;
  }

  private showOtherPlayers(others: readonly Json[]): void {
    const shown = this.run.set.hostValue(OTHER_PLAYERS.key) as readonly Json[] | undefined;
    if (others.length > 0 || shown?.length) this.run.set.setHostValue(OTHER_PLAYERS.key, others);
  }
}
