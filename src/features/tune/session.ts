import { signal } from '@preact/signals';
import { studyPool } from '../../app/workers';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { Film } from '../../study/tuning/film';
import type { Leeway } from '../../study/tuning/leeway';
import type { Answer } from '../../study/tuning/search';
import type { Values } from '../../study/tuning/trials';
import { Tuning, type TuningRequest } from '../../study/tuning/tuning';

const SHOWN = 3;
const REDRAW_MS = 200;
/** Each new thumbnail costs a run, so the best so far are looked at again only after so many more. */
const RUNS_A_GLANCE = 30;
const FIRST_GLANCE = 8;

/** Some values that can be applied. */
export class Candidate {
  readonly film = signal<Film | undefined>(undefined);
  /** Once it has been checked on fresh seeds. */
  readonly answer = signal<Answer | undefined>(undefined);
  readonly leeway = signal<readonly Leeway[] | undefined>(undefined);

  constructor(readonly values: Values) {}
}

/** One search, as the panel shows it. */
export class Session {
  readonly tuning: Tuning;
  readonly candidates = signal<readonly Candidate[]>([]);
  readonly done = signal(0);
  /** How many pieces of work are under way. */
  readonly busy = signal(0);
  readonly isCancelled = signal(false);
  readonly fault = signal<string | undefined>(undefined);
  readonly began = performance.now();
  private readonly pool = studyPool();
  private readonly known = new Map<string, Candidate>();
  private readonly filming = new Map<Candidate, Promise<void>>();
  private readonly ranged = new Set<Candidate>();
  private nextGlance = FIRST_GLANCE;

  /** Throws a `GraphError` if the request does not fit the graph. */
  constructor(document: GraphDocument, request: TuningRequest) {
    this.tuning = new Tuning(document, request, this.pool);
  }

  perform(): Promise<void> {
    return this.work(async () => {
      const glancing = setInterval(() => this.glance(), REDRAW_MS);
      const answers = await this.tuning.search(SHOWN).finally(() => clearInterval(glancing));
      this.candidates.value = answers.map((answer) => {
        const candidate = this.candidateFor(answer.values);
        candidate.answer.value = answer;
        return candidate;
      });
      await this.findLeeway(this.candidates.peek()[0]!);
    });
  }

  async findLeeway(candidate: Candidate): Promise<void> {
    const answer = candidate.answer.peek();
    if (!answer || this.ranged.has(candidate) || this.isCancelled.peek()) return;
    this.ranged.add(candidate);
    await this.work(async () => void (candidate.leeway.value = await this.tuning.leewayOf(answer)));
  }

  cancel(): void {
    this.isCancelled.value = true;
    this.tuning.stop();
  }

  private glance(): void {
    const { trials, done } = this.tuning;
    if (done < this.nextGlance || this.isCancelled.peek()) return;
    this.nextGlance = done + RUNS_A_GLANCE;
    const repeated = trials.standings(2);
    const best = trials.distinct([...repeated, ...trials.standings()], SHOWN);
    const next = best.map(({ values }) => this.candidateFor(values));
    // The old thumbnails stay until the new ones have their films.
    void this.work(async () => {
      await Promise.all(next.map((candidate) => this.filming.get(candidate)!));
      if (!this.candidates.peek()[0]?.answer.peek() && !this.isCancelled.peek()) this.candidates.value = next;
    });
  }

  private candidateFor(values: Values): Candidate {
    const candidate = this.known.get(values.join()) ?? new Candidate(values);
    this.known.set(values.join(), candidate);
    const film = async (): Promise<void> => void (candidate.film.value = await this.tuning.filmOf(values));
    if (!this.filming.has(candidate)) this.filming.set(candidate, this.work(film));
    return candidate;
  }

  /** The workers are let go whenever nothing is left to do. */
  private async work(task: () => Promise<void>): Promise<void> {
    const count = (): void => void (this.done.value = this.tuning.done);
    const counting = setInterval(count, REDRAW_MS);
    this.busy.value++;
    try {
      await task();
    } catch (error) {
      if (!this.isCancelled.peek()) this.fault.value = messageOf(error);
    }
    clearInterval(counting);
    count();
    if (--this.busy.value === 0) this.pool.stop();
  }
}
