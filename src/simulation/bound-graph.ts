import { compile, type Compiled } from '../compiler/compile';
import { expand, type FlatGraph } from '../compiler/expand';
import { formatBytes, formatCount, LIMITS } from '../document/limits';
import { fail, GraphError, type Problem } from '../document/problems';
import type { GraphDocument, RunSettings } from '../document/types';
import type { Binning } from '../ir/columns';
import type { Backend } from '../ir/executor';
import { chooseGrid, type GridShape } from '../ir/grid';
import type { Plan, SpeciesPlan } from '../ir/plan';
import type { Look } from '../ir/scene';
import { sizeOf } from '../ir/size';
import type { FieldSettings } from '../sdk/fields';
import type { NodeLibrary } from '../sdk/node';
import type { StartAgents } from './agents';
import { IDLE_CONTROLS } from './controls';
import { readersOf } from './readers';
import type { LiveState, ResourceCache } from './resource-cache';
import { Resources, type GivenResults, type JobOptions, type SlotValues } from './resources';
import { NO_LIVE_STATES } from './snapshot';
import type { BuiltinValues } from './uniforms';

/** A function, since the first formatting of a number takes some milliseconds. */
const longStep = (): string =>
  `A step would take more than the limit of ${formatCount(LIMITS.stepOperations)} operations.`;

export interface BindOptions {
  readonly nodes: NodeLibrary;
  readonly isInGame?: boolean;
  /** Agents to start from instead of spawning them, by the id of their Species node. They also set the counts. */
  readonly start?: ReadonlyMap<string, StartAgents>;
}

export interface SpeciesInfo {
  /** The id of its node, or the ids down to it joined by `/`. */
  readonly name: string;
  readonly count: number;
  /** As the graph gives it, whatever a start file or the host has made of `count`. */
  readonly typedCount: number;
  /** By the keys of their columns. */
  readonly histograms: Readonly<Record<string, Binning>>;
  readonly look: Look;
  readonly takesRoom: boolean;
  readonly plan: SpeciesPlan;
}

/** One graph with one set of values, ready to step. */
export interface BoundGraph {
  readonly document: GraphDocument;
  readonly graph: FlatGraph;
  readonly compiled: Compiled;
  readonly compileProblems: readonly Problem[];
  readonly resources: Resources;
  readonly species: readonly SpeciesInfo[];
}

/** Compiles a document, unless only its values differ from the one before. Throws a `GraphError` if it cannot run. */
export function bindDocument(
  document: GraphDocument,
  cache: ResourceCache,
  options: BindOptions,
  before?: BoundGraph,
  jobOptions?: JobOptions,
): BoundGraph {
  const graph = { ...expand(document, options.nodes), isInGame: options.isInGame, hasStartFile: !!options.start };
  const isSameStructure = before?.graph.structure === graph.structure;
  const { compiled, problems } = isSameStructure
    ? { compiled: before.compiled, problems: before.compileProblems }
    : compile(graph);
  if (!compiled) throw new GraphError([...graph.problems, ...problems]);
  if (!isSameStructure) cache.keepOnly(compiled);
  const resources = new Resources(compiled, graph.literals, startingBuiltins(graph.settings), cache, jobOptions);
  if (before && jobOptions?.isPaced) resources.given = before.resources.repairable();
  const species = speciesOf(compiled, resources, options);
  resources.agents = species.reduce((sum, { count }) => sum + count, 0);
  return { document, graph, compiled, compileProblems: problems, resources, species };
}

/** The same graph, with some more values in their slots. It has the very same `species` unless they reach some settings. */
export function withValues(bound: BoundGraph, values: SlotValues, options: BindOptions): BoundGraph {
  const resources = bound.resources.withValues(values);
  const readers = readersOf(bound.compiled.plan);
  const hasSettings = [...values.keys()].some((key) => readers.of(key).hasSettings);
  return { ...bound, resources, species: hasSettings ? speciesOf(bound.compiled, resources, options) : bound.species };
}

type Settings = Omit<SpeciesInfo, 'name' | 'plan' | 'count'> & { readonly count: number | { readonly count: number } };

