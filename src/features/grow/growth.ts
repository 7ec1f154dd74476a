import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import { LIMITS } from '../../document/limits';
import type { EngineStatus } from '../../simulation/status';
import { countToGrow, grownTo } from './grown';
import { CountSearch } from './search';

/** Grows the flock that runs, as the status allows. The document in the store, and so undo and the autosave, never change. */
export class Growth {
  readonly isOn = signal(true);
  readonly isSettled = signal(false);
  readonly isShort = signal(false);
  /** Whether some tool needs the graph to run as it is saved. */
  readonly isSetAside: ReadonlySignal<boolean>;
  /** With the opening of a document that it is for. */
  private readonly wanted = signal({ count: 0, loads: -1 });
  private search: CountSearch | undefined;
  /** The agents of the other species. */
  private others = 0;
  private last: EngineStatus | undefined;
  /** Whether the next reading began before the count last changed. */
  private isMixed = false;

  constructor(private readonly props: ViewProps) {
    const { store, engine } = props;
    this.isSetAside = computed(() => engine.baseline.value !== undefined || engine.exactUsers.value > 0);
    const isActive = computed(() => this.isOn.value && !this.isSetAside.value);
    const count = computed(() =>
      isActive.value && this.wanted.value.loads === store.loads.value ? this.wanted.value.count : 0,
    );
    engine.adapt.value = (document) => grownTo(document, count.value);
    effect(() => {
      const status = engine.status.value;
      if (status && isActive.value && !engine.isStarting.value) untracked(() => this.follow(status));
    });
    effect(() => {
      if (engine.outage.value !== undefined) untracked(() => this.change((search) => search.retreat()));
    });
  }

  switchTo(isOn: boolean): void {
    this.search = undefined;
    this.isSettled.value = false;
    this.isShort.value = false;
    this.wanted.value = { count: 0, loads: -1 };
    this.isOn.value = isOn;
  }

  private follow(status: EngineStatus): void {
    const { store, engine } = this.props;
    const { last } = this;
    const typed = countToGrow(store.document.peek());
    this.last = status;
    if (typed === undefined) return;
    if (this.wanted.peek().loads !== store.loads.peek() || !this.search) {
      this.search = new CountSearch(typed, LIMITS.agents);
      this.change(() => {});
    }
    const grown = status.counts[store.document.peek().grow as string];
    if (grown === this.search.count) this.others = status.agents - grown;
    this.change((search) => search.setBounds(typed, LIMITS.agents - this.others));
    const isOverLimit = status.problems.some(({ severity, code }) => severity === 'error' && code === 'limit');
    const isCurrent = grown === this.search.count;
    if (isOverLimit && (isCurrent || status.isStale)) return this.change((search) => search.retreat());
    // A move that the flock's own shrinking has caused must not set it growing again.
    if (
      last &&
      (last.choice !== status.choice || (last.backend !== 'gpu' && status.backend === 'gpu' && !this.isSettled.peek()))
    )
      this.change((search) => search.reopen());
    const isNew = status.framesPerSecond > 0 && status.framesPerSecond !== last?.framesPerSecond;
    if (!isNew || !isCurrent || !status.playing || engine.viewpoint.size.peek().width === 0) return;
    if (this.isMixed) this.isMixed = false;
    else this.change((search) => search.read(status));
  }

  private change(work: (search: CountSearch) => void): void {
    const { search } = this;
    if (!search) return;
    work(search);
    const loads = this.props.store.loads.peek();
    const wanted = this.wanted.peek();
    this.isSettled.value = search.isSettled;
    this.isShort.value = search.isShort;
    if (wanted.count === search.count && wanted.loads === loads) return;
    this.isMixed = true;
    this.wanted.value = { count: search.count, loads };
  }
}
