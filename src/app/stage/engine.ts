import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { proxy, transfer, type Remote } from 'comlink';
import { EmbeddedFileCache } from '../../document/embedded';
import { describeProblem, messageOf, type Problem } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import type { Agents } from '../../simulation/agents';
import type { BackendChoice, EngineStatus } from '../../simulation/status';
import type { WorkerHandle } from '../../threads/worker-handle';
import type { View } from '../../viewport/types';
import type { Command, PickedAgent, Report } from '../../worker/protocol';
import type { MessageOf, RemoteService, Services } from '../../worker/service';
import type { Session } from '../../worker/session';
import { startWorker } from '../workers';
import { LatestSender } from './latest-sender';
import { storedTrials, storeTrial } from './stored-trials';
import { Viewpoint } from './viewpoint';

/** A worker that is silent for this long is taken for dead. Each replacement gets longer, in case it was only busy. */
const PATIENCE_SECONDS = 20;
/** Deaths further apart than this are unrelated. */
const FORGET_MILLISECONDS = 120_000;
const RETRY_MILLISECONDS = [0, 250, 1000, 4000, 15_000];
const CONTEXT_LOST = 'the graphics context was lost';

interface Opened {
  readonly document: GraphDocument;
  /** The same before `adapt`, whose changes may be what ends a worker. */
  readonly plain: GraphDocument;
  readonly opening: number;
  readonly isJudged: boolean;
}

interface Connection {
  readonly worker: WorkerHandle<Session>;
  readonly files: EmbeddedFileCache;
  commands: number;
  /** Since the last word from the worker. Ticks are counted, so a laptop may sleep. */
  silentSeconds: number;
}

/** The page's side of the worker. It follows the store's document, and replaces a worker that dies. */
export class Engine {
  readonly viewpoint: Viewpoint;
  /** A canvas can be given away only once, so each worker has a new one. */
  readonly canvas = signal<HTMLCanvasElement | undefined>(undefined);
  /** Why there is no worker, while there is none. */
  readonly outage = signal<string | undefined>(undefined);
  /** The agent that the user has clicked. */
  readonly picked = signal<PickedAgent | undefined>(undefined);
  /** A graph that runs beside the open one, for comparison. */
  readonly baseline = signal<GraphDocument | undefined>(undefined);
  /** The graph that a lesson's goals were tried on, while it runs in place of the open one. An edit ends that. */
  readonly judged = signal<GraphDocument | undefined>(undefined);
  /** Makes the graph that runs out of the open one, for a feature whose changes are no edits. It may read signals. */
  readonly adapt = signal((document: GraphDocument): GraphDocument => document);
  /** How many tools need the graph to run as it is saved, because they work its run out again elsewhere. */
  readonly exactUsers = signal(0);
  private readonly listeners = new Map<(message: never) => void, string>();
  private readonly reported = signal<EngineStatus | undefined>(undefined);
  private readonly wanted = signal({ playing: true, choice: 'auto' as BackendChoice });
  private readonly refusals = signal<readonly Problem[]>([]);
  /** `playing` and `choice` change at once, however busy the worker is. */
  readonly status: ReadonlySignal<EngineStatus | undefined> = computed(() => {
    const status = this.reported.value;
    if (!status) return undefined;
    // Until the new document runs, they are the old one's, whose nodes may have the same ids.
    const problems = this.isOpening.value ? [] : [...this.refusals.value, ...status.problems];
    return { ...status, ...this.wanted.value, problems };
  });
  private readonly hasDrawn = signal(false);
  private readonly isOpening = signal(false);
  /** Until there is a picture, and again from the opening of a document until it runs or is refused. */
  readonly isStarting: ReadonlySignal<boolean> = computed(() => this.isOpening.value || !this.hasDrawn.value);
  /** From when the first document has had its first frames, or needs none. Work that can wait does, until then. */
  readonly isUnderWay = signal(false);
  private readonly documents = new LatestSender<Opened>((opened) => this.sendDocument(opened));
  private readonly views = new LatestSender<View>((view) => this.callOrRestart((session) => session.show(view)));
  private connection: Connection | undefined;
  private opening = 0;
  private lastGood: Opened | undefined;
  private deaths: { at: number; reason: string }[] = [];

