import type { GraphDocument, Pair } from '../../document/types';
import type { PickedAgent } from '../../worker/protocol';
import type { Service, ServiceHost } from '../../worker/service';
import { History } from '../rewind/history';
import { Inquiry } from './inquiry';
import { Meter } from '../measures/meter';
import { agentAt, agentInCompany } from './picking';
import type { Question, RunName, Span, StudyMessage } from './protocol';
import { Twin } from '../twin/frozen-run';

/** Asking an agent why, rewinding, measuring and twin runs. They are one service because each acts on the others. */
export default class Study implements Service {
  private readonly history = new History();
  private readonly inquiry: Inquiry;
  private readonly meters = { live: this.meterFor('live'), frozen: this.meterFor('frozen') };
  private wanted: { readonly names: readonly string[] | undefined } | undefined;
  private twin: Twin | undefined;
  private reportedSpan = '';

  constructor(private readonly host: ServiceHost) {
    this.inquiry = new Inquiry(host, (message) => this.send(message));
  }

  async pick(pixel: Pair, reach: number): Promise<PickedAgent | undefined> {
    const { simulation, director } = this.host;
    return simulation && director.frame && agentAt(simulation, director.frame, pixel, reach);
  }

  async pickAny(): Promise<PickedAgent | undefined> {
    const { simulation, director } = this.host;
    return simulation && director.frame && agentInCompany(simulation, director.frame);
  }

  ask(question: Question | undefined): void {
    this.inquiry.ask(question);
  }

  /** `undefined` stops the readings, and `names` left out asks for them all. */
  measure(wanted: Study['wanted']): void {
    this.wanted = wanted;
    this.read('live');
    this.read('frozen');
  }

  seek(steps: number): void {
    const { simulation, runner } = this.host;
    if (!simulation) return;
    const span = this.span();
    runner.guarded(() => this.history.seek(simulation, Math.max(span.first, steps)));
    this.twin?.seek(simulation.time);
    for (const meter of Object.values(this.meters)) meter.forget();
    this.send({ kind: 'rewound', time: simulation.time });
    this.inquiry.outdate();
    this.host.changed();
  }

  goBack(steps: number): void {
    this.seek((this.host.simulation?.steps ?? 0) - steps);
  }

  /** The twin joins in at the next restart. Returns why it cannot run, if it cannot. */
  openTwin(document: GraphDocument, canvas: OffscreenCanvas): Promise<string | undefined> {
    this.closeTwin();
    this.twin = new Twin(this.host, canvas, (fault) => this.send({ kind: 'twin-fault', fault }));
    return this.twin.open(document);
  }

  closeTwin(): void {
    this.twin?.close();
    this.twin = undefined;
    this.meters.frozen.forget();
  }

  updated(isFresh: boolean): void {
    const { simulation } = this.host;
    this.inquiry.outdate();
    if (!isFresh || !simulation) return;
    this.history.clear();
    for (const meter of Object.values(this.meters)) meter.forget();
    this.send({ kind: 'restarted' });
    this.read('live');
    this.twin?.join(simulation, () => {
      this.read('frozen');
      this.host.redraw();
    });
  }

  beforeStep(): void {
    const { wanted } = this;
    const simulation = this.host.simulation!;
    this.history.record(simulation);
    this.twin?.keepUpWith(simulation, (frozen) => wanted && this.meters.frozen.readIfDue(frozen, wanted.names));
  }

  stepped(): void {
    this.inquiry.outdate();
    if (this.wanted) this.meters.live.readIfDue(this.host.simulation!, this.wanted.names);
  }

  drawn(): void {
    this.twin?.draw();
    this.inquiry.drawn();
    if (this.host.isPlaying || !this.host.simulation) return;
    const span = this.span();
    if (JSON.stringify(span) !== this.reportedSpan) this.send({ kind: 'span', span });
    this.reportedSpan = JSON.stringify(span);
  }

  /** Twins go back only as far as both can. */
  private span(): Span {
    const simulation = this.host.simulation!;
    const { first, last } = this.history.spanOf(simulation);
    const frozen = this.twin?.simulation;
    if (!frozen) return { first, last };
    const seconds = this.twin!.history.spanOf(frozen).first * frozen.settings.timeStep;
    return { first: Math.min(last, Math.max(first, Math.round(seconds / simulation.settings.timeStep))), last };
  }

  private read(run: RunName): void {
    const { simulation } = (run === 'live' ? this.host : this.twin) ?? {};
    if (this.wanted && simulation) this.meters[run].readAfresh(simulation, this.wanted.names);
  }

  private meterFor(run: RunName): Meter {
    return new Meter((reading) => this.send({ kind: 'reading', run, reading }));
  }

  private send(message: StudyMessage): void {
    this.host.send(message);
  }
}
