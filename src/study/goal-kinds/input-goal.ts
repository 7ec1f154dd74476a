import { Watch, type Slot } from '../../compiler/watch';
import { inputNamedBy, type InputGoal } from '../../document/goal';
import { didYouMean, fail, quote } from '../../document/problems';
import { getOwn } from '../../document/types';
import { Value } from '../../ir/value';
import { isWithin, marginOf } from '../bounds';
import type { GoalResult } from '../goal-text';
import { withRun } from '../with-run';
import { numbersAt, readAgents } from './agent-reader';
import { NO_EFFECT, sitesOfType, whyUnused } from './node-goal';
import { titleOfSite, type Site } from './sites';
import { speciesAsked, type Trial } from './trial';

export function tryInputGoal(goal: InputGoal, trial: Trial): GoalResult {
  const { node, input } = inputNamedBy(goal);
  const sites = node === undefined ? sitesOfType(trial, goal.type!) : sitesWithId(trial, node);
  for (const site of sites) checkInput(site, input);
  const feeding = sites.filter((site) => trial.feeds(site, goal));
  if (feeding.length === 0) return { isMet: false, reason: whyUnused(sites) };

  const results = feeding.flatMap((site) => {
    const values = valuesReaching(site, input, goal, trial);
    // Where 0 is what the goal allows, the node need not act.
    const isOff = values.every((value) => value === 0);
    return values.length > 0 && (isOff || trial.acts(site, goal)) ? [judge(values, site, input, goal)] : [];
  });
  if (results.length === 0) return { isMet: false, reason: NO_EFFECT };
  return results.find(({ isMet }) => !isMet) ?? results[0]!;
}

/** The student may have put the node into a group. */
function sitesWithId({ sites }: Trial, id: string): Site[] {
  const found = sites.filter((site) => site.id === id);
  const atTop = found.filter(({ group }) => group === undefined);
  return atTop.length > 0 ? atTop : found;
}

function checkInput({ definition: { title, inputs } }: Site, input: string): void {
  const { type } =
    getOwn(inputs, input) ??
    fail('unknown-input', `${title} has no input ${quote(input)}.${didYouMean(input, Object.keys(inputs))}`);
  if (!['float', 'number', 'vec3', 'bool'].includes(type))
    fail('wrong-type', `The input ${quote(input)} of ${title} is not a number, so it can have no bounds.`);
}

/** For each agent in several states of the run. A vector counts as its length. */
function valuesReaching(site: Site, input: string, goal: InputGoal, trial: Trial): number[] {
  const sizeOf = (parts: readonly number[]): number => (parts.length > 1 ? Math.hypot(...parts) : parts[0]!);
  return withRun(trial.document, {}, (simulation) => {
    const node = simulation.graph.nodes.get(site.key)!;
    const slots = new Map<number, Slot[]>();
    const watches = new Map<number, Watch>();
    let isSteady = true;
    for (const index of speciesAsked(simulation, goal)) {
      const watch = new Watch(simulation.graph, index);
      if (!watch.concerns(node)) continue;
      const values = watch.build
        .signalsAt(node, input)
        .flatMap(({ value }) => (value instanceof Value ? [value as Value] : []));
      const added = values.flatMap((value) => (value.set ? [] : (watch.add(value) ?? [])));
      if (added.length < values.length)
        fail('wrong-rate', `The ${quote(input)} of ${titleOfSite(site)} has no one value for an agent.`);
      isSteady &&= values.every(({ varies }) => varies === 0);
      if (added.length === 0) continue;
      slots.set(index, added);
      watches.set(index, watch);
    }
    const readings = readAgents(
      simulation,
      watches,
      isSteady ? { ...goal, seconds: simulation.settings.timeStep } : goal,
    );
    const values = [...readings].flatMap(([index, all]) =>
      all.flatMap((reading) => slots.get(index)!.map((slot) => sizeOf(numbersAt(reading, slot)))),
    );
    return [...new Set(values)].map(asTyped);
  });
}

/** The shortest decimal that gives this 32-bit float, so that 0.1 is at most 0.1. */
function asTyped(value: number): number {
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === Math.fround(value) ? short : value;
}

function judge(values: readonly number[], site: Site, input: string, goal: InputGoal): GoalResult {
  const { min = -Infinity, max = Infinity, unit } = site.definition.inputs[input]!;
  // A wire can bring what could not be typed, and a view of −300° is as wide as one of 300°.
  const stray = values.find((value) => value < min || value > max);
  if (stray !== undefined)
    return { isMet: false, value: stray, reason: `It is ${stray}, which this input does not take` };
  const value = values.reduce((worst, next) => (marginOf(goal, next) < marginOf(goal, worst) ? next : worst));
  return { isMet: values.every((each) => isWithin(goal, each)), value, unit };
}
