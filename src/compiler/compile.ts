import { LIMITS } from '../document/limits';
import { GraphError, type Problem } from '../document/problems';
import type { JobPlan, Plan } from '../ir/plan';
import { postOrder } from '../ir/walk';
import type { LiveJobDefinition } from '../sdk/resources';
import { lowerBake } from './bake';
import { GraphBuild } from './build';
import type { FlatGraph, FlatNode } from './expand';
import { lowerCells } from './map';
import { findNeeds, reportsTo, SpeciesNeeds } from './needs';
import type { BuiltDeposit, BuiltSpecies, HostMemory, Parts } from './parts';
import { Origins } from './program';
import { reviewOf, type Review } from './review/review';
import { ALL_SPECIES } from '../sdk/whole-species';
import { isAmong } from './signals';
import { lowerStep, planSpecies } from './species';
import { Templates } from './templates';

export interface Compiled {
  readonly plan: Plan;
  /** The code behind the plan's jobs, by key, since two nodes may give different jobs one name. */
  readonly scripts: ReadonlyMap<string, LiveJobDefinition>;
  readonly review: Review;
}

export interface CompileResult {
  /** Left out when a problem reaches a species or the terrain. A broken loose node does not stop the rest. */
  readonly compiled: Compiled | undefined;
  /** Those of wires and nodes. Those of values are the flat graph's own. */
  readonly problems: readonly Problem[];
}

export function compile(graph: FlatGraph): CompileResult {
  const excess = [...graph.nodes.values()].filter(({ primitive }) => primitive?.role === 'field')[LIMITS.fields];
  if (excess) {
    const message = `A graph may have at most ${LIMITS.fields} fields.`;
    return { compiled: undefined, problems: [{ severity: 'error', code: 'limit', message, path: excess.path }] };
  }
  const build = new GraphBuild(graph);
  if (!build.isRunnable) return { compiled: undefined, problems: build.problems };
  try {
    return { compiled: assemble(graph, build), problems: build.problems };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return { compiled: undefined, problems: [...build.problems, ...error.problems] };
  }
}

function assemble(graph: FlatGraph, build: GraphBuild): Compiled {
  const { parts, ground } = build;
  const origins = new Origins(parts);
  const tools = { parts, origins };
  const templates = new Templates(tools);

  const all = needsOf(graph, build);

  const { dimensions, edges } = graph.settings.world;
  const flat = dimensions === 2;
  const wraps = edges === 'wrap';
  const step = lowerStep(all, { flat, wraps: [wraps, wraps && !flat && !ground, wraps] }, tools);
  const species = all.map((needs) => planSpecies(needs, templates, tools));
  const fields = parts.fields.map(({ node, settings, start, values }) => ({
    key: node.key,
    origin: origins.ofNode(node),
    settings: templates.of(settings),
    start: start.key,
    values: values.key,
  }));

  const scripts = new Map<string, LiveJobDefinition>();
  const jobs = parts.jobs.map((job): JobPlan => {
    const common = { key: job.key, origin: origins.ofNode(job.node), input: templates.of(job.input) };
    if ('lanes' in job) return { ...common, kind: 'field', program: lowerBake(job.lanes, job.folds, tools) };
    scripts.set(job.key, job.definition);
    const program = job.planes && lowerCells(job.planes, job.standIn!, tools);
    return {
      ...common,
      kind: 'script',
      name: job.definition.name,
      every: templates.of(job.every),
      ...(program && { program }),
    };
  });
  const scenery = parts.scenery.map(({ node, item }) => ({ origin: origins.ofNode(node), item: templates.of(item) }));
  const review = reviewOf(graph, build, origins, templates);
  const constants = templates.program();
  return {
    plan: {
      origins: origins.list,
      species,
      fields,
      step,
      constants,
      jobs,
      scenery,
      terrain: ground?.field.key,
      land: ground?.land.key,
    },
    scripts,
    review,
  };
}

