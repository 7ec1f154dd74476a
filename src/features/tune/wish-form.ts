import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import type { OfferedWish } from '../../app/wish-inbox';
import { orElse } from '../../document/problems';
import { settingsOf } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { MOST_FREE, type Free } from '../../study/tuning/free-values';
import type { LookName } from '../../study/tuning/looks';
import { offersIn, type Offer } from '../../study/tuning/offered';
import { usualRuns, type TuningRequest } from '../../study/tuning/tuning';
import type { Want } from '../../study/tuning/wish';

const USUAL_SECONDS = 30;
const USUAL_STEPS = [600, 1500] as const;
/** Multiples of the usual number of runs. */
export const EFFORTS = { Quick: 0.4, Usual: 1, Thorough: 3 } as const;

export interface Choices {
  readonly look?: LookName;
  readonly wants: readonly Want[];
  /** Where the wants came from, if they were handed over. */
  readonly source?: string;
  /** Until the user chooses, the suggestions follow the graph. */
  readonly free?: readonly Free[];
  readonly steps?: number;
  readonly average?: number;
  readonly effort: keyof typeof EFFORTS;
}

const UNCHOSEN: Choices = { wants: [], effort: 'Usual' };

/** What has been asked for in the panel. It lasts until another graph is opened. */
export class WishForm {
  readonly choices = signal(UNCHOSEN);
  readonly offers: ReadonlySignal<readonly Offer[]>;
  readonly request: ReadonlySignal<TuningRequest>;

  constructor({ store }: ViewProps) {
    store.loads.subscribe(() => (this.choices.value = UNCHOSEN));
    this.offers = computed(() =>
      orElse(
        () => offersIn(store.meaning.value),
        () => [],
      ),
    );
    this.request = computed(() => {
      const { look, wants, free: chosen, steps, average, effort } = this.choices.value;
      const offers = this.offers.value;
      const isOffered = ({ input }: Free): boolean => offers.some((offer) => offer.input === input);
      const free = chosen?.filter(isOffered) ?? offers.filter(({ isSuggested }) => isSuggested);
      const usualSteps = clamp(Math.round(USUAL_SECONDS / settingsOf(store.meaning.value).timeStep), ...USUAL_STEPS);
      const runs = Math.round(EFFORTS[effort] * usualRuns(free.length));
      return { look, wants, free, steps: steps ?? usualSteps, average, runs };
    });
  }

  take({ needed = [], ...wish }: OfferedWish): void {
    const others = this.request.peek().free.filter(({ input }) => needed.every((each) => each.input !== input));
    this.choose({ look: undefined, steps: undefined, average: undefined, ...wish });
    if (needed.length > 0) this.choose({ free: [...needed, ...others].slice(0, MOST_FREE) });
  }

  choose(change: Partial<Choices>): void {
    this.choices.value = { ...this.choices.peek(), ...change };
  }
}
