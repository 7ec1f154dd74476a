import type { Service, ServiceHost } from '../service';

/** An agent's own size and colour are written by a step, and its start by a restart. This shows edits to them in a pause. */
export default class Individuals implements Service {
  private shown: readonly unknown[] = [];

  constructor(private readonly host: ServiceHost) {}

  updated(isFresh: boolean): void {
    const { simulation, isPlaying } = this.host;
    const nodes = Object.values(simulation?.document.nodes ?? {}).filter(({ type }) => type === 'individuals');
    const before = this.shown;
    this.shown = nodes.length > 0 ? [JSON.stringify(nodes.map(({ inputs }) => inputs))] : [];
    if (!simulation || isFresh || isPlaying || before[0] === this.shown[0]) return;
    if (simulation.steps === 0) simulation.restart();
    else simulation.restore(simulation.snapshot());
    this.host.changed();
  }
}