/** What each species stores, in the order of their nodes. Ghosts come last, since a host takes the first unless told. */
export function needsOf(graph: FlatGraph, build: GraphBuild): SpeciesNeeds[] {
  const { parts } = build;
  const byKey = new Map(parts.species.map((species) => [species.node.key, species]));
  const exposedTo = new Map(parts.species.map((species) => [species, [] as Parts['exposed']]));
  for (const item of parts.exposed) {
    const named = item.species.includes(ALL_SPECIES)
      ? parts.species
      : item.species.flatMap((key) => byKey.get(key) ?? []);
    for (const species of new Set(item.species.length > 0 ? named : shownFor(item, build)))
      exposedTo.get(species)!.push(item);
  }
  // The Species' own job that measures its bodies is left to `findNeeds`.
  const isOthers = ({ node }: { node: FlatNode }): boolean => !byKey.has(node.key);
  const liveJobsOf = indexByNode(parts.jobs.filter((job) => 'every' in job && isOthers(job)));
  const reportsOf = indexByNode(parts.reports.filter(isOthers));
  const countersOf = indexByNode(parts.counters);
  const namingSpecies = parts.counters.flatMap(({ node, species }) => (species?.length ? node : []));
  const all = [...graph.nodes.keys()]
    .flatMap((key) => byKey.get(key) ?? [])
    .sort((a, b) => +!!a.ghostsOf - +!!b.ghostsOf)
    .map((species) => {
      const deposits = parts.deposits.filter((deposit) => isMadeBy(species, deposit, build));
      const upstream = new Set(
        build.feedersOf(
          species.node,
          deposits.map(({ node }) => node),
        ),
      );
      const exposed = exposedTo.get(species)!;
      const counts = ({ node, species: named = [] }: Parts['counters'][number]): boolean =>
        named.length > 0 ? isAmong(species, named) && build.speciesFedBy(node).length > 0 : upstream.has(node);
      const liveJobs = liveJobsOf(upstream).map(({ key }) => key);
      const watchers = [species.watchedBy ?? []].flat();
      return new SpeciesNeeds(
        species,
        countersOf(new Set([...upstream, ...namingSpecies])).filter(counts),
        [...reportsOf(upstream), ...watchers.flatMap((job) => reportsTo(job, parts)), ...exposed],
        [...liveJobs, ...watchers.map(({ key }) => key)],
        deposits,
        graph.hasStartFile,
      );
    });
  const isWhole = (node: FlatNode): boolean =>
    build.problems.length === 0 || build.upstreamOf([node]).every((each) => build.hasBuilt(each));
  findNeeds(all, parts, ({ node }) => (isWhole(node) ? build.speciesAround(node) : []));
  return all;
}

/** Finds the parts of some nodes, in the list's order, without reading the whole list for each species. */
function indexByNode<Part extends { node: FlatNode }>(list: readonly Part[]): (nodes: ReadonlySet<FlatNode>) => Part[] {
  const places = new Map<FlatNode, number[]>();
  list.forEach(({ node }, at) => (places.get(node) ?? places.set(node, []).get(node)!).push(at));
  return (nodes) =>
    [...nodes]
      .flatMap((node) => places.get(node) ?? [])
      .sort((a, b) => a - b)
      .map((at) => list[at]!);
}

function isMadeBy(species: BuiltSpecies, { node, species: named }: BuiltDeposit, build: GraphBuild): boolean {
  return named.length > 0 ? isAmong(species, named) : !species.ghostsOf && build.speciesAround(node).includes(species);
}

/** A value that only births change is shown for the species that breed, unless it steers some others. */
function shownFor({ node, memory }: HostMemory, build: GraphBuild): BuiltSpecies[] {
  let isBred = false;
  postOrder(
    [memory.next!],
    ({ args }) => args,
    (value) => {
      const kept = value.source.kind === 'memory' ? value.source.memory : undefined;
      if (kept?.passedOn && !kept.next && kept.use.role === 'memory')
        isBred ||= build.speciesFedBy(build.parts.makerOf(value)!).length === 0;
    },
  );
  const served = build.speciesServedBy(node);
  const breeding = served.filter(({ inherit }) => inherit);
  return isBred && breeding.length > 0 ? breeding : served;
}
