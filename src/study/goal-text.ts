import { library } from '../../nodes';
import {
  inputNamedBy,
  isRunGoal,
  typesUsedBy,
  type ForceGoal,
  type Goal,
  type InputGoal,
  type RunGoal,
} from '../document/goal';
import type { GraphError } from '../document/problems';
import { getOwn, groupOf, type Graph, type GraphDocument, type GraphNode } from '../document/types';
import { isMeasureName, MEASURES } from '../simulation/measures/names';
import { roundedWithin, type Bounds } from './bounds';

export interface GoalResult {
  readonly isMet: boolean;
  /** The value that decided it. */
  readonly value?: number;
  /** When it had that value, in seconds, unless it is an average. */
  readonly time?: number;
  /** That of an input's value. */
  readonly unit?: string;
  /** Of a goal with several seeds: the first that missed, or else the one that came nearest to missing. */
  readonly seed?: number;
  /** What was found, where a value does not say it. */
  readonly reason?: string;
  /** Why it could not be measured. */
  readonly fault?: string;
}

/** Three digits, which is all that a chaotic flock can mean. */
export function shortNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

function unitOf({ measure = '' }: RunGoal): string {
  return isMeasureName(measure) && MEASURES[measure].unit ? ` ${MEASURES[measure].unit}` : '';
}

/** Such as "Polarisation over 0.9 within 20 s". A node is named as `graph` titles it, or else by its id. */
export function describeGoal(goal: Goal, graph?: Graph): string {
  if (goal.text) return goal.text;
  const seeds = (goal.seeds ?? 1) > 1 ? `, on each of ${goal.seeds} seeds` : '';
  if (isRunGoal(goal)) return describeRun(goal) + seeds;
  const whose = goal.species === undefined ? '' : `, for ${nameOf(goal.species, graph)}`;
  if (!('uses' in goal))
    return ('input' in goal ? describeInput(goal, graph) : describeForce(goal, graph)) + whose + seeds;
  const times = goal.most === undefined ? '' : goal.most === 1 ? ', once' : `, at most ${goal.most} times`;
  return `Uses ${typesUsedBy(goal).map(titleOf).join(' and ')}${times}${whose}${seeds}`;
}

export function titleOf(type: string): string {
  return library.get(type)?.title ?? type;
}

function nameOf(id: string, graph?: Graph): string {
  const node = getOwn(graph?.nodes, id);
  return node ? node.title || titleOf(node.type) : `“${id}”`;
}

/** `viewAngle` as "view angle". */
function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Such as "When on Offspring", as a lesson's text names a port. */
export function portOn(title: string, port: string | undefined): string {
  return port ? `${port[0]!.toUpperCase()}${inWords(port.slice(1))} on ${title}` : title;
}

/** Why a graph cannot run, with the node at fault named as it is on the screen. */
export function describeFault(error: GraphError, document: GraphDocument): string {
  const problem = error.problems[0];
  if (!problem?.path?.length) return error.message.split('\n')[0]!;
  let graph: Graph | undefined = document;
  let title = '';
  let isFormula = false;
  for (const id of problem.path) {
    const node: GraphNode | undefined = getOwn(graph?.nodes, id);
    // The inside of a built-in rule is not on the screen.
    if (!node) return `${title || 'The graph'} has a fault. ${problem.message}`;
    const group = groupOf(document, node);
    title = node.title || group?.title || titleOf(node.type);
    isFormula = library.get(node.type)?.role === 'formula';
    graph = group;
  }
  return `${portOn(title, isFormula ? undefined : problem.input)} has a fault. ${problem.message}`;
}

function withUnit(amount: string | number, unit = ''): string {
  return unit === '' || unit === '°' ? `${amount}${unit}` : `${amount} ${unit}`;
}

