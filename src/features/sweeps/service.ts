import { IDLE_CONTROLS } from '../../simulation/controls';
import { sampleOf, type Measured } from '../../simulation/measures';
import type { Simulation } from '../../simulation/simulation';
import { fieldReadingOf, readingOf, readingSteps, valuesOf, type RunValues } from '../../study/measure-run';
import type { Service, ServiceHost } from '../../worker/service';

/** `stopped` lasts while the run stays at the measured step. After an edit or a step beyond it, the run is `left`. */
export type Replayed = { readonly id: number } & (
  | { readonly state: 'stopped'; readonly values: RunValues }
  | { readonly state: 'left' }
);

declare module '../../worker/service' {
  interface Services {
    sweeps: typeof SweepsService;
  }
}

interface Replay {
  readonly id: number;
  readonly steps: number;
  readonly average: number;
  state: 'waiting' | 'playing' | 'stopped';
  /** By the step of each, once it has been taken. */
  readings: Map<number, Measured[] | undefined>;
}

/** Plays a run as a sweep ran it: with no player, up to its last step, and measured at the same steps. */
export default class SweepsService implements Service {
  private replay: Replay | undefined;

  constructor(private readonly host: ServiceHost<Replayed>) {}

  /** It begins at the next restart. */
  replayTo(steps: number, average: number, id: number): void {
    this.replay = { id, steps, average, state: 'waiting', readings: new Map() };
  }

  /** The page calls it off at an edit that changes the run. */
  leave(): void {
    if (this.replay) this.host.send({ id: this.replay.id, state: 'left' });
    this.replay = undefined;
  }

  updated(isFresh: boolean): void {
    const { replay } = this;
    const { simulation } = this.host;
    if (!isFresh || !replay || !simulation) return;
    // A restart on the way only begins it again. A jump on the timeline ends it.
    if (replay.state === 'stopped' || simulation.steps > 0) return this.leave();
    const steps = readingSteps(simulation.settings.timeStep, replay.steps, replay.average);
    replay.state = 'playing';
    replay.readings = new Map(steps.map((step) => [step, undefined]));
    this.drawn();
    this.stepped(simulation);
  }

  rewound(): void {
    if (this.replay?.state === 'stopped') this.leave();
  }

  drawn(): void {
    // The pointer is the player, and has just been placed.
    if (this.replay?.state === 'playing') this.host.simulation?.controls.replay(IDLE_CONTROLS);
  }

  beforeStep(): void {
    if (this.replay?.state === 'stopped') this.leave();
    this.drawn();
  }

  stepped(simulation: Simulation): void {
    const { replay } = this;
    if (replay?.state !== 'playing') return;
    const { readings, id } = replay;
    if (readings.has(simulation.steps))
      readings.set(simulation.steps, [
        ...readingOf(sampleOf(simulation)),
        fieldReadingOf(simulation, simulation.allCells()),
      ]);
    if (simulation.steps < replay.steps) return;
    const taken = [...readings.values()];
    if (!taken.every((reading) => reading !== undefined)) return this.leave();
    replay.state = 'stopped';
    this.host.stop();
    this.host.send({ id, state: 'stopped', values: valuesOf(simulation.species, taken) });
  }
}
