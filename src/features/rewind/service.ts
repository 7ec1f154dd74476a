import type { Simulation } from '../../simulation/simulation';
import type { Service, ServiceHost } from '../../worker/service';
import { RunHistory, type Span } from './history';

declare module '../../worker/service' {
  interface Services {
    rewind: typeof RewindService;
  }
}

/** Keeps the last seconds of the run, and of any baseline. While the run is paused, it sends their span. */
export default class RewindService implements Service {
  private readonly history = new RunHistory();
  private readonly baselineHistory = new RunHistory();
  private sentSpan = '';

  constructor(private readonly host: ServiceHost<Span>) {}

  seek(steps: number): void {
    const { simulation, selector, baseline } = this.host;
    if (!simulation) return;
    const { first } = this.spanOf(simulation);
    selector.guarded(() => this.history.seek(simulation, Math.max(first, steps)));
    const other = baseline?.simulation;
    if (other) baseline.guarded(() => this.baselineHistory.seek(other, simulation.time / other.settings.timeStep));
    this.host.notify((service) => service.rewound?.());
    this.host.changed();
  }

  goBack(steps: number): void {
    this.seek((this.host.simulation?.steps ?? 0) - steps);
  }

  updated(isFresh: boolean): void {
    if (isFresh) this.history.clear();
  }

  beforeStep(simulation: Simulation): void {
    this.history.record(simulation);
  }

  baselineChanged(): void {
    this.baselineHistory.clear();
  }

  beforeBaselineStep(baseline: Simulation): void {
    this.baselineHistory.record(baseline);
  }

  drawn(): void {
    const { simulation, isPlaying } = this.host;
    if (isPlaying || !simulation) return;
    const span = this.spanOf(simulation);
    if (JSON.stringify(span) !== this.sentSpan) this.host.send(span);
    this.sentSpan = JSON.stringify(span);
  }

  /** Two runs go back only as far as both can. */
  private spanOf(simulation: Simulation): Span {
    const { first, last } = this.history.spanOf(simulation);
    const other = this.host.baseline?.simulation;
    if (!other) return { first, last };
    const seconds = this.baselineHistory.spanOf(other).first * other.settings.timeStep;
    return { first: Math.min(last, Math.max(first, Math.round(seconds / simulation.settings.timeStep))), last };
  }
}