function describeInput(goal: InputGoal, graph?: Graph): string {
  const { type, over, under, atLeast, atMost } = goal;
  const { node, input } = inputNamedBy(goal);
  const unit = getOwn(library.get(type ?? getOwn(graph?.nodes, node!)?.type ?? '')?.inputs, input)?.unit;
  const limits = Object.entries({ over, 'at least': atLeast, under, 'at most': atMost });
  const words = limits.flatMap(([word, limit]) => (limit === undefined ? [] : `${word} ${withUnit(limit, unit)}`));
  const bounds = atLeast !== undefined && atLeast === atMost ? withUnit(atLeast, unit) : words.join(' and ');
  return `The ${inWords(input)} of ${type === undefined ? nameOf(node!, graph) : titleOf(type)} is ${bounds}`;
}

function describeForce({ sameAs, wire, amongOthers, anyWeight, without = [] }: ForceGoal, graph?: Graph): string {
  const what = wire !== undefined ? nameOf(wire, graph) : amongOthers ? 'One rule' : 'The steering';
  const rules = sameAs.map(({ type, title, inputs: { weight } = {} }) => {
    const isWeighted = !anyWeight && typeof weight === 'number';
    return (title ?? titleOf(type)) + (isWeighted ? ` of weight ${weight}` : '');
  });
  const barred = without.length > 0 ? `, without using ${without.map(titleOf).join(' or ')}` : '';
  return `${what} gives the same force as ${rules.join(' plus ')}${anyWeight ? ', at any weight' : ''}${barred}`;
}

function describeRun(goal: RunGoal): string {
  const { measure = '', event, species, over, under, when, ignoreFirst: from = 0, seconds } = goal;
  const title = event !== undefined ? `“${event}” events` : isMeasureName(measure) ? MEASURES[measure].title : measure;
  const whose = species === undefined ? '' : ` of ${species}`;
  const bounds =
    over === undefined ? `under ${under}` : under === undefined ? `over ${over}` : `between ${over} and ${under}`;
  const isNone = (event !== undefined || measure === 'collisions') && over === undefined && under === 1;
  const what = isNone
    ? `No ${event === undefined ? measure : title}${whose}`
    : `${title}${whose} ${bounds}${unitOf(goal)}`;
  const span = from > 0 ? `from ${from} s to ${seconds} s` : `for ${seconds} s`;
  const time = {
    within: from > 0 ? `at some time ${span}` : `within ${seconds} s`,
    throughout: span,
    average: `on average ${span}`,
    at: `at ${seconds} s`,
  };
  return `${what} ${time[when]}`;
}

/** A result's value to so many digits, or to more where fewer would seem to give the other verdict. */
export function shownValue(goal: Goal, value: number, digits = 3): number {
  const bounds = 'uses' in goal || 'sameAs' in goal ? {} : (goal satisfies Bounds);
  const whole = Number.isFinite(value) ? Math.round(Math.abs(value)).toString().length : 0;
  return roundedWithin(bounds, value, Math.max(digits, Math.min(whole, 17)));
}

/** Such as "0.42 at best, at 3.1 s". */
export function describeResult(goal: Goal, result: GoalResult): string {
  const { isMet, seed, fault } = result;
  if (fault !== undefined) return fault;
  const found = describeFound(goal, result);
  if (seed === undefined || (isMet && !isRunGoal(goal))) return found;
  if (result.reason !== undefined) return `${found} (seed ${seed})`;
  return `${found}, on ${isMet ? `the worst seed (${seed})` : `seed ${seed}`}`;
}

function describeFound(goal: Goal, { isMet, value, unit, time, reason }: GoalResult): string {
  if (reason !== undefined) return reason;
  if (value === undefined || Number.isNaN(value)) return 'There was nothing to measure';
  if (!isRunGoal(goal)) return `It is ${withUnit(shownValue(goal, value, 6), unit)}`;
  const amount = shownValue(goal, value) + unitOf(goal);
  if (time === undefined) return `${amount} on average`;
  if (goal.when === 'throughout' && isMet) return `${amount} at worst`;
  const kind = goal.when === 'throughout' ? ' at worst,' : goal.when === 'within' && !isMet ? ' at best,' : '';
  return `${amount}${kind} at ${shortNumber(time)} s`;
}
