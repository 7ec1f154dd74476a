import { Interpreter } from '../backends/interpreter/interpreter';
import { GraphError, quote, type Problem } from '../document/problems';
import type { GraphDocument, RunSettings, Triple } from '../document/types';
import type { Backend, Executor } from '../ir/executor';
import type { GridShape } from '../ir/grid';
import { firstFaultyRow, type Plan } from '../ir/plan';
import type { Field, Scenery } from '../ir/scene';
import { agentsIn, carryRows, resizeRows, rowWidth, spawnRows, startRows, type Agents } from './agents';
import { bindDocument, gridsFor, ORIGIN, type Binding, type BindOptions, type SpeciesInfo } from './binding';
import { cpuBackend } from './cpu';
import { ResourceCache, type Resources } from './resources';
import { ProgramInputs, type BuiltinValues } from './uniforms';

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

export interface Scene {
  readonly world: RunSettings['world'];
  readonly ground: Field | undefined;
  readonly scenery: readonly (Scenery & { readonly path: readonly string[] })[];
}

/** A running graph. Edits keep the agents, and a change of values alone never compiles. */
export class Simulation {
  steps = 0;
  /** Simulated seconds. */
  time = 0;
  /** How many plans it has compiled. */
  compiles = 0;
  executor!: Executor;
  backend: Backend;
  private binding!: Binding;
  private inputs!: ProgramInputs;
  private grids: (GridShape | undefined)[] = [];
  private readonly cache = new ResourceCache(cpuBackend());
  private readonly builtins: { -readonly [Key in keyof BuiltinValues]: BuiltinValues[Key] } = {
    seed: 0,
    step: 0,
    time: 0,
    timeStep: 0,
    worldSize: ORIGIN,
    playerPosition: ORIGIN,
    playerVelocity: ORIGIN,
    playerPresent: false,
  };

  /** Throws a `GraphError` if the document cannot run. */
  constructor(
    document: GraphDocument,
    private readonly options: SimulationOptions = {},
  ) {
    this.backend = options.backend ?? cpuBackend();
    this.install(bindDocument(document, this.cache, options), this.backend, 'restart');
  }

  get plan(): Plan {
    return this.binding.compiled.plan;
  }

  get settings(): RunSettings {
    return this.binding.graph.settings;
  }

  get species(): readonly SpeciesInfo[] {
    return this.binding.species;
  }

  /** Warnings, and errors on nodes that nothing running depends on. */
  get problems(): readonly Problem[] {
    return [...this.binding.graph.problems, ...this.binding.compileProblems];
  }

  /** Takes an edited document from the next step on. */
  update(document: GraphDocument): UpdateResult {
    const before = this.binding;
    try {
      const next = bindDocument(document, this.cache, this.options, before);
      this.install(next, this.backend, 'keep');
      return { accepted: true, compiled: next.compiled !== before.compiled, problems: this.problems };
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      return { accepted: false, compiled: false, problems: error.problems };
    }
  }

  /** Moves the flock to another back end. If that one cannot run the plan, this throws and nothing changes. */
  setBackend(backend: Backend): void {
    this.install(this.binding, backend, 'keep');
  }

  restart(): void {
    this.install(this.binding, this.backend, 'restart');
  }

  /** `undefined` takes the player away. */
  setPlayer(position: Triple | undefined, velocity: Triple = ORIGIN): void {
    this.builtins.playerPresent = position !== undefined;
    this.builtins.playerPosition = position ?? this.builtins.playerPosition;
    this.builtins.playerVelocity = velocity;
  }

  step(count = 1): void {
    for (let done = 0; done < count; done++) {
      this.executor.step(this.currentUniforms(), this.grids);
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
      const rows = plan.events.length > 0 ? this.executor.read(index) : [];
      return plan.events.map(({ name, origin, column }) => {
        let count = 0;
        for (let at = column; at < rows.length; at += rowWidth(plan)) count += Math.floor(rows[at]! / 2);
        return { name, species, path: this.plan.origins[origin]!.path, count };
      });
    });
  }

  scene(): Scene {
    const { resources } = this.binding;
    const scenery = this.plan.scenery.map(({ origin, item }) => ({
      ...(resources.resolve(item) as Scenery),
      path: this.plan.origins[origin]!.path,
    }));
    return { world: this.settings.world, ground: resources.ground(), scenery };
  }

  /** Names the node behind any force that was not finite on the last step, and was therefore ignored. */
  findNonFinite(): Problem | undefined {
    const states = this.species.map((_, index) => this.executor.read(index).slice());
    const faulty = this.species.find(({ plan }, index) => firstFaultyRow(states[index]!, rowWidth(plan)) >= 0);
    if (!faulty) return undefined;
    const probe = new Interpreter(this.plan.step);
    states.forEach((rows, index) => probe.write(index, rows));
    probe.setTables(this.inputs.tables);
    const origin =
      this.plan.origins[probe.findNonFinite(this.currentUniforms(), this.grids)] ??
      this.plan.origins[faulty.plan.origin]!;
    const message = `A number here is too large to hold, so the steering of some of ${quote(faulty.name)} is ignored.`;
    return { severity: 'warning', code: 'not-finite', message, path: origin.path };
  }

  dispose(): void {
    this.executor.dispose();
    this.cache.dispose();
  }

  private currentUniforms(): Int32Array {
    this.builtins.step = this.steps;
    this.builtins.time = this.time;
    this.inputs.setBuiltins(this.builtins);
    return this.inputs.words;
  }

  private install(next: Binding, backend: Backend, mode: 'keep' | 'restart'): void {
    const before = this.binding as Binding | undefined;
    const { step: program } = next.compiled.plan;
    const isReload = before?.compiled !== next.compiled || backend !== this.backend;
    const rows = next.species.map((species) =>
      this.rowsFor(species, next.resources, mode === 'keep' ? before : undefined, isReload),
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
    [this.binding, this.backend, this.executor, this.inputs] = [next, backend, executor, inputs];
    this.grids = gridsFor(next, backend);
    if (mode === 'restart') [this.steps, this.time] = [0, 0];
  }

  /** The rows to give the executor, or nothing where those that it has are right. */
  private rowsFor(
    { name, count, plan }: SpeciesInfo,
    resources: Resources,
    before: Binding | undefined,
    isReload: boolean,
  ): Float32Array | undefined {
    const index = before?.species.findIndex((species) => species.plan.key === plan.key) ?? -1;
    const old = before?.species[index];
    if (!old) {
      const start = this.options.start?.get(name);
      return start ? startRows(plan, start, resources) : spawnRows(plan, 0, count, resources);
    }
    if (!isReload && old.count === count) return undefined;
    return resizeRows(
      plan,
      carryRows({ plan: old.plan, rows: this.executor.read(index).slice() }, plan, resources),
      count,
      resources,
    );
  }
}
