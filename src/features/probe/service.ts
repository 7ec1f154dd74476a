import { messageOf } from '../../document/problems';
import type { Pair, Triple } from '../../document/types';
import { middleAt, type Finding, type Focus } from '../../simulation/probe/finding';
import { Probe } from '../../simulation/probe/probe';
import type { Simulation } from '../../simulation/simulation';
import type { PickedAgent } from '../../worker/protocol';
import type { Service, ServiceHost } from '../../worker/service';
import { agentAt, agentInCompany } from './picking';

/** After each finding it rests this many times as long as that took, and on the GPU by the size of the read-back too. */
const REST_PER_WORK = 7;
const BYTES_PER_MILLISECOND = 50_000;

interface Question extends PickedAgent {
  readonly focus: Focus;
  /** Whether the camera keeps the agent in the middle. */
  readonly isFollowed: boolean;
}

type Message =
  /** Where there is no finding, `fault` says why. */
  | { readonly kind: 'finding'; readonly finding: Finding | undefined; readonly fault?: string }
  /** The simulated time of the frame that was just drawn. */
  | { readonly kind: 'frame'; readonly time: number };

declare module '../../worker/service' {
  interface Services {
    probe: typeof ProbeService;
  }
}

/** Keeps the page told why one agent moves as it does. */
export default class ProbeService implements Service {
  private question: Question | undefined;
  private probe: { readonly made: Probe; readonly key: string } | undefined;
  private finding: Finding | undefined;
  private isStale = false;
  private isBusy = false;
  private restsUntil = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: ServiceHost<Message>) {}

  async pick(pixel: Pair, reach: number): Promise<PickedAgent | undefined> {
    const { simulation, composer } = this.host;
    return simulation && composer.frame && agentAt(simulation, composer.frame, pixel, reach);
  }

  async pickAny(): Promise<PickedAgent | undefined> {
    const { simulation, composer } = this.host;
    return simulation && composer.frame && agentInCompany(simulation, composer.frame);
  }

  ask(question: Question | undefined): void {
    const before = this.question;
    if (question?.id !== before?.id || question?.species !== before?.species) this.finding = undefined;
    if (!question) this.probe = undefined;
    this.question = question;
    this.host.composer.pivot = question?.isFollowed ? (time) => this.placeAt(time) : undefined;
    this.isStale = true;
    this.host.changed();
  }

  updated(): void {
    this.isStale = true;
  }

  rewound(): void {
    this.isStale = true;
  }

  stepped(): void {
    this.isStale = true;
  }

  drawn(): void {
    const { frame } = this.host.composer;
    if (!this.question) return;
    // The player moves even while the flock is paused.
    if (frame?.player) this.isStale = true;
    this.refresh();
    if (frame) this.host.send({ kind: 'frame', time: frame.time });
  }

  private placeAt(time: number): Triple | undefined {
    this.refresh();
    return this.finding && middleAt(this.finding, time);
  }

  private refresh(): void {
    const { question, host } = this;
    const { simulation } = host;
    if (!question || !simulation || !this.isStale || this.isBusy) return;
    clearTimeout(this.timer);
    const rest = this.restsUntil - performance.now();
    if (rest > 0) return void (this.timer = host.isPlaying ? undefined : setTimeout(() => this.refresh(), rest));
    this.isStale = false;
    const fail = (error: unknown): void => this.report(undefined, messageOf(error));
    try {
      const index = simulation.species.findIndex(({ name }) => name === question.species);
      if (index < 0) return this.report(undefined, 'Its species is no longer in the graph.');
      const answer = this.probeFor(simulation, index, question).ask(question.id);
      const readBack = simulation.backend.queuesSteps ? simulation.tableBytes() / BYTES_PER_MILLISECOND : 0;
      this.isBusy = true;
      void simulation
        .readLater((tables, fields) => {
          if (this.question !== question) return;
          const began = performance.now();
          const finding = answer(tables, fields);
          const ended = performance.now();
          this.restsUntil = ended + (ended - began) * REST_PER_WORK + readBack;
          this.report(finding, finding ? undefined : 'It is not alive just now.');
        }, true)
        .catch(fail)
        .finally(() => {
          this.isBusy = false;
          if (!host.isPlaying) this.refresh();
        });
    } catch (error) {
      fail(error);
    }
  }

  private probeFor(simulation: Simulation, index: number, { focus }: Question): Probe {
    const key = JSON.stringify([index, focus]);
    if (this.probe?.made.plan !== simulation.plan || this.probe.key !== key)
      this.probe = { made: new Probe(simulation, index, focus), key };
    return this.probe.made;
  }

  private report(finding: Finding | undefined, fault: string | undefined): void {
    const hasMoved = String(finding?.position) !== String(this.finding?.position);
    this.finding = finding;
    this.host.send({ kind: 'finding', finding, fault });
    // No frame is due while paused, and the camera has to catch up.
    if (hasMoved && this.question?.isFollowed && !this.host.isPlaying) this.host.changed();
  }
}
