import { signal } from '@preact/signals';
import type { Free } from '../study/tuning/free-values';
import type { Want } from '../study/tuning/wish';

export interface OfferedWish {
  readonly wants: readonly Want[];
  /** Inputs that must move, beside those that may already. */
  readonly needed?: readonly Free[];
  readonly steps?: number;
  readonly average?: number;
  /** Where the wants come from, such as a file's name. */
  readonly source: string;
  /** What stands in the way, and an edit of the graph that mends it. */
  readonly warnings?: readonly string[];
  readonly remedy?: { readonly label: string; readonly apply: () => Promise<void> } | undefined;
}

/** How a feature hands wanted measures to the `tune` drawer, which takes them when it is open. */
export class WishInbox {
  readonly offered = signal<OfferedWish | undefined>(undefined);

  offer(wish: OfferedWish): void {
    this.offered.value = wish;
  }
}