  constructor(private readonly store: EditorStore) {
    this.viewpoint = new Viewpoint(store);
    this.connect();
    store.meaning.subscribe(() => (this.judged.value = undefined));
    effect(() => {
      if (!this.viewpoint.carried.value) this.documents.post(this.opened());
    });
    effect(() => this.views.post(this.viewpoint.view.value));
    effect(() => {
      if (this.reported.value?.isUnderWay || this.outage.value !== undefined) this.isUnderWay.value = true;
    });
  }

  play(): void {
    this.command('play', { playing: true });
  }

  pause(): void {
    this.command('pause', { playing: false });
  }

  /** Pauses, and takes one step. */
  step(): void {
    this.command('step', { playing: false });
  }

  restart(): void {
    this.command('restart');
  }

  setBackend(choice: BackendChoice): void {
    this.command({ backend: choice }, { choice });
  }

  /** Starts the store's document afresh, with the camera on its whole world. */
  load(): void {
    this.isOpening.value = true;
    this.judged.value = undefined;
    this.open();
    this.viewpoint.reset();
    this.picked.value = undefined;
  }

  /** Runs a graph from its start just as goals are tried on it: on the CPU, and with no player. */
  showJudged(document: GraphDocument | undefined): void {
    this.judged.value = document;
    if (document) this.open();
  }

  /** The agents as they are after every edit and command so far. */
  agents(speciesIndex = 0): Promise<Agents> {
    this.catchUp();
    return this.callSession((session) => session.agents(speciesIndex));
  }

  /**
   * Calls to a feature's service, which follow every edit so far. A new worker's services start afresh, so an effect
   * that makes a call runs again for each new worker.
   */
  service<Name extends keyof Services>(name: Name): RemoteService<Name> {
    const call = async (method: string, args: unknown[]): Promise<unknown> => {
      const worker = this.canvas.value && this.connection?.worker;
      untracked(() => this.catchUp());
      const canvases = args.filter((arg) => arg instanceof OffscreenCanvas);
      try {
        return await worker?.call((session) => session.call(name, method, transfer(args, canvases)));
      } catch (error) {
        if (worker!.isAlive) throw error;
        return undefined;
      }
    };
    const get = (_: object, method: string): unknown =>
      method === 'then' ? undefined : (...args: unknown[]) => call(method, args);
    return new Proxy({}, { get }) as RemoteService<Name>;
  }

  /** Hears what a service sends. Returns what stops that. */
  listen<Name extends keyof Services>(name: Name, listener: (message: MessageOf<Name>) => void): () => void {
    this.listeners.set(listener, name);
    return () => void this.listeners.delete(listener);
  }

  private opened(): Opened {
    const judged = this.judged.value;
    const plain = judged ?? this.store.document.value;
    return {
      document: judged ?? this.adapt.value(plain),
      plain,
      opening: this.opening,
      isJudged: judged !== undefined,
    };
  }

  private open(): void {
    this.opening++;
    this.documents.post(untracked(() => this.opened()));
  }

  private command(command: Command, wanted: { playing?: boolean; choice?: BackendChoice } = {}): void {
    this.wanted.value = { ...this.wanted.peek(), ...wanted };
    if (!this.connection) return;
    this.connection.commands++;
    this.catchUp();
    void this.callOrRestart((session) => session.command(command));
  }

  /** Sends the edits and the view that are waiting, so that the next call comes after them. */
  private catchUp(): void {
    this.documents.flush();
    this.views.flush();
  }

  private async sendDocument(opened: Opened): Promise<void> {
    const known = new Set(this.store.analysis.peek().problems.map(describeProblem));
    const sent = this.connection?.files.pack(opened.document);
    const result =
      sent &&
      (await this.callOrRestart((session) =>
        session.update(sent.document, opened.opening, sent.kept, opened.isJudged),
      ));
    if (!result) return;
    if (opened.opening === this.opening) this.isOpening.value = false;
    if (result.accepted) this.lastGood = { ...opened, document: opened.plain };
    const unknown = result.problems.filter((problem) => !known.has(describeProblem(problem)));
    if (unknown.length + this.refusals.peek().length > 0) this.refusals.value = unknown;
  }

