import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import type { OfferedWish } from '../../app/wish-inbox';
import { orElse } from '../../document/problems';
import { settingsOf } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { joinedFree, type Free } from '../../study/tuning/free-values';
import type { LookName } from '../../study/tuning/looks';
import { offersIn, suggestedIn, type Offer } from '../../study/tuning/offered';
import { usualRuns, type TuningRequest } from '../../study/tuning/tuning';
import type { Want } from '../../study/tuning/wish';

const USUAL_SECONDS = 30;
const USUAL_STEPS = [600, 1500] as const;
/** Multiples of the usual number of runs. */
export const EFFORTS = { Quick: 0.4, Usual: 1, Thorough: 3 } as const;

export interface Choices extends Pick<OfferedWish, 'needed' | 'warnings' | 'remedy'> {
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
        () => offersIn(store.meaning.value, this.choices.value),
        () => [],
      ),
    );
    this.request = computed(() => {
      const { look, wants, free: chosen, needed = [], steps, average, effort } = this.choices.value;
      const offers = this.offers.value;
      const isOffered = ({ input }: Free): boolean => offers.some((offer) => offer.input === input);
      const free = (chosen ?? joinedFree(store.meaning.value, needed, suggestedIn(offers))).filter(isOffered);
      const usualSteps = clamp(Math.round(USUAL_SECONDS / settingsOf(store.meaning.value).timeStep), ...USUAL_STEPS);
      const runs = Math.round(EFFORTS[effort] * usualRuns(free.length));
      return { look, wants, free, steps: steps ?? usualSteps, average, runs };
    });
  }

  take(wish: OfferedWish): void {
    this.choices.value = { effort: this.choices.peek().effort, ...wish };
  }

  choose(change: Partial<Choices>): void {
    this.choices.value = { ...this.choices.peek(), ...change };
  }
}
