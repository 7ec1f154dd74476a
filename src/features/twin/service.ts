import type { GraphDocument } from '../../document/types';
import type { Simulation } from '../../simulation/simulation';
import type { BackendSelector } from '../../worker/backend-selector';
import type { Service, ServiceHost } from '../../worker/service';
import { FrozenRun } from './frozen-run';

declare module '../../worker/service' {
  interface Services {
    twin: typeof TwinService;
  }
}

/** Runs a frozen graph as the session's baseline. It sends the reason if that fails on the way. */
export default class TwinService implements Service {
  private run: FrozenRun | undefined;

  constructor(private readonly host: ServiceHost<string>) {}

  /** The twin joins in at the next restart. Returns why it cannot run, if it cannot. */
  open(document: GraphDocument, canvas: OffscreenCanvas): Promise<string | undefined> {
    this.close();
    this.run = new FrozenRun(this.host, canvas);
    return this.run.open(document);
  }

  close(): void {
    this.run?.close();
    this.run = undefined;
    this.host.notify((service) => service.baselineChanged?.());
  }

  baseline(): BackendSelector | undefined {
    return this.run?.selectorInStep;
  }

  updated(isFresh: boolean): void {
    if (isFresh && this.host.simulation) this.run?.join(this.host.simulation);
  }

  rewound(): void {
    if (this.run) this.run.haveAgentsMoved = true;
  }

  beforeStep(simulation: Simulation): void {
    this.run?.keepUpWith(simulation);
  }

  drawn(): void {
    this.run?.draw();
  }
}
