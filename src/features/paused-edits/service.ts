import { STATE, styleColumn } from '../../ir/columns';
import { groundHeight, type Field } from '../../ir/scene';
import { restyleAgents } from '../../simulation/agents';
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
    restyle(simulation);
  }
}

/** Lifts whoever the new ground buries, and lowers the walkers who stood on the old. */
function followGround(simulation: Simulation, before: Field | undefined): void {
  const { ground, species } = simulation;
  species.forEach(({ look }, index) => {
    if (look.onFloors || (!ground && !look.grounded)) return;
    simulation.changeAgents(index, (table) => {
      for (let row = 0; row < table.count; row++) {
        const [x, y, z] = table.vector(row, STATE.position);
        const stood = look.grounded && Math.abs(y - groundHeight(before, x, z)) < STANDING;
        table.set(row, STATE.position, Math.max(groundHeight(ground, x, z), stood ? -Infinity : y), 1);
      }
      return table;
    });
  });
}

/** Works each agent's own size and colour out afresh. */
function restyle(simulation: Simulation): void {
  simulation.species.forEach(({ plan }, index) => {
    if (styleColumn(plan.schema, 'colour'))
      simulation.changeAgents(index, (table, resources) => restyleAgents(table, plan, resources));
  });
}
