import { signal } from '@preact/signals';
import type { Moment } from '../../bake/scrubber';
import { timeOf, withTimeline, type Timeline } from '../../bake/timeline';
import { sameMeaning } from '../../document/meaning';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import type TimelineTasks from './tasks';
import type { Engine } from '../../app/stage/engine';
import { startTasks } from '../../app/workers';
import { isCancellation, type WorkerHandle } from '../../threads/worker-handle';

const SLICE_MILLISECONDS = 120;

/** Keeps the viewport on one frame of the timeline, through edits too, until the run is played or restarted. */
export class Scrubbing {
  readonly frame = signal<number | undefined>(undefined);
  /** The share of the way there, while a frame is still being simulated. */
  readonly progress = signal<number | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  private readonly stops: (() => void)[];
  private worker: WorkerHandle<TimelineTasks> | undefined;
  private opened: GraphDocument | undefined;
  private wanted: { seconds: number; document: GraphDocument } | undefined;
  private isSeeking = false;

  constructor(
    private readonly store: EditorStore,
    private readonly engine: Engine,
  ) {
    this.stops = [
      engine.listen('timeline', () => !this.isSeeking && this.forget()),
      engine.status.subscribe((status) => status?.playing && this.forget()),
      store.loads.subscribe(() => this.forget()),
      engine.canvas.subscribe(() => this.showAgain()),
    ];
  }

  show(timeline: Timeline, frame: number): void {
    if (this.engine.status.peek()?.playing) this.engine.pause();
    const seconds = timeOf(timeline, frame);
    const document = withTimeline(this.store.document.peek(), undefined);
    const isSameGraph = this.wanted !== undefined && sameMeaning(this.wanted.document, document);
    this.frame.value = frame;
    if (isSameGraph && this.wanted!.seconds === seconds) return;
    this.wanted = { seconds, document: isSameGraph ? this.wanted!.document : document };
    if (!this.isSeeking) void this.seek();
  }

  stop(): void {
    for (const stop of this.stops) stop();
    this.forget();
    this.worker?.stop();
    void this.engine.service('timeline').release();
  }

  /** A new worker knows nothing of the frame that the last one held. */
  private showAgain(): void {
    this.wanted &&= { ...this.wanted };
    // By the next task, it has been sent the document.
    setTimeout(() => this.wanted && !this.isSeeking && void this.seek());
  }

  private forget(): void {
    this.wanted = this.frame.value = this.error.value = undefined;
  }

  private async seek(): Promise<void> {
    if (!this.worker?.isAlive) {
      this.worker = startTasks('timeline');
      this.opened = undefined;
    }
    const { worker } = this;
    this.isSeeking = true;
    this.error.value = undefined;
    let { wanted } = this;
    try {
      for (let shown; wanted && wanted !== shown; wanted = this.wanted) {
        const { seconds, document } = wanted;
        if (!this.opened || !sameMeaning(this.opened, document)) {
          // A document that is refused may already have replaced the one before.
          this.opened = undefined;
          await worker.call((api) => api.open(document));
        }
        this.opened = document;
        const found = await worker.call<Moment | number>((api) => api.seek(seconds, SLICE_MILLISECONDS));
        this.progress.value = typeof found === 'number' ? found : undefined;
        // A frame that the playhead has since left is still shown, so that a drag moves the picture.
        if (typeof found === 'number' || this.wanted?.document !== document) continue;
        await this.engine.service('timeline').hold(found);
        shown = wanted;
      }
    } catch (error) {
      if (!isCancellation(error)) this.error.value = messageOf(error);
    }
    this.isSeeking = false;
    this.progress.value = undefined;
    if (this.wanted && this.wanted !== wanted) void this.seek();
  }
}