function speciesOf({ plan: whole }: Compiled, resources: Resources, { start }: BindOptions): SpeciesInfo[] {
  const species = whole.species.map((plan): SpeciesInfo => {
    const name = whole.origins[plan.origin]!.path.join('/');
    const { count: given, ...settings } = resources.resolve(plan.settings) as Settings;
    const count = typeof given === 'number' ? given : given.count;
    const isStarted = start && !settings.look.ghostsOf;
    return {
      ...settings,
      name,
      plan,
      typedCount: count,
      count: isStarted ? (start.get(name)?.ids.length ?? 0) : Math.max(0, Math.round(count)),
    };
  });
  checkAgentLimit(species, whole);
  checkCellLimit(whole, resources);
  return species;
}

function startingBuiltins({ seed, timeStep, world }: RunSettings): BuiltinValues {
  return {
    ...IDLE_CONTROLS,
    actionCounts: {},
    step: 0,
    time: 0,
    // Folds the high bits in, so that seeds 2³² apart differ.
    seed: (seed | 0) ^ Math.imul(Math.trunc(seed / 2 ** 32), 0x9e3779b1),
    timeStep,
    worldSize: world.size,
  };
}

function checkAgentLimit(species: readonly SpeciesInfo[], { step, origins }: Plan): void {
  const sizes = species.map(() => 0);
  for (const { population, kernel } of step.passes) sizes[population]! += sizeOf(kernel);
  let total = 0;
  let bytes = 0;
  let operations = 0;
  for (const [index, { count, plan }] of species.entries()) {
    const refuse = (message: string): never =>
      fail('limit', message, { path: origins[plan.origin]!.path, input: 'count' });
    total += count;
    bytes += count * step.populations[index]!.widths.reduce((sum, width) => sum + width * 4, 0);
    operations += count * sizes[index]!;
    if (total > LIMITS.agents)
      refuse(`This makes ${formatCount(total)} agents in all, over the limit of ${formatCount(LIMITS.agents)}.`);
    if (bytes > LIMITS.agentBytes)
      refuse(
        `The agents would keep ${formatBytes(bytes)} in all, over the limit of ${formatBytes(LIMITS.agentBytes)}. Use fewer agents, or fewer nodes that remember something.`,
      );
    if (operations > LIMITS.stepOperations) refuse(`${longStep()} Use fewer agents or fewer rules.`);
  }
}

function checkCellLimit({ fields, step, origins }: Plan, resources: Resources): void {
  let total = 0;
  let operations = 0;
  for (const [index, { settings, origin }] of fields.entries()) {
    const { shape } = resources.resolve(settings) as FieldSettings;
    total += shape.columns * shape.rows;
    operations += shape.columns * shape.rows * sizeOf(step.fields[index]!.rule);
    const place = { path: origins[origin]!.path, input: 'resolution' };
    if (total > LIMITS.cells)
      fail(
        'limit',
        `This makes ${formatCount(total)} cells in all, over the limit of ${formatCount(LIMITS.cells)}.`,
        place,
      );
    if (operations > LIMITS.stepOperations) fail('limit', `${longStep()} Use fewer cells or a shorter rule.`, place);
  }
}

export function gridsFor(
  { compiled, graph, resources, species }: BoundGraph,
  { cellsPerRadius }: Backend,
): (GridShape | undefined)[] {
  const { populations, wraps, flat } = compiled.plan.step;
  const { size, edges } = graph.settings.world;
  return species.map(({ count, plan }, index) => {
    if (!populations[index]!.searched) return undefined;
    const radii = (resources.resolve(plan.searchRadii) as number[]).filter((radius) => radius > 0);
    // A search wider than the cells only visits more of them, so the cells suit the narrowest, within reason.
    const radius = radii.length > 0 ? Math.max(Math.min(...radii), Math.max(...radii) / 8) : undefined;
    return chooseGrid({ count, radius, size, wraps, flat, open: edges === 'open', cellsPerRadius });
  });
}

export function withLive(bound: BoundGraph, live: ReadonlyMap<string, LiveState>, given?: GivenResults): BoundGraph {
  const { resources } = bound;
  return (resources.options.live ?? NO_LIVE_STATES) === live
    ? bound
    : { ...bound, resources: resources.withLive(live, given) };
}

/** The species, with the agents that the host has added or removed counted in. */
export function withAdded(
  { species, compiled }: BoundGraph,
  added: ReadonlyMap<string, number>,
): readonly SpeciesInfo[] {
  if (added.size === 0) return species;
  const counted = species.map((each) => ({
    ...each,
    count: Math.max(0, each.count + (added.get(each.plan.key) ?? 0)),
  }));
  checkAgentLimit(counted, compiled.plan);
  return counted;
}
