import { GraphBuild } from '../../compiler/build';
import { outputKey, type FlatNode } from '../../compiler/expand';
import type { Goal } from '../../document/goal';
import { didYouMean, fail, GraphError, quote } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { AgentTable } from '../../ir/agent-table';
import { STATE, widthOf, type Column } from '../../ir/columns';
import type { Simulation } from '../../simulation/simulation';
import { withRun } from '../with-run';
import { play, readsPlayer } from './stand-in-player';
import { routesToSteering } from './routes';
import { givesForce, sitesIn, type Site } from './sites';
import { zeroed } from './zeroed';

/** A rule may have nothing to do until a predator or an obstacle comes near. */
const SECONDS_TO_ACT = 30;
const MOST_STEPS_TO_ACT = 3000;
/** Two runs are set alike again after so many steps, before rounding can grow into a difference. */
const STEPS_APART = 10;
const LEAST_CHANGE = 1e-4;

/** The indices of the species that a goal is about. Throws a `GraphError` if there is none. */
export function speciesAsked({ species: all }: Simulation, { species }: Goal): number[] {
  const known = all.map(({ name }) => name);
  const asked = all.flatMap(({ name, look }, index) =>
    (species === undefined ? !look.ghostsOf : species === name) ? [index] : [],
  );
  if (asked.length > 0) return asked;
  if (species === undefined) fail('bad-value', 'There is no species.');
  return fail('bad-value', `There is no species ${quote(species)}.${didYouMean(species, known)}`);
}

/** Says what each node of a graph does in its run. */
export class Trial {
  readonly document: GraphDocument;
  readonly sites: readonly Site[];
  private readonly build: GraphBuild;
  private readonly counted: ReadonlySet<FlatNode>;
  private readonly routes: readonly ((key: string) => number)[];
  private readonly known = new Map<string, boolean>();

  /** The simulation is never stepped. */
  constructor(readonly simulation: Simulation) {
    const { document, graph, species } = simulation;
    this.document = document;
    this.sites = sitesIn(document);
    this.build = new GraphBuild(graph);
    this.counted = new Set(this.build.upstreamOf(this.build.roots()));
    this.routes = species.map(({ plan }) => routesToSteering(graph, graph.nodes.get(plan.key)!));
  }

  /** Whether wires lead from it to a species that the goal is about. A force must lead to its steering. */
  feeds(site: Site, goal: Goal): boolean {
    if (givesForce(site)) return this.timesInSteering([site], goal) > 0;
    const { graph, species } = this.simulation;
    const node = graph.nodes.get(outputKey(site.key)) ?? graph.nodes.get(site.key)!;
    if (goal.species === undefined) return this.counted.has(node);
    const { plan } = species[speciesAsked(this.simulation, goal)[0]!]!;
    return this.build.speciesFedBy(node).some((each) => each.node.key === plan.key);
  }

  /** For the species whose steering they reach most often. */
  timesInSteering(sites: readonly Site[], goal: Goal): number {
    const times = (index: number): number => sites.reduce((sum, { key }) => sum + this.routes[index]!(key), 0);
    return Math.max(...speciesAsked(this.simulation, goal).map(times));
  }

  /** Whether the run would go otherwise if the node gave nothing. */
  acts(site: Site, goal: Goal): boolean {
    if (!this.feeds(site, goal)) return false;
    const { role, outputs } = site.definition;
    if (role === 'species' || role === 'reporter' || Object.keys(outputs).length === 0) return true;
    const key = JSON.stringify([site.key, goal.species, goal.seconds]);
    if (!this.known.has(key)) this.known.set(key, this.goesOtherwiseWithout(site, goal));
    return this.known.get(key)!;
  }

  private goesOtherwiseWithout(site: Site, goal: Goal): boolean {
    const { timeStep } = this.simulation.settings;
    const last = goal.seconds ? goal.seconds / timeStep : Math.min(SECONDS_TO_ACT / timeStep, MOST_STEPS_TO_ACT);
    const asked = speciesAsked(this.simulation, goal);
    const isPlayed = readsPlayer(this.simulation);
    const compare = (run: Simulation, other: Simulation): boolean => {
      if (other.species.length !== run.species.length) return true;
      while (run.steps < last) {
        if (isPlayed) play([run, other], asked[0]!);
        run.step(STEPS_APART);
        other.step(STEPS_APART);
        if (asked.some((index) => differ(run.table(index), other.table(index), givesForce(site)))) return true;
        other.restore(run.snapshot());
      }
      return false;
    };
    try {
      return withRun(zeroed(this.document, site), {}, (other) =>
        withRun(this.document, {}, (run) => compare(run, other)),
      );
    } catch (error) {
      // The graph cannot run without it.
      if (error instanceof GraphError) return true;
      throw error;
    }
  }
}

function differ(first: AgentTable, second: AgentTable, isMotionAlone: boolean): boolean {
  const rows = first.livingRowsById();
  const otherRows = second.livingRowsById();
  if (rows.length !== otherRows.length) return true;
  const shown = isMotionAlone ? [] : first.schema.columns.filter(({ role }) => role === 'style' || role === 'event');
  const differsIn = (column: Column, other: Column | undefined): boolean => {
    if (!other) return true;
    const values = first.read(column, rows);
    const others = second.read(other, otherRows);
    const width = widthOf(column.type);
    return values.some((value, at) => {
      const start = at - (at % width);
      return (
        Math.abs(value - others[at]!) > LEAST_CHANGE * (0.01 + Math.hypot(...values.subarray(start, start + width)))
      );
    });
  };
  return (
    [STATE.velocity, STATE.position].some((column) => differsIn(column, column)) ||
    shown.some((column) =>
      differsIn(
        column,
        second.schema.columns.find(({ key }) => key === column.key),
      ),
    )
  );
}
