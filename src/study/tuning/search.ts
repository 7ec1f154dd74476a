import { climb, spreadOut } from './explore';
import { homeIn } from './home-in';
import { along } from './matrix';
import { byVerdict, turnsFrom, type Judged, type Trials, type Values } from './trials';
import { isBound, isWhollyMet, verdictOn, type Verdict } from './verdict';

/** Turn 0 is the graph's own seed, which is the one that the viewport and a plain sweep play. */
const OWN = [0];
const SHORT_LIST = turnsFrom(0, 3);
const FINAL = turnsFrom(0, 6);
const NOISY_FINAL = turnsFrom(0, 14);
const FIRST_FRESH = 1000;
const FRESH_SEEDS = 10;
/** The share of the runs that goes to the first sample. */
const SAMPLE_SHARE = 0.12;
const LEAST_SAMPLE = 8;
const FINALISTS = 4;
const NUDGE = 0.04;
const NUDGES = 4;
const HOMING_STEPS = 3;
const MOST_ROUNDS = 4;
/** Where every run meets the wish either way, a gain this small is no reason to change a value. */
const SAFE_SLACK = 0.15;
/** How far values may stray, step by step, to suit the graph's own seed. */
const REACHES = [0, 0.004, 0.01, 0.02, 0.03, 0.045, 0.06];

export type Stage = 'sampling' | 'searching' | 'checking' | 'ranging';

/** Its verdict is from seeds that played no part in choosing it. */
export interface Answer extends Judged {
  readonly onOwnSeed: Verdict;
}

export interface SearchPlan {
  /** The graph's own values, each brought into its range. */
  readonly start: Values;
  /** Values that are worth a try, whatever the sample holds. */
  readonly guesses: readonly Values[];
  /** No new climb or generation begins after so many runs. */
  readonly runs: number;
  /** How many different answers to check. */
  readonly answers: number;
  readonly random: () => number;
  readonly onStage?: (stage: Stage) => void;
}

/** Samples the whole space, climbs from its best places in turn, and checks what it finds on fresh seeds. */
export class Search {
  private readonly answers: Answer[] = [];
  private readonly climbedFrom: Values[] = [];

  constructor(
    private readonly trials: Trials,
    private readonly plan: SearchPlan,
  ) {}

  /** The best answer comes first. It is the start itself if that meets the wish. */
  async perform(): Promise<Answer[]> {
    const { trials, plan, answers } = this;
    const sampled = Math.max(LEAST_SAMPLE, Math.round(SAMPLE_SHARE * plan.runs));
    plan.onStage?.('sampling');
    await trials.judgeAll([plan.start, ...spreadOut(trials, sampled, plan.random)], OWN);
    trials.settleAims();
    const { verdict: atStart } = await trials.judge(plan.start, OWN);
    if (isWhollyMet(atStart) && isWhollyMet((await trials.judge(plan.start, FINAL)).verdict)) {
      plan.onStage?.('checking');
      const kept = await this.check(plan.start);
      if (isWhollyMet(kept.verdict)) return [kept];
    }
    await trials.judgeAll(plan.guesses, SHORT_LIST);
    for (let round = 0; round < MOST_ROUNDS && (round === 0 || trials.count < plan.runs); round++) {
      plan.onStage?.('searching');
      if (round > 0) await trials.judgeAll(spreadOut(trials, sampled, plan.random), OWN);
      const finalists = await this.finalists(await this.climbOnce());
      plan.onStage?.('checking');
      for (const { values, verdict } of finalists.slice(0, Math.max(2, plan.answers))) {
        const isEnough = answers.length >= plan.answers && (answers.some(isSure) || !verdict.isMet);
        if (isEnough && (values !== finalists[0]!.values || answers.some(isSure))) break;
        const plain = await this.undoNeedless(values);
        const chosen = verdict.isMet ? await this.suitOwnSeed(plain) : plain;
        const answer = await this.record(chosen);
        // It missed on the seeds of the final, and so has not been suited to the graph's own.
        if (answer && isMet(answer) && !isSure(answer)) await this.record(await this.suitOwnSeed(chosen, true));
      }
      if (answers.some(isSure)) break;
    }
    // What is shown as the nearest must be no further than what the graph has now.
    if (!answers.some(isMet)) await this.record(plan.start);
    // Among those that hold, the order of the final stands, since it has weighed the nudges.
    const met = answers.filter(isMet).sort((a, b) => Number(isSure(b)) - Number(isSure(a)));
    return trials.distinct([...met, ...answers.filter((each) => !isMet(each)).sort(byVerdict)], plan.answers);
  }

  /** For a wish that nothing can meet: the nearest of a small sample, on the graph's own seed alone. */
  async glance(): Promise<Answer[]> {
    const { trials, plan } = this;
    const sample = [plan.start, ...spreadOut(trials, LEAST_SAMPLE, plan.random)];
    const [best] = (await trials.judgeAll(sample, OWN)).sort(byVerdict) as [Judged];
    return [{ ...best, verdict: { ...best.verdict, isMet: false }, onOwnSeed: best.verdict }];
  }

