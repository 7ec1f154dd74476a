import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import { withSights } from '../../study/tuning/sight';
import type { TuningRequest } from '../../study/tuning/tuning';
import { marksFor, runsAlike, valuesIn } from './marks';
import { Session, type Candidate } from './session';

/** It outlasts the panel, which can be closed while a search runs and while its marks are on the sliders. */
export class TuneState {
  readonly session = signal<Session | undefined>(undefined);
  /** Whether the graph has been edited, so that what the search found may no longer be true of it. */
  readonly isStale: ReadonlySignal<boolean>;
  /** What the graph has for the free values now. */
  readonly values: ReadonlySignal<readonly (number | undefined)[]>;
  private readonly applied = signal<Candidate | undefined>(undefined);

  constructor(private readonly view: ViewProps) {
    const { store } = view;
    store.loads.subscribe(() => this.replace(undefined));
    const sighted = computed(() => withSights(store.meaning.value, this.session.value?.tuning.sights ?? []));
    this.values = computed(() => valuesIn(sighted.value, this.session.value?.tuning.free ?? []));
    this.isStale = computed(() => {
      const tuning = this.session.value?.tuning;
      return tuning !== undefined && !runsAlike(sighted.value, tuning.sighted, tuning.free);
    });
    effect(() => {
      const session = this.session.value;
      const candidates = session?.candidates.value ?? [];
      const marked = candidates.find((each) => this.isApplied(each)) ?? this.applied.value ?? candidates[0];
      const leeway = marked?.leeway.value;
      store.marks.value =
        session && leeway && !this.isStale.value
          ? marksFor(session.tuning.free, marked.values, leeway, this.values.value)
          : new Map();
    });
  }

  /** Throws a `GraphError` if the request does not fit the graph. */
  start(request: TuningRequest): void {
    const session = new Session(this.view.store.document.peek(), request);
    this.replace(session);
    void session.perform();
  }

  isApplied({ values }: Candidate): boolean {
    const { nodes } = this.view.store.meaning.value;
    const added = this.session.value?.tuning.sightsWith(values) ?? [];
    return added.every(({ id }) => id in nodes) && values.every((value, index) => value === this.values.value[index]);
  }

  /** The search judged runs from their start, and a flock that is under way may cling to its old look. */
  apply(candidate: Candidate): void {
    const { store, engine } = this.view;
    const session = this.session.peek()!;
    store.edit((document) => session.tuning.documentWith(candidate.values, document));
    this.applied.value = candidate;
    engine.restart();
    engine.play();
    void session.findLeeway(candidate);
  }

  private replace(session: Session | undefined): void {
    this.session.peek()?.cancel();
    batch(() => {
      this.session.value = session;
      this.applied.value = undefined;
    });
  }
}
