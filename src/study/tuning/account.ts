// What a search found, in words that the editor and the command line share.

import { formatCount } from '../../document/limits';
import { quote } from '../../document/problems';
import { isWithin, marginOf } from '../bounds';
import { numberInput, type FreeValue } from './free-values';
import type { Leeway } from './leeway';
import { traitColumn, TRAITS } from './looks';
import { remediesFor } from './remedies';
import type { Answer } from './search';
import type { Values } from './trials';
import type { Tuning } from './tuning';
import { isBound, meets, type Aim, type Finding } from './verdict';

/** A run that spreads by more than so many tolerances is often far from its mean. */
const WIDE_SPREAD = 2;
/** In tolerances. */
const FAR_OFF = 5;
const LIST = new Intl.ListFormat('en-GB');

/** What the reader calls measures and inputs. */
export interface Names {
  readonly measure: (column: string) => string;
  readonly input: (input: string) => string;
  readonly node: (id: string) => string;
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

export function headline(tuning: Tuning, answer: Answer): string {
  const { free, trials, impossible } = tuning;
  const { isMet, held, runs } = answer.verdict;
  const isAsItWas = isUnchanged(free, answer) && tuning.sightsWith(answer.values).length === 0;
  if (impossible) return `The wish cannot be met. This is the nearest of ${tuning.done} runs.`;
  if (!isMet && isAsItWas)
    return 'The wish was not met within these ranges, and nothing came nearer than the graph is.';
  if (!isMet && held === 0 && answer.verdict.loss > FAR_OFF)
    return 'The wish was not met within these ranges, and even the nearest result is far from it.';
  if (!isMet) return 'The wish was not met within these ranges. This is the nearest that was found.';
  const bySeeds = trials.aims.every(isBound)
    ? `on ${held} of ${runs} fresh seeds`
    : `by the mean of ${runs} fresh seeds`;
  const proof = ignoresSeed(tuning, answer) ? 'by the one run that every seed gives' : bySeeds;
  if (!answer.onOwnSeed.isMet) return `The wish is met ${proof}, but not on the graph’s own seed.`;
  return isAsItWas ? `The graph already meets the wish, ${proof}.` : `The wish is met ${proof}.`;
}

/** Whether several seeds gave the same in every measure, as with listed starts and no noise. */
function ignoresSeed({ trials }: Tuning, answer: Answer): boolean {
  const runs = trials.finished().filter(({ values }) => values.join() === answer.values.join());
  return runs.length > 1 && new Set(runs.map(({ run }) => [...run.values.values()].join())).size === 1;
}

/** Why a finding is judged otherwise than its mean suggests. */
function whyJudgedSo({ aim, mean, isMet }: Finding, names: Names): string[] {
  const title = titleOfAim(aim, names);
  if (aim.isOptional) return [];
  if (isBound(aim))
    return !isMet && isWithin(aim, mean)
      ? [`${title} is ${describeAim(aim)} on average, but on fewer than four seeds in five.`]
      : [];
  return isMet && Math.abs(mean - aim.value!) > aim.within
    ? [`${title} is just outside ${describeAim(aim)}. It counts as met, since the mean of so few seeds is that unsure.`]
    : [];
}

/** What the graph gains besides its new values. */
export function additions(tuning: Tuning, values: Values, names: Names): string[] {
  return tuning.sightsWith(values).map(({ id, takers, kind }) => {
    const rules = LIST.format(takers.map(({ node }) => names.node(node)));
    return `A Neighbours node, ${quote(names.node(id))}, is added to ${kind === 'everyone' ? `let ${rules} see every species` : `set the sight of ${rules}`}.`;
  });
}

/** Where the runs went. */
export function describeRuns({ done, doneIn }: Tuning): string {
  const parts = [
    [doneIn.sampling + doneIn.searching, 'to search'],
    [doneIn.checking, 'to check'],
    [doneIn.ranging, 'to see which values matter'],
  ] as const;
  const made = parts.flatMap(([count, purpose]) => (count > 0 ? `${formatCount(count)} ${purpose}` : []));
  return `${formatCount(done)} runs: ${LIST.format(made)}`;
}

/** What stands in the way of a wish, and what to beware of in one that is met. */
export function remarks(tuning: Tuning, answer: Answer, names: Names, leeway?: readonly Leeway[]): string[] {
  const { verdict, onOwnSeed } = answer;
  const runs = tuning.trials.finished().map(({ run }) => run);
  const faults = runs.flatMap(({ fault }) => fault ?? []);
  if (tuning.impossible) return [];
  const said = verdict.isMet ? [] : obstacles(tuning, answer, names, leeway);
  said.push(...verdict.findings.flatMap((finding) => whyJudgedSo(finding, names)));
  if (verdict.isMet && ignoresSeed(tuning, answer))
    said.push('The seed changes no measure, so fresh seeds confirm nothing. Add some noise, or try another start.');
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
  if (verdict.isMet && !onOwnSeed.isMet) said.push('Another seed may meet it, or a longer average, or a wider ±.');
  said.push(...remediesFor(tuning, answer, (inputs) => LIST.format(inputs.map(names.input))));
  if (faults.length > 0)
    said.push(`${formatCount(faults.length)} of ${formatCount(runs.length)} runs failed. The first: ${faults[0]}`);
  return said;
}

function obstacles(
  { trials, free, request, sighted }: Tuning,
  answer: Answer,
  names: Names,
  leeway?: readonly Leeway[],
): string[] {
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
  else if (unreached.length === 0 && request.wants.length > 0)
    said.push(
      'Each part of the wish was met by some run, but never all together. They may contradict each other, or need a longer search.',
    );
  if (leeway?.every(({ matters }) => matters === 'not'))
    return [...said, 'None of the free values changes the outcome. Let others move.'];
  for (const [index, { input, low, high }] of free.entries()) {
    const axis = trials.axes[index]!;
    const share = axis.shareOf(answer.values[index]!);
    const end = share > axis.shareOf(high) - 0.02 ? 'top' : share < axis.shareOf(low) + 0.02 && low !== 0 && 'bottom';
    const { min = -Infinity, max = Infinity } = numberInput(sighted, input).spec;
    const mayWiden = end === 'top' ? high < max : low > min;
    if (end && mayWiden && leeway && leeway[index]!.matters !== 'not')
      said.push(`${names.input(input)} is at the ${end} of its range, so a wider one may help.`);
  }
  return said;
}