  /** One lucky run must not decide where to climb, so the best few places get more seeds first. */
  private async climbOnce(): Promise<Values> {
    const { trials, plan, climbedFrom } = this;
    const standings = trials.standings();
    const untried = standings.filter(({ values }) => climbedFrom.every((from) => trials.areApart(from, values, 2)));
    const places = trials.distinct(untried.length > 0 ? untried : standings, FINALISTS + 1).map(valuesOf);
    const [best] = (await trials.judgeAll(places, SHORT_LIST)).sort(byVerdict);
    const top = await climb(trials, best!.values, Math.max(plan.runs, trials.count + 1), plan.random);
    climbedFrom.push(best!.values, top);
    return top;
  }

  /** The best few places, ranked on shared seeds and by how they bear a nudge. */
  private async finalists(top: Values): Promise<Judged[]> {
    const { trials } = this;
    const entrants = [top, ...trials.distinct(trials.standings(2), FINALISTS).map(valuesOf)];
    const judged = (await trials.judgeAll(entrants, FINAL)).sort(byVerdict);
    if (!trials.aims.every(isBound)) judged[0] = await this.sharpen(judged[0]!);
    const directions = turnsFrom(0, NUDGES / 2).map(() => top.map(() => (this.plan.random() < 0.5 ? -1 : 1)));
    const weighed = await Promise.all(
      trials.distinct(judged.sort(byVerdict), FINALISTS).map(async ({ values, verdict }) => {
        const nudged = directions.flatMap((direction) =>
          [NUDGE, -NUDGE].map((length) => trials.valuesAt(along(trials.pointOf(values), direction, length))),
        );
        const runs = await Promise.all(nudged.map(async (each, turn) => (await trials.run(each, turn)).values));
        // A wish that is out of reach gets the nearest values, however touchy.
        const frailty = verdict.isMet ? verdictOn(trials.aims, runs).loss : 0;
        return { values, verdict: { ...verdict, loss: verdict.loss + frailty } };
      }),
    );
    return weighed.sort(byVerdict);
  }

  /** Steps towards the targets, on more seeds if they differ by much. */
  private async sharpen(leader: Judged): Promise<Judged> {
    const { trials } = this;
    const isNoisy = leader.verdict.findings.some(({ aim, spread }) => !isBound(aim) && spread > aim.within);
    const turns = isNoisy && leader.verdict.loss < 3 ? NOISY_FINAL : FINAL;
    const path = [await trials.judge(leader.values, turns)];
    while (path.length <= HOMING_STEPS) path.push(await trials.judge(homeIn(trials, path.at(-1)!.values), turns));
    return path.sort(byVerdict)[0]!;
  }

  /** Gives back the graph's own value to each input whose change does no good. */
  private async undoNeedless(found: Values): Promise<Values> {
    const { trials } = this;
    const isAsGood = async (values: Values, turns: readonly number[], slack: number): Promise<boolean> => {
      const [before, after] = (await trials.judgeAll([found, values], turns)) as [Judged, Judged];
      const isSafe = isWhollyMet(after.verdict) && after.verdict.held === turns.length;
      const allowed = Math.max(slack, isSafe ? SAFE_SLACK : 0);
      return isMet(after) >= isMet(before) && after.verdict.loss <= before.verdict.loss + allowed;
    };
    let values = found;
    for (const [index, own] of this.plan.start.entries()) {
      const undone = values.with(index, own);
      if ((await isAsGood(undone, FINAL.slice(0, 2), 0.5)) && (await isAsGood(undone, FINAL, 0.02))) values = undone;
    }
    return values;
  }

  /** A flock is chaotic, so values that differ in their last digit give another run, of the same kind. */
  private async suitOwnSeed(values: Values, isKnownToHold = false): Promise<Values> {
    const { trials, plan } = this;
    const point = trials.pointOf(values);
    const isWhole = isWhollyMet((await trials.judge(values, FINAL)).verdict);
    const suits = (verdict: Verdict): boolean => (isWhole ? isWhollyMet(verdict) : verdict.isMet);
    for (const reach of REACHES) {
      const directions = turnsFrom(0, 2).map(() => point.map(() => 2 * plan.random() - 1));
      const tries = directions.flatMap((direction) =>
        [reach, -reach].map((length) => (reach ? trials.valuesAt(along(point, direction, length)) : values)),
      );
      const suited = (await trials.judgeAll(tries, OWN)).filter(({ verdict }) => suits(verdict)).map(valuesOf);
      const [best] = (await trials.judgeAll(suited, FINAL)).sort(byVerdict);
      if (best && (isKnownToHold || isMet(best))) return best.values;
    }
    return values;
  }

  /** Checks values, unless they are an answer already. */
  private async record(values: Values): Promise<Answer | undefined> {
    if (this.answers.some((each) => each.values.join() === values.join())) return undefined;
    this.answers.push(await this.check(values));
    return this.answers.at(-1);
  }

  private async check(values: Values): Promise<Answer> {
    const fresh = turnsFrom(FIRST_FRESH + FRESH_SEEDS * this.answers.length, FRESH_SEEDS);
    const [own, judged] = await Promise.all([OWN, fresh].map((turns) => this.trials.judge(values, turns)));
    return { ...judged!, onOwnSeed: own!.verdict };
  }
}

/** Met on fresh seeds, and in the run that the viewport and a plain sweep play. */
export function isSure({ verdict, onOwnSeed }: Answer): boolean {
  return verdict.isMet && onOwnSeed.isMet;
}

function isMet({ verdict }: Judged): boolean {
  return verdict.isMet;
}

function valuesOf({ values }: Judged): Values {
  return values;
}
