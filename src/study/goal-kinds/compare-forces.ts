import { USUAL_TOLERANCE, type ForceGoal } from '../../document/goal';
import { roundedWithin } from '../bounds';
import { shortNumber, type GoalResult } from '../goal-text';
import { timesOf } from './node-goal';

/** One for each agent in each state that was looked at. */
export type Forces = readonly (readonly number[])[];

/** Terms that nearly cancel leave mostly rounding, so no force counts as less than this share of the usual one. */
const LEAST_SHARE = 0.01;
/** A larger error is mostly that of a force where there should be none, and its figure would mean nothing. */
const MOST_TOLD = 5;

/** Holds the forces that add up to the student's against the one that is asked for. The value is the worst error. */
export function compareForces(goal: ForceGoal, expected: Forces, parts: readonly Forces[]): GoalResult {
  const { tolerance = USUAL_TOLERANCE, anyWeight, amongOthers } = goal;
  if (isZero(expected)) return { isMet: false, reason: 'No agent feels the rule in this run. Is a radius 0?' };
  const acting = parts.filter((part) => !isZero(part));
  if (acting.length === 0) return { isMet: false, value: 1, reason: 'The force is zero' };
  const isInProportion = (forces: Forces): boolean =>
    errorOf(forces, expected, weightOf(forces, expected)) <= tolerance;
  const copies = acting.filter(isInProportion).length;
  if (copies > 1) return { isMet: false, reason: `This force reaches the steering ${timesOf(copies)}` };

  const judge = (forces: Forces): GoalResult & { value: number } => {
    const weight = weightOf(forces, expected);
    const scale = anyWeight && weight > 0 ? weight : 1;
    const value = errorOf(forces, expected, scale);
    if (value <= tolerance) return { isMet: true, value, reason: 'Each agent’s force matches the rule’s' };
    if (!isInProportion(forces))
      return { isMet: false, value, reason: describeErrors(errorsOf(forces, expected, scale), tolerance) };
    const reason = weight < 0 ? 'It points the opposite way' : `It is ${shortNumber(weight)} times that force`;
    return { isMet: false, value, reason };
  };
  const total = expected.map((force, at) =>
    force.map((_, axis) => acting.reduce((sum, part) => sum + part[at]![axis]!, 0)),
  );
  const alike = acting.filter(isInProportion);
  const candidates = !amongOthers ? [total] : alike.length > 0 ? alike : [total, ...acting];
  return candidates.map(judge).reduce((best, next) => (next.value < best.value ? next : best));
}

function isZero(forces: Forces): boolean {
  return forces.every((force) => Math.hypot(...force) < 1e-9);
}

function dot(first: readonly number[], second: readonly number[]): number {
  return first.reduce((sum, part, axis) => sum + part * second[axis]!, 0);
}

/** The multiple of the expected force that fits best. */
function weightOf(forces: Forces, expected: Forces): number {
  const along = forces.reduce((sum, force, at) => sum + dot(force, expected[at]!), 0);
  return along / expected.reduce((sum, force) => sum + dot(force, force), 0);
}

/** Tells a near miss, which is wrong for a few agents or by little, from a gross one. */
function describeErrors(errors: readonly number[], tolerance: number): string {
  const wrong = errors.filter((error) => error > tolerance).sort((a, b) => a - b);
  const share = Math.min(Math.max(Math.round((100 * wrong.length) / errors.length), 1), 99);
  const whom = wrong.length === errors.length ? 'every agent' : `${share}% of the agents`;
  const typical = wrong[wrong.length >> 1]!;
  const percent = roundedWithin({ atMost: tolerance * 100 }, typical * 100, 2);
  const amount = typical < MOST_TOLD ? `by ${percent}%` : 'by many times that force';
  return `It differs from that force for ${whom}, typically ${amount}`;
}

function errorOf(forces: Forces, expected: Forces, weight: number): number {
  return errorsOf(forces, expected, weight).reduce((most, error) => Math.max(most, error), 0);
}

/** Each as a share of the force that is expected. */
function errorsOf(forces: Forces, expected: Forces, weight: number): number[] {
  const sizes = expected.map((force) => Math.hypot(...force) * Math.abs(weight));
  const felt = sizes.filter((size) => size > 0).sort((a, b) => a - b);
  const least = LEAST_SHARE * (felt[felt.length >> 1] ?? 0);
  return forces.map((force, at) => {
    const gap = Math.hypot(...force.map((part, axis) => part - weight * expected[at]![axis]!));
    const error = gap / Math.max(sizes[at]!, least);
    return Number.isNaN(error) ? Infinity : error;
  });
}
