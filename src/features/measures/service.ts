import type { Reading } from '../../simulation/measures/names';
import type { Simulation } from '../../simulation/simulation';
import type { Service, ServiceHost } from '../../worker/service';
import { Meter } from './meter';

export type RunName = 'live' | 'baseline';

type Message =
  | { readonly kind: 'reading'; readonly run: RunName; readonly reading: Reading }
  | { readonly kind: 'restarted' }
  | { readonly kind: 'rewound'; readonly time: number };

/** `names` left out asks for every measure. */
export interface Wanted {
  readonly names: readonly string[] | undefined;
}

declare module '../../worker/service' {
  interface Services {
    measures: typeof MeasuresService;
  }
}

/** Sends readings of the run, and of any baseline, for as long as the page wants them. */
export default class MeasuresService implements Service {
  private readonly meters = { live: this.meterFor('live'), baseline: this.meterFor('baseline') };
  private wanted: Wanted | undefined;

  constructor(private readonly host: ServiceHost<Message>) {}

  measure(wanted: Wanted | undefined): void {
    this.wanted = wanted;
    this.read('live');
    this.read('baseline');
  }

  updated(isFresh: boolean): void {
    if (!isFresh) return;
    this.forgetAndSend({ kind: 'restarted' });
    this.read('live');
  }

  rewound(): void {
    this.forgetAndSend({ kind: 'rewound', time: this.host.simulation!.time });
  }

  stopped(): void {
    this.read('live');
    this.read('baseline');
  }

  stepped(simulation: Simulation): void {
    if (this.wanted) this.meters.live.readIfDue(simulation, this.wanted.names);
  }

  baselineChanged(): void {
    this.meters.baseline.forget();
    this.read('baseline');
  }

  baselineStepped(baseline: Simulation): void {
    if (this.wanted) this.meters.baseline.readIfDue(baseline, this.wanted.names);
  }

  private forgetAndSend(message: Message): void {
    for (const meter of Object.values(this.meters)) meter.forget();
    this.host.send(message);
  }

  private read(run: RunName): void {
    const simulation = (run === 'live' ? this.host : this.host.baseline)?.simulation;
    if (this.wanted && simulation) this.meters[run].readAfresh(simulation, this.wanted.names);
  }

  private meterFor(run: RunName): Meter {
    return new Meter((reading) => this.host.send({ kind: 'reading', run, reading }));
  }
}
