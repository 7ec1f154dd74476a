import { groundHeight, type Field } from '../../ir/scene';
import { rowWidth } from '../../simulation/agents';
import type { Simulation } from '../../simulation/simulation';
import type { Service, ServiceHost } from '../../worker/service';

/** In metres. */
const STANDING = 0.01;

/** Some edits reach the agents only through a step or a restart. This shows them during a pause. */
export default class PausedEdits implements Service {
  private ground: Field | undefined;

  constructor(private readonly host: ServiceHost) {}

  updated(isFresh: boolean): void {
    const { simulation, isPlaying } = this.host;
    const before = this.ground;
    this.ground = simulation?.ground;
    if (!simulation || isFresh || isPlaying) return;
    if (simulation.steps === 0 && !simulation.isDraft) return simulation.restart();
    if (this.ground !== before) followGround(simulation, before);
    if (Object.values(simulation.document.nodes).some(({ type }) => type === 'individuals')) restyle(simulation);
  }
}

/** Lifts whoever the new ground buries, and lowers the walkers who stood on the old. */
function followGround(simulation: Simulation, before: Field | undefined): void {
  const { ground, species } = simulation;
  species.forEach(({ plan, look }, index) => {
    if (!ground && !look.grounded) return;
    simulation.changeAgents(index, (rows) => {
      for (let at = 0; at < rows.length; at += rowWidth(plan)) {
        const x = rows[at]!;
        const y = rows[at + 1]!;
        const z = rows[at + 2]!;
        const stood = look.grounded && Math.abs(y - groundHeight(before, x, z)) < STANDING;
        rows[at + 1] = Math.max(groundHeight(ground, x, z), stood ? -Infinity : y);
      }
      return rows;
    });
  });
}

/** An agent's own size and colour are worked out afresh where a snapshot lacks them. */
function restyle(simulation: Simulation): void {
  const now = simulation.snapshot();
  simulation.restore({ ...now, species: now.species.map((rows) => ({ ...rows, tintColumn: undefined })) });
}
