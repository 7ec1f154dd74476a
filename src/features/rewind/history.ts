import type { GraphDocument } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import type { Controls } from '../../simulation/controls';
import type { Simulation, Snapshot } from '../../simulation/simulation';

const SPAN_SECONDS = 20;
const MOST_STEPS = 2000;
const MOST_BYTES = 64 * 2 ** 20;
/** The steps between snapshots: at the least where each is a read-back, and at the most. */
const READ_BACK_INTERVAL = 25;
const LONGEST_INTERVAL = 50;

/** The steps that the run can go back and forth between. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

interface Checkpoint {
  readonly steps: number;
  readonly bytes: number;
  /** Left out until its rows have come. */
  snapshot?: Snapshot;
}

/** What a step read besides the agents. */
interface StepInputs {
  readonly document: GraphDocument;
  /** Whether the ground was coarse, as it is during a drag. Baking each move in full would take minutes. */
  readonly isDraft: boolean;
  readonly controls: Controls['values'];
}

/** The last seconds of a run, in bounded memory: a snapshot every few steps, and all it takes to replay the rest. */
export class RunHistory {
  private checkpoints: Checkpoint[] = [];
  /** From the first checkpoint on. */
  private log: StepInputs[] = [];
  private held = 0;

  constructor(private readonly mostBytes = MOST_BYTES) {}

  get bytes(): number {
    return this.held;
  }

  spanOf({ steps }: Simulation): Span {
    const [oldest] = this.checkpoints;
    return oldest?.snapshot
      ? { first: oldest.steps, last: oldest.steps + this.log.length }
      : { first: steps, last: steps };
  }

  clear(): void {
    this.checkpoints = [];
    this.log = [];
    this.held = 0;
  }

  /** Called before each step. After a rewind, it forgets the future that there was. */
  record(simulation: Simulation): void {
    const { steps, document, isDraft, controls, settings } = simulation;
    const bytes = simulation.tableBytes();
    while ((this.checkpoints.at(-1)?.steps ?? -1) >= steps) this.held -= this.checkpoints.pop()!.bytes;
    const logged = steps - (this.checkpoints[0]?.steps ?? steps);
    if (logged > this.log.length || bytes * 2 > this.mostBytes) this.clear();
    else this.log.length = logged;
    if (bytes * 2 > this.mostBytes) return;
    this.log.push({ document, isDraft, controls: { ...controls.values } });

    const span = clamp(SPAN_SECONDS / settings.timeStep, LONGEST_INTERVAL, MOST_STEPS);
    const shortest = simulation.backend.queuesSteps ? READ_BACK_INTERVAL : 1;
    const interval = clamp(Math.ceil((bytes * span) / this.mostBytes), shortest, LONGEST_INTERVAL);
    if (steps - (this.checkpoints.at(-1)?.steps ?? -Infinity) < interval) return;
    this.addCheckpoint(simulation, bytes);
    while (this.checkpoints.length > 1 && (this.held > this.mostBytes || steps - this.checkpoints[1]!.steps >= span)) {
      const oldest = this.checkpoints.shift()!;
      this.held -= oldest.bytes;
      this.log.splice(0, this.checkpoints[0]!.steps - oldest.steps);
    }
  }

  /** Goes to the nearest step that it has. The way there is replayed as it was, and edits since then stay. */
  seek(simulation: Simulation, wanted: number): void {
    const { first, last } = this.spanOf(simulation);
    const steps = clamp(Math.round(wanted), first, last);
    if (steps === simulation.steps) return;
    const checkpoint = this.checkpoints.findLast((each) => each.snapshot && each.steps <= steps)!;
    const entries = this.log.slice(checkpoint.steps - first, steps - first);
    const { document, isDraft, controls } = simulation;
    const use = (next: StepInputs): void => {
      if (next.document !== simulation.document || (simulation.isDraft && !next.isDraft))
        simulation.update(next.document, { draft: next.isDraft });
    };
    const now = { document, isDraft, controls: { ...controls.values } };
    use(entries[0] ?? now);
    simulation.restore(checkpoint.snapshot!);
    for (const entry of entries) {
      use(entry);
      controls.replay(entry.controls);
      simulation.step();
    }
    use(now);
    controls.replay({ ...now.controls, actionsWaiting: controls.values.actionsWaiting });
  }

  private addCheckpoint(simulation: Simulation, bytes: number): void {
    const checkpoint: Checkpoint = { steps: simulation.steps, bytes };
    this.checkpoints.push(checkpoint);
    this.held += bytes;
    if (!simulation.backend.queuesSteps) return void (checkpoint.snapshot = simulation.snapshot());
    simulation.snapshotLater().then(
      (snapshot) => (checkpoint.snapshot = snapshot),
      // The context is lost, and the session with it.
      () => {},
    );
  }
}