  private callSession<T>(call: (session: Remote<Session>) => Promise<T>): Promise<T> {
    if (!this.connection) return Promise.reject(new Error(this.outage.peek()));
    return this.connection.worker.call(call);
  }

  /** A call that fails ends the worker, and the next one is told everything again. */
  private callOrRestart<T>(call: (session: Remote<Session>) => Promise<T>): Promise<T | undefined> {
    const worker = this.connection?.worker;
    return this.callSession(call).catch((error: unknown) => {
      worker?.stop(new Error(messageOf(error)));
      return undefined;
    });
  }

  private connect(): void {
    try {
      const canvas = document.createElement('canvas');
      const surface = canvas.transferControlToOffscreen();
      const contextsLost = this.deaths.filter(({ reason }) => reason === CONTEXT_LOST).length;
      const options = { ...this.wanted.peek(), contextsLost, trials: storedTrials() };
      const listener = proxy((report: Report) => {
        // Any word from it shows that it lives, though its answer to a ping may be behind a long queue.
        connection.silentSeconds = 0;
        if (worker.isAlive) this.receive(report);
      });
      const worker = startWorker<Session>(
        (entry) => entry.openSession(transfer(surface, [surface]), listener, options),
        ({ message }) => this.reconnect(message),
      );
      const connection = (this.connection = { worker, files: new EmbeddedFileCache(), commands: 0, silentSeconds: 0 });
      this.stopIfSilent(connection, PATIENCE_SECONDS * 2 ** this.deaths.length);
      this.canvas.value = canvas;
    } catch (error) {
      this.outage.value = `This browser cannot draw from a worker: ${messageOf(error)}`;
    }
  }

  private stopIfSilent(connection: Connection, mostSeconds: number): void {
    const { worker } = connection;
    const timer = setInterval(() => {
      if (!worker.isAlive) return clearInterval(timer);
      if (connection.silentSeconds++ === 0)
        void this.callOrRestart((session) => session.ping()).then(() => (connection.silentSeconds = 0));
      if (connection.silentSeconds > mostSeconds) worker.stop(new Error('the worker stopped answering'));
    }, 1000);
  }

  private reconnect(reason: string): void {
    const now = performance.now();
    this.connection = undefined;
    this.deaths = [...this.deaths.filter(({ at }) => now - at < FORGET_MILLISECONDS), { at: now, reason }];
    // Playing on would most likely hang the next worker too.
    if (reason.includes('stopped answering')) this.wanted.value = { ...this.wanted.peek(), playing: false };
    this.outage.value = `Starting the simulation again, because ${reason}.`;
    setTimeout(
      () => {
        this.connect();
        // The open document may be broken, and then the last good one goes on running.
        if (this.lastGood) void this.sendDocument(this.lastGood);
        this.documents.post(this.opened());
        this.views.post(this.viewpoint.view.peek());
      },
      RETRY_MILLISECONDS[this.deaths.length - 1] ?? RETRY_MILLISECONDS.at(-1),
    );
  }

  private receive(report: Report): void {
    if (report.kind === 'context-lost') return this.connection?.worker.stop(new Error(CONTEXT_LOST));
    if (report.kind === 'trial') return storeTrial(report.trial);
    if (report.kind === 'service') {
      for (const [listener, name] of this.listeners) if (name === report.name) listener(report.message as never);
      return;
    }
    if (report.kind === 'camera') this.hasDrawn.value = true;
    if (report.kind !== 'status') return this.viewpoint.receive(report);
    const { status, commands } = report;
    batch(() => {
      this.outage.value = undefined;
      this.reported.value = status;
      // The worker pauses by itself after a failure, but an older report must not undo a newer command.
      if (commands === this.connection?.commands)
        this.wanted.value = { playing: status.playing, choice: status.choice };
    });
  }
}
