import { library } from '../../../nodes';
import { typesUsedBy, type NodeGoal } from '../../document/goal';
import { didYouMean, fail, quote } from '../../document/problems';
import { GROUP_PREFIX } from '../../document/types';
import type { GoalResult } from '../goal-text';
import { givesForce, type Site } from './sites';
import type { Trial } from './trial';

export const NO_EFFECT = 'It is wired in, but changes nothing. Is a weight or a radius 0?';

export function checkType(type: string): void {
  if (!library.has(type) && !type.startsWith(GROUP_PREFIX))
    fail('unknown-node', `There is no node type ${quote(type)}.${didYouMean(type, library.keys())}`);
}

export function sitesOfType({ sites }: Trial, type: string): Site[] {
  checkType(type);
  return sites.filter(({ node }) => node.type === type);
}

/** Why none of these nodes, which feed nothing, counts. */
export function whyUnused([site]: readonly Site[]): string {
  if (!site) return 'There is none, or it is muted';
  return givesForce(site) ? 'It does not reach the steering' : 'It does not reach a species';
}

export function tryNodeGoal(goal: NodeGoal, trial: Trial): GoalResult {
  if (!goal.also) return tryType(goal.uses, goal, trial);
  for (const type of typesUsedBy(goal)) {
    const { isMet, reason } = tryType(type, goal, trial);
    if (!isMet) return { isMet, reason: `${library.get(type)?.title ?? type}. ${reason}` };
  }
  return { isMet: true, reason: 'Each acts on a species' };
}

function tryType(type: string, goal: NodeGoal, trial: Trial): GoalResult {
  const sites = sitesOfType(trial, type);
  const feeding = sites.filter((site) => trial.feeds(site, goal));
  if (feeding.length === 0) return { isMet: false, reason: whyUnused(sites) };
  const times = trial.timesInSteering(feeding, goal);
  if (times > (goal.most ?? Infinity)) return { isMet: false, reason: `It reaches the steering ${timesOf(times)}` };
  const isMet = feeding.some((site) => trial.acts(site, goal));
  return { isMet, reason: isMet ? 'It acts on a species' : NO_EFFECT };
}

export function timesOf(count: number): string {
  return count === 2 ? 'twice' : `${count} times`;
}
