// What a search found, in words that the editor and the command line share.

import { formatCount } from '../../document/limits';
import { marginOf } from '../bounds';
import type { FreeValue } from './free-values';
import type { Leeway } from './leeway';
import { traitColumn, TRAITS, type Trait } from './looks';
import { hasSight } from './offered';
import type { Answer } from './search';
import type { Tuning } from './tuning';
import { isBound, meets, type Aim, type Finding } from './verdict';

/** A run that spreads by more than so many tolerances is often far from its mean. */
const WIDE_SPREAD = 2;

/** What the reader calls measures and inputs. */
export interface Names {
  readonly measure: (column: string) => string;
  readonly input: (input: string) => string;
}

export const STAGES = {
  sampling: 'Sampling',
  searching: 'Searching',
  checking: 'Checking',
  ranging: 'Finding ranges',
} as const;

export function figure(value: number): string {
  return String(Number(value.toPrecision(Math.abs(value) >= 1000 ? 6 : 3)));
}

export function titleOfAim({ measure }: Aim, names: Names): string {
  return Object.entries(TRAITS).find(([trait]) => traitColumn(trait) === measure)?.[1] ?? names.measure(measure);
}

export function describeAim(aim: Aim): string {
  const { value, within, atLeast, atMost, over, under, isOptional } = aim;
  if (isOptional) return `${describeAim({ ...aim, isOptional: false })}, if it can be`;
  if (value !== undefined) return `${value} ± ${within}`;
  if (atLeast !== undefined && atMost !== undefined) return `${atLeast} to ${atMost}`;
  const ends = Object.entries({ 'at least': atLeast, over, 'at most': atMost, under });
  return ends.flatMap(([words, end]) => (end === undefined ? [] : `${words} ${end}`)).join(' and ');
}

export function describeMeasured({ mean, spread }: Finding): string {
  if (Number.isNaN(mean)) return 'not measured';
  return spread > Math.abs(mean) * 1e-4 ? `${figure(mean)} ± ${Number(spread.toPrecision(2))}` : figure(mean);
}

export function describeLeeway({ matters, holds }: Leeway): string {
  if (matters === 'not') return holds ? 'does not matter: it holds over the whole range' : 'does not matter';
  const weight = matters === 'much' ? 'matters much' : 'matters a little';
  if (!holds) return weight;
  return holds[0] === holds[1]
    ? `${weight}: it holds only here`
    : `${weight}: it holds from ${holds[0]} to ${holds[1]}`;
}

export function isUnchanged(free: readonly FreeValue[], { values }: Pick<Answer, 'values'>): boolean {
  return free.every(({ own }, index) => own === values[index]);
}

export function headline({ free, trials }: Tuning, answer: Answer): string {
  const { isMet, held, runs } = answer.verdict;
  if (!isMet) return 'The wish was not met within these ranges. This is the nearest that was found.';
  const proof = trials.aims.every(isBound) ? `on ${held} of ${runs} fresh seeds` : `by the mean of ${runs} fresh seeds`;
  return isUnchanged(free, answer) ? `The graph already meets the wish, ${proof}.` : `The wish is met ${proof}.`;
}

/** What stands in the way of a wish, and what to beware of in one that is met. */
export function remarks(tuning: Tuning, answer: Answer, names: Names, leeway?: readonly Leeway[]): string[] {
  const { verdict, onOwnSeed } = answer;
  const runs = tuning.trials.finished().map(({ run }) => run);
  const faults = runs.flatMap(({ fault }) => fault ?? []);
  const said = verdict.isMet ? [] : obstacles(tuning, answer, names, leeway);
  for (const { aim, spread } of verdict.isMet ? verdict.findings : []) {
    if (!isBound(aim) && spread > WIDE_SPREAD * aim.within)
      said.push(
        `${titleOfAim(aim, names)} varies by ± ${figure(spread)} between seeds, so one run may be far from the mean. Averaging over more steps may steady it.`,
      );
  }
  for (const finding of verdict.isMet ? onOwnSeed.findings : []) {
    if (!finding.isMet && !finding.aim.isOptional)
      said.push(
        `On the graph’s own seed it misses: ${titleOfAim(finding.aim, names)} is ${describeMeasured(finding)}.`,
      );
  }
  const misses = (trait: Trait): boolean =>
    verdict.findings.some(({ aim, isMet }) => !isMet && aim.measure === traitColumn(trait));
  const widen = hasSight(tuning.document)
    ? 'let the radius of a Neighbours node move'
    : 'wire a Neighbours node into the rules and let its radius move';
  if (misses('together') || misses('extent'))
    said.push(
      `They ${misses('together') ? 'stay in several groups' : 'fill the world'}. To gather them, ${widen}, or add a rule that draws them to one place.`,
    );
  if (faults.length > 0)
    said.push(`${formatCount(faults.length)} of ${formatCount(runs.length)} runs failed. The first: ${faults[0]}`);
  return said;
}

function obstacles({ trials, free }: Tuning, answer: Answer, names: Names, leeway?: readonly Leeway[]): string[] {
  const runs = trials.finished().map(({ run }) => run.values);
  const required = trials.aims.filter(({ isOptional }) => !isOptional);
  const unreached = required.filter((aim) => !runs.some((values) => meets(aim, values)));
  const said = unreached.flatMap((aim) => {
    const seen = runs.map((values) => values.get(aim.measure) ?? NaN).filter(Number.isFinite);
    const title = titleOfAim(aim, names);
    if (seen.length === 0) return `No run had any ${title} to measure.`;
    const miss = (value: number): number => (isBound(aim) ? -marginOf(aim, value) : Math.abs(value - aim.value!));
    const nearest = seen.reduce((best, value) => (miss(value) < miss(best) ? value : best));
    const target = aim.value ?? aim.atLeast ?? aim.over ?? -Infinity;
    const [below, above] = [seen.filter((value) => value < target), seen.filter((value) => value > target)];
    if (below.length > 0 && above.length > 0)
      return `No run brought ${title} to ${describeAim(aim)}. They fell on both sides, at ${figure(Math.max(...below))} and ${figure(Math.min(...above))}, so narrower ranges may find it.`;
    return `No run brought ${title} to ${describeAim(aim)}. The nearest was ${figure(nearest)}.`;
  });
  if (runs.some((values) => required.every((aim) => meets(aim, values))))
    said.push('Some runs met the wish, but no values met it on enough seeds. Longer runs may let the flock settle.');
  else if (unreached.length === 0)
    said.push('Each part of the wish was met by some run, but never all together. They may contradict each other.');
  if (leeway?.every(({ matters }) => matters === 'not'))
    return [...said, 'None of the free values changes the outcome. Let others move.'];
  for (const [index, { input, low, high }] of free.entries()) {
    const axis = trials.axes[index]!;
    const share = axis.shareOf(answer.values[index]!);
    const end = share > axis.shareOf(high) - 0.02 ? 'top' : share < axis.shareOf(low) + 0.02 && low !== 0 && 'bottom';
    if (end && leeway && leeway[index]!.matters !== 'not')
      said.push(`${names.input(input)} is at the ${end} of its range, so a wider one may help.`);
  }
  return said;
}
