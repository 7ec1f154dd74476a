import { isMeasureName, MEASURES, type MeasureInfo } from '../../simulation/measures/names';
import { isWithin, marginOf } from '../bounds';
import type { RunValues } from '../measure-run';
import { summarise, type MeanAndSpread } from '../sweep';
import type { Want } from './wish';

/** Bounds hold if four runs in five keep them all. */
const HOLDING_SHARE = 0.8;
const NEAR_SHARE = 0.05;
const COUNTS = ['groups', 'largestGroup', 'collisions', 'arrivals', 'agents'];
/** A mean count that is this near rounds to its target. */
const NEAR_COUNT = 0.4;
/** The search aims this far inside a bound, in units of `within`. */
const MARGIN = 2;
/** How much the spread between seeds counts beside a miss of the mean. */
const SPREAD_WEIGHT = 0.3;
/** Worse than any miss that can be measured. */
const UNMEASURED = 1e12;

/** A want whose tolerance is settled. */
export type Aim = Want & { readonly within: number };

export interface Finding extends MeanAndSpread {
  readonly aim: Aim;
  readonly isMet: boolean;
}

/** How some runs of the same values meet a wish. */
export interface Verdict {
  readonly isMet: boolean;
  /** 0 is perfect, and about 1 is one tolerance away. */
  readonly loss: number;
  readonly runs: number;
  /** The runs that meet every want by themselves. */
  readonly held: number;
  readonly findings: readonly Finding[];
}

/** A want of 0 has no size to take a share of, so the usual size of its measure in `sample` stands in. */
export function aimOf(want: Want, sample: readonly RunValues[]): Aim {
  if (want.within !== undefined) return { ...want, within: want.within };
  const name = want.measure.slice(want.measure.lastIndexOf('.') + 1);
  if (isMeasureName(name) && (MEASURES[name] as MeasureInfo).max === 1) return { ...want, within: NEAR_SHARE };
  const { value, atLeast, atMost, over, under } = want;
  const sizes = sample.map((values) => Math.abs(values.get(want.measure) ?? NaN)).filter((size) => size > 0);
  const usual = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 1;
  const stated = Math.max(...[value, atLeast, atMost, over, under].map((each) => Math.abs(each ?? 0)));
  const within = COUNTS.includes(name) ? Math.max(NEAR_COUNT, NEAR_SHARE * stated) : NEAR_SHARE * (stated || usual);
  return { ...want, within: Number(within.toPrecision(2)) };
}

export function meets(aim: Aim, values: RunValues): boolean {
  const measured = values.get(aim.measure) ?? NaN;
  return aim.value === undefined ? isWithin(aim, measured) : Math.abs(measured - aim.value) <= aim.within;
}

export function verdictOn(aims: readonly Aim[], runs: readonly RunValues[]): Verdict {
  const needed = Math.ceil(HOLDING_SHARE * runs.length - 1e-9);
  const holding = (some: readonly Aim[]): number => runs.filter((run) => some.every((aim) => meets(aim, run))).length;
  const misses: number[] = [];
  const findings = aims.map((aim): Finding => {
    const measured = runs.map((run) => run.get(aim.measure) ?? NaN).filter(Number.isFinite);
    const { mean, spread } = summarise(measured);
    const lost = 1 - measured.length / runs.length;
    const miss = lost === 1 ? UNMEASURED : (missOf(aim, measured) + MARGIN * lost) / (1 - lost);
    // What is only preferred must not buy its way with what is required.
    misses.push(aim.isOptional ? Math.log1p(miss) : miss);
    if (aim.value === undefined) return { aim, mean, spread, isMet: holding([aim]) >= needed };
    // The mean of a few seeds is itself unsure, which is allowed for up to half the tolerance again.
    const doubt = Math.min(aim.within / 2, (spread || 0) / Math.sqrt(measured.length));
    return { aim, mean, spread, isMet: measured.length >= needed && Math.abs(mean - aim.value) <= aim.within + doubt };
  });
  const required = aims.filter(({ isOptional }) => !isOptional);
  const isMet =
    findings.every((each) => each.isMet || each.aim.isOptional) && holding(required.filter(isBound)) >= needed;
  return { isMet, loss: Math.hypot(...misses), runs: runs.length, held: holding(required), findings };
}

/** Met, in its optional parts too. */
export function isWhollyMet({ isMet, findings }: Verdict): boolean {
  return isMet && findings.every((each) => each.isMet);
}

export function isBound({ value }: Want): boolean {
  return value === undefined;
}

function missOf(aim: Aim, measured: readonly number[]): number {
  if (aim.value !== undefined) {
    const { mean, spread } = summarise(measured);
    return Math.hypot(mean - aim.value, SPREAD_WEIGHT * (spread || 0)) / aim.within;
  }
  const shortfalls = measured.map((value) => {
    const inside = marginOf(aim, value) / aim.within;
    // Falling short of the margin costs little beside crossing the bound.
    return isWithin(aim, value) ? Math.max(0, 1 - inside / MARGIN) / 2 : 1 - inside;
  });
  return summarise(shortfalls).mean;
}
