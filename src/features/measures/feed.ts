import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Reading } from '../../simulation/measures/names';
import type { ViewProps } from '../../app/feature';
import type { RunName, Wanted } from './service';

/** An hour of them. */
const MOST_READINGS = 36_000;
/** Two times this near are the same step. */
const SLACK_SECONDS = 1e-9;

/** The measures of the running flock, since it last started. They are taken only while someone watches. */
export class MeasureFeed {
  /** In order of time, up to the present step. A rewind cuts them back. */
  readonly readings: ReadonlySignal<readonly Reading[]> = computed(() => this.upToNow('live'));
  /** Those of the baseline, if there is one. */
  readonly baseline: ReadonlySignal<readonly Reading[]> = computed(() => this.upToNow('baseline'));
  /** These outlast a rewind until the next step, since the run may be wound forward again. */
  private readonly kept = { live: signal<readonly Reading[]>([]), baseline: signal<readonly Reading[]>([]) };
  private readonly rewoundTo = signal(Infinity);
  private readonly wanted = signal<Wanted | undefined>(undefined);
  private isPanelOpen = false;

  constructor({ engine, store }: ViewProps) {
    engine.listen('measures', (message) =>
      batch(() => {
        if (message.kind === 'reading') this.add(message.run, message.reading);
        if (message.kind === 'rewound') this.rewoundTo.value = message.time;
        if (message.kind !== 'restarted') return;
        this.kept.live.value = this.kept.baseline.value = [];
        this.rewoundTo.value = Infinity;
      }),
    );
    effect(() => void engine.service('measures').measure(this.wanted.value));
    store.loads.subscribe(() => this.isPanelOpen || (this.wanted.value = undefined));
  }

  /**
   * Has the Plot nodes and these measures read, or with no `names` all of them. Returns what the panel calls as it closes.
   * A watch of all goes on until another graph is opened, so that the charts have no hole when the panel comes back.
   */
  watch(names?: readonly string[]): () => void {
    this.isPanelOpen = true;
    this.wanted.value = { names };
    return () => {
      this.isPanelOpen = false;
      if (names) this.wanted.value = undefined;
    };
  }

  private upToNow(run: RunName): readonly Reading[] {
    const kept = this.kept[run].value;
    const now = this.rewoundTo.value + SLACK_SECONDS;
    return now === Infinity ? kept : kept.filter(({ time }) => time <= now);
  }

  private add(run: RunName, reading: Reading): void {
    for (const each of ['live', 'baseline'] as const) this.kept[each].value = this.upToNow(each);
    this.rewoundTo.value = Infinity;
    const kept = this.kept[run].value;
    const end = kept.findLastIndex(({ steps }) => steps < reading.steps) + 1;
    this.kept[run].value = [...kept.slice(Math.max(0, end + 1 - MOST_READINGS), end), reading];
  }
}
