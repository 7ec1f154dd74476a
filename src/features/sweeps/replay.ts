import { signal } from '@preact/signals';
import type { ViewProps } from '../../app/feature';
import type { Replayed } from './service';

/** The page's side of playing the open graph from its start to a measured step. */
export class Replay {
  /** How the last one stands, once it no longer plays. */
  readonly outcome = signal<Replayed | undefined>(undefined);
  private id = 0;
  private unwatch: (() => void) | undefined;

  constructor(private readonly view: ViewProps) {
    view.engine.listen('sweeps', (message) => message.id === this.id && (this.outcome.value = message));
  }

  get hasStarted(): boolean {
    return this.id > 0;
  }

  /** Only the CPU repeats a run exactly. */
  start(steps: number, average = 0): void {
    const { engine, store } = this.view;
    const service = engine.service('sweeps');
    const played = store.meaning.peek();
    this.unwatch?.();
    this.outcome.value = undefined;
    engine.pause();
    engine.setBackend('cpu');
    void service.replayTo(steps, average, ++this.id);
    engine.restart();
    if (steps > 0) engine.play();
    this.unwatch = store.meaning.subscribe((meaning) => {
      if (meaning === played) return;
      this.unwatch?.();
      void service.leave();
    });
  }
}
