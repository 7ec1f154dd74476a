import type { AgentEvent } from './events';

interface Listener {
  readonly name: string;
  readonly hear: (event: AgentEvent) => void;
}

/** Hands events out in order, whatever the listeners do meanwhile. */
export class Listeners {
  private readonly all = new Set<Listener>();
  private queue: AgentEvent[] = [];
  /** Whether a listener is running. */
  isBusy = false;

  /** `announce` is called before anyone hears an event. */
  constructor(private readonly announce: (event: AgentEvent) => void) {}

  add(name: string, hear: Listener['hear']): () => void {
    const listener = { name, hear };
    this.all.add(listener);
    return () => void this.all.delete(listener);
  }

  wants(name: string): boolean {
    for (const listener of this.all) if (listener.name === '*' || listener.name === name) return true;
    return false;
  }

  /** Those of steps that a listener takes wait their turn. Returns what listeners threw, since that must stop nobody else. */
  tell(events: readonly AgentEvent[]): unknown[] {
    const thrown: unknown[] = [];
    for (const event of events) this.queue.push(event);
    if (this.isBusy) return thrown;
    this.isBusy = true;
    for (const event of this.queue) {
      if (this.wants(event.name)) this.announce(event);
      for (const { name, hear } of this.all) {
        try {
          if (name === '*' || name === event.name) hear(event);
        } catch (error) {
          thrown.push(error);
        }
      }
    }
    this.queue = [];
    this.isBusy = false;
    return thrown;
  }

  /** For when the run that they are of has been left. */
  dropEvents(): void {
    this.queue.length = 0;
  }

  clear(): void {
    this.dropEvents();
    this.all.clear();
  }
}
