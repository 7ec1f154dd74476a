import { library } from '../../../nodes';
import { keyOf } from '../../compiler/expand';
import { rulesOf } from '../../compiler/rules';
import { Watch, type Slot } from '../../compiler/watch';
import type { ForceGoal } from '../../document/goal';
import { rewire, unusedName } from '../../document/edits';
import { errorsIn, fail, quote } from '../../document/problems';
import { getOwn, type GraphDocument, type GraphNode } from '../../document/types';
import { referenceTo, resolveReference } from '../../document/wires';
import { vec3, type Float, type Vec3 } from '../../ir/value';
import { isGroup } from '../../sdk/node';
import { definitionWithRole } from '../../sdk/roles';
import { self } from '../../sdk/world';
import type { Simulation } from '../../simulation/simulation';
import type { GoalResult } from '../goal-text';
import { withRun } from '../with-run';
import { numbersAt, readAgents } from './agent-reader';
import { compareForces, type Forces } from './compare-forces';
import { checkType, NO_EFFECT, whyUnused } from './node-goal';
import { titleOfSite } from './sites';
import { speciesAsked, type Trial } from './trial';

export function tryForceGoal(goal: ForceGoal, trial: Trial): GoalResult {
  const reason = whyNotCompared(goal, trial);
  if (reason !== undefined) return { isMet: false, reason };
  const { document, expectedId, wireId } = withReference(trial.document, goal);
  return withRun(document, {}, (simulation) => {
    const [fault] = errorsIn(simulation.problems).filter(
      ({ path = [] }) => !getOwn(trial.document.nodes, path[0] ?? ''),
    );
    if (fault) fail(fault.code, `The rule to compare with cannot be worked out. ${fault.message}`);
    const watches = new Map(speciesAsked(simulation, goal).map((index) => [index, new Watch(simulation.graph, index)]));
    const slots = new Map(
      [...watches].map(([index, watch]) => [index, slotsIn(watch, simulation, expectedId, wireId)]),
    );
    const results = [...readAgents(simulation, watches, goal)].map(([index, readings]) => {
      const forcesAt = (slot: Slot): Forces => readings.map((reading) => numbersAt(reading, slot));
      const { expected, parts } = slots.get(index)!;
      return compareForces(goal, forcesAt(expected), parts.map(forcesAt));
    });
    return results.find(({ isMet }) => !isMet) ?? results[0]!;
  });
}

function whyNotCompared(goal: ForceGoal, trial: Trial): string | undefined {
  const { without = [], wire } = goal;
  without.forEach(checkType);
  const barred = trial.sites.find((site) => holdsAny(site.node, without) && trial.timesInSteering([site], goal) > 0);
  if (barred) return `It comes from ${titleOfSite(barred)}, which may not be used here`;
  if (wire === undefined) return undefined;
  const { node } = resolveReference(trial.document, wire);
  const site = trial.sites.find(({ key }) => key === keyOf([node]));
  const times = site ? trial.timesInSteering([site], goal) : 0;
  if (!site || times === 0) return whyUnused(site ? [site] : []);
  if (times > 1) return 'It reaches the steering more than once';
  return trial.acts(site, goal) ? undefined : NO_EFFECT;
}

/** A built-in group may hold a rule that is barred, as Flock holds Cohesion. */
function holdsAny({ type }: GraphNode, types: readonly string[]): boolean {
  const definition = library.get(type);
  if (types.includes(type)) return true;
  return (
    definition !== undefined &&
    isGroup(definition) &&
    Object.values(definition.nodes).some((node) => holdsAny(node, types))
  );
}

/** Adds the goal's rules to a graph, where they feed nothing, with a sum of them and one of the goal's wire. */
function withReference(
  document: GraphDocument,
  { sameAs, with: helpers = {}, wire }: ForceGoal,
): { document: GraphDocument; expectedId: string; wireId?: string } {
  const idFor = (name: string): string => unusedName(document.nodes, `goal ${name}`);
  const toHelpers = (reference: string): string => {
    const source = resolveReference({ nodes: helpers }, reference);
    return getOwn(helpers, source.node) ? referenceTo({ ...source, node: idFor(`node ${source.node}`) }) : reference;
  };
  const sum = (from: readonly string[]): GraphNode => ({
    type: definitionWithRole(library, 'sum').type,
    inputs: { forces: { from } },
  });
  const rules = sameAs.map((rule, index) => [idFor(`rule ${index}`), rewire(rule, toHelpers)] as const);
  const expectedId = idFor('sum');
  const wireId = wire === undefined ? undefined : idFor('wire');
  const added = Object.fromEntries([
    ...Object.entries(helpers).map(([id, node]) => [idFor(`node ${id}`), rewire(node, toHelpers)] as const),
    ...rules,
    [expectedId, sum(rules.map(([id]) => id))],
    ...(wireId ? [[wireId, sum([wire!])] as const] : []),
  ]);
  return { document: { ...document, nodes: { ...document.nodes, ...added } }, expectedId, wireId };
}

/** The force that is asked for, and those that add up to the student's. */
function slotsIn(
  watch: Watch,
  { graph }: Simulation,
  expectedId: string,
  wireId?: string,
): { expected: Slot; parts: Slot[] } {
  const { build, speciesNode } = watch;
  const slotOf = (force: Vec3): Slot =>
    (force.set ? undefined : watch.add(vec3(0).add(force).mul(self.freedom))) ??
    fail(
      'wrong-rate',
      `The rule to compare with must give ${quote(speciesNode.path.at(-1))} one force an agent, and keep no memory.`,
    );
  const sumAt = (id: string): Slot => slotOf(build.signalsOn({ node: keyOf([id]), output: 'force' })[0]!.value as Vec3);
  const steering = (): Slot[] =>
    rulesOf(graph, speciesNode.key).flatMap(({ wire, sums }) => {
      const weights = sums.map((sum) => build.signalsAt(sum, 'weight')[0]!.value as Float);
      return build
        .signalsOn(wire)
        .map(({ value }) =>
          slotOf(weights.reduce((force: Vec3, weight) => force.mul(weight), vec3(0).add(value as Vec3))),
        );
    });
  return { expected: sumAt(expectedId), parts: wireId === undefined ? steering() : [sumAt(wireId)] };
}
