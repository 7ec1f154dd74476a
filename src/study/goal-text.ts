import { library } from '../../nodes';
import type { Goal, RunGoal } from '../document/lesson';
import { isMeasureName, MEASURES } from '../simulation/measures/names';

export interface GoalResult {
  readonly isMet: boolean;
  /** The value that decided it. */
  readonly value?: number;
  /** When it had that value, in seconds, unless it is an average. */
  readonly time?: number;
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

/** Such as "Polarisation over 0.9 within 20 s". */
export function describeGoal(goal: Goal): string {
  if (goal.text) return goal.text;
  if ('uses' in goal) return `Uses ${library.get(goal.uses)?.title ?? goal.uses}`;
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

/** Such as "0.42 at best, at 3.1 s". */
export function describeResult(goal: Goal, { isMet, value, time, fault }: GoalResult): string {
  if (fault !== undefined) return fault;
  if ('uses' in goal) return isMet ? 'It feeds a species' : 'None feeds a species';
  if (value === undefined || Number.isNaN(value)) return 'There was nothing to measure';
  const amount = shortNumber(value) + unitOf(goal);
  if (time === undefined) return `${amount} on average`;
  if (goal.when === 'throughout' && isMet) return `${amount} at worst`;
  const kind = goal.when === 'throughout' ? ' at worst,' : goal.when === 'within' && !isMet ? ' at best,' : '';
  return `${amount}${kind} at ${shortNumber(time)} s`;
}
