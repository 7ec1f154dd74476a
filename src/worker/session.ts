import { EmbeddedFileCache, type CachedFiles } from '../document/embedded';
import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Work } from '../sdk/resources';
import { columnsWith } from '../ir/columns';
import type { Agents } from '../simulation/agents';
import { IDLE_CONTROLS } from '../simulation/controls';
import { PairBudget } from '../simulation/pair-budget';
import type { Simulation } from '../simulation/simulation';
import { fetchCodeFor } from '../simulation/fetch-code';
import type { DrawnSpecies, Renderer, View } from '../viewport/types';
import { FrameComposer } from './frame-composer';
import { FullnessWatch } from './fullness-watch';
import { ReversalWatch } from './reversal-watch';
import { Headcount } from './headcount';
import { openGraphicsToDraw, rendererFor, type Graphics } from './graphics';
import { onceAFrame } from './once-a-frame';
import { Pacer } from './pacer';
import type { Command, Report, SessionOptions, UpdateReply } from './protocol';
import { problemOf, BackendSelector } from './backend-selector';
import { openServices, type Service, type ServiceHost } from './service';
import { inSlices } from './slices';

const STATUS_MILLISECONDS = 250;
/** In frames a second. */
const CRAWLING = 2;
/** By then the full picture is on the screen, however slow the machine. */
const FIRST_FRAMES = 10;
const QUIET_MILLISECONDS = 150;
const PLANNING_MILLISECONDS = 10;
const FAULT_MILLISECONDS = 1000;

const NO_AGENTS: Agents = { ids: new Uint32Array(), positions: new Float32Array(), velocities: new Float32Array() };

/** A simulation and its picture, run frame by frame for as long as either changes. */
export class Session {
  private readonly graphics: Graphics | undefined;
  private readonly renderer: Renderer;
  private readonly selector: BackendSelector;
  private readonly composer: FrameComposer;
  private readonly pacer: Pacer;
  private readonly services: ReadonlyMap<string, Service>;
  private readonly files = new EmbeddedFileCache();
  private view: View | undefined;
  private playing: boolean;
  private opening: number | undefined;
  private isStale = false;
  private isJudged = false;
  private commands = 0;
  private framesRun = 0;
  private edits = 0;
  private preparations = 0;
  /** The run is the new graph's and the scene still the old one's, so the last frame stays. */
  private awaitsScenery = false;
  private queue: Promise<unknown> = Promise.resolve();
  private failure: Problem | undefined;
  private readonly pairBudget = new PairBudget();
  /** While it is set, no step is taken. An edit that mends it lets the run go on. */
  private overBudget: Problem | undefined;
  private nonFinite: Problem | undefined;
  private readonly reversals = new ReversalWatch();
  private readonly wake = onceAFrame(() => {
    if (this.graphics?.gl.isContextLost()) return;
    if (this.renderer.isBusy()) this.wake();
    else this.attempt(() => this.frame());
  });
  private readonly fullness = new FullnessWatch(() => this.playing || this.sendStatus());
  private readonly headcount = new Headcount(() => this.playing || this.sendStatus());
  private haveAgentsMoved = true;
  private statusAt = 0;
  private faultsAt = 0;

  constructor(
    private readonly canvas: OffscreenCanvas,
    private readonly report: (report: Report) => void,
    { choice, playing, contextsLost, trials }: SessionOptions,
  ) {
    const graphics = (this.graphics = openGraphicsToDraw(canvas));
    canvas.addEventListener('webglcontextlost', () => report({ kind: 'context-lost' }));
    this.renderer = rendererFor(canvas, graphics);
    this.selector = new BackendSelector(graphics, choice, contextsLost, {
      trials,
      remember: (trial) => report({ kind: 'trial', trial }),
      isCompared: () => this.firstAnswer((service) => service.baseline?.()) !== undefined,
    });
    this.composer = new FrameComposer(this.renderer, !graphics, report);
    this.pacer = new Pacer(graphics?.isSoftware ? 0.2 : 0.045);
    this.playing = playing;
    this.services = openServices((name) => this.hostFor(name));
  }

  /** `opening` counts the documents that the page has opened. Another one starts afresh. A judged run has no player. */
  update(sent: GraphDocument, opening: number, kept: CachedFiles = [], isJudged = false): Promise<UpdateReply> {
    const document = this.files.unpack(sent, kept);
    return this.inTurn(async () => {
      await fetchCodeFor(document);
      const isFresh = opening !== this.opening;
      const edit = ++this.edits;
      this.isJudged = isJudged;
      this.attempt(() => this.selector.holdToCpu(isJudged));
      const { accepted, problems } = (await this.prepare(this.selector.take(document, isFresh ? 'fresh' : 'draft')))!;
      this.awaitsScenery = true;
      const undrawn = await this.composer.prepare(this.selector.simulation).then(() => undefined, problemOf);
      this.awaitsScenery = false;
      this.isStale = !accepted;
      if (accepted) {
        this.opening = opening;
        this.failure = undrawn;
        this.nonFinite = undefined;
        this.reversals.forget();
      }
      if (accepted) this.attempt(() => this.notify((service) => service.updated?.(isFresh)));
      this.changed();
      if (this.selector.simulation?.isDraft) setTimeout(() => void this.refine(edit), QUIET_MILLISECONDS);
      return { accepted, problems };
    });
  }

  /** An answer shows that the worker does not hang. */
  ping(): void {}

  show(view: View): void {
    this.view = view;
    this.followView();
    this.wake();
  }

  command(command: Command): Promise<void> {
    return this.inTurn(async () => {
      const { selector } = this;
      this.commands++;
      if (command === 'restart') this.nonFinite = undefined;
      if (command === 'restart') this.reversals.forget();
      if (command === 'play' || command === 'restart') this.failure = undefined;
      this.attempt(() => {
        if (typeof command === 'object') selector.choose(command.backend);
        else if (command === 'restart') this.restart();
        else this.playing = command === 'play';
      });
      if (command === 'step') await this.prepare(this.stepping());
      this.pacer.rest();
      this.changed();
    });
  }

  agents(index: number): Promise<Agents> {
    return this.inTurn(({ simulation } = this.selector) =>
      simulation?.species[index] ? simulation.agents(index) : NO_AGENTS,
    );
  }

  /** Calls a method of a service. One that takes its time holds nothing else up. */
  async call(name: string, method: string, args: readonly unknown[]): Promise<unknown> {
    const service = this.services.get(name) as Record<string, (...args: unknown[]) => unknown> | undefined;
    if (!service) throw new Error(`There is no src/features/${name}/service.ts.`);
    const [result] = await this.inTurn(() => [service[method]!(...args)]);
    return result;
  }

  /** Keeps calls in their order, though an edit may take many frames. */
  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(() => work());
    this.queue = result.catch(() => {});
    return result;
  }

  /** Frames go on meanwhile, and the status says that work is under way. */
  private async prepare<T>(work: Work<T>, isWanted = (): boolean => true): Promise<T | undefined> {
    this.preparations++;
    const result = await inSlices(work, () => {
      if (performance.now() - this.statusAt > STATUS_MILLISECONDS) this.sendStatus();
      return isWanted();
    });
    this.preparations--;
    return result;
  }

  /** Bakes the ground in full once the edits have paused. */
  private async refine(edit: number): Promise<void> {
    const { simulation } = this.selector;
    const isWanted = (): boolean => edit === this.edits && simulation!.isDraft;
    if (!isWanted()) return;
    const result = await this.prepare(this.selector.take(simulation!.document, 'exact'), isWanted);
    if (!result) return;
    if (result.accepted) this.attempt(() => this.notify((service) => service.updated?.(false)));
    else this.failure = result.problems[0];
    this.changed();
  }

  private hostFor(name: string): ServiceHost<unknown> {
    const { canvas, selector, renderer, composer } = this;
    const isPlaying = (): boolean => this.playing;
    const baseline = (): BackendSelector | undefined => this.firstAnswer((service) => service.baseline?.());
    return {
      canvas,
      selector,
      renderer,
      composer,
      get simulation() {
        return selector.simulation;
      },
      get baseline() {
        return baseline();
      },
      get isPlaying() {
        return isPlaying();
      },
      send: (message) => this.report({ kind: 'service', name, message }),
      changed: () => this.changed(),
      redraw: () => this.wake(),
      stop: () => this.stop(),
      fail: (error) => this.fail(error),
      notify: (callHook) => this.notify(callHook),
    };
  }

  private notify(callHook: (service: Service) => void): void {
    for (const service of this.services.values()) callHook(service);
  }

  private firstAnswer<T>(callHook: (service: Service) => T | undefined): T | undefined {
    return [...this.services.values()].map(callHook).find((answer) => answer !== undefined);
  }

  private stop(): void {
    this.playing = false;
    this.notify((service) => service.stopped?.());
    this.changed();
  }

  private restart(): void {
    this.pairBudget.forget();
    this.selector.guarded(() => this.selector.simulation?.restart());
    this.notify((service) => service.updated?.(true));
  }

  /** One step, after however much planning it waits for. */
  private *stepping(): Work<void> {
    const { simulation } = this.selector;
    for (let isOver = !simulation; !isOver;) {
      isOver = true;
      this.attempt(() => (isOver = this.stepIfReady(simulation!)));
      if (!isOver) yield;
    }
  }

  private stepIfReady(simulation: Simulation): boolean {
    const isReady = this.selector.guarded(() => simulation.getReady(PLANNING_MILLISECONDS));
    if (isReady) this.step();
    return isReady;
  }

  private step(): void {
    const { simulation } = this.selector;
    if (!simulation || this.overBudget) return;
    if (this.isJudged) simulation.controls.replay(IDLE_CONTROLS);
    this.notify((service) => service.beforeStep?.(simulation));
    this.selector.step();
    this.notify((service) => service.stepped?.(simulation));
  }

  private checkPairBudget(): void {
    const { simulation } = this.selector;
    this.overBudget = simulation && this.selector.guarded(() => this.pairBudget.check(simulation));
  }

  /** Puts the player on foot or takes it off, as the view asks. */
  private followView(): void {
    const controls = this.selector.simulation?.controls;
    if (!controls || !this.view || this.isJudged) return;
    const { isWalking = false, camera } = this.view;
    this.haveAgentsMoved ||= isWalking !== (controls.walker !== undefined);
    controls.setWalking(isWalking ? (camera.isTop ? 0 : camera.yaw) : undefined);
  }

  private changed(): void {
    this.followView();
    this.attempt(() => this.checkPairBudget());
    this.attempt(() => this.composer.stage(this.selector.simulation));
    this.haveAgentsMoved = true;
    this.sendStatus();
    this.wake();
  }

  private frame(): void {
    if (this.awaitsScenery) return;
    const { selector, renderer, pacer, view } = this;
    const { simulation } = selector;
    const timeStep = simulation?.settings.timeStep ?? 0;
    const hasMovers =
      simulation !== undefined && (simulation.species.length + simulation.fields.length > 0 || !!view?.isWalking);
    const isRunning = this.playing && !this.overBudget && hasMovers;
    if (isRunning) selector.beginFrame();
    if (isRunning && !selector.isWaiting) {
      const step = (): boolean => this.playing && this.stepIfReady(simulation);
      const taken = pacer.frame(timeStep, selector.backend.queuesSteps, step);
      this.haveAgentsMoved ||= taken > 0;
      this.watchForFaults();
    } else pacer.rest();

    const isVisible = view !== undefined && view.width > 0 && view.height > 0;
    if (isVisible) {
      const { haveAgentsMoved } = this;
      const { fields } = this.composer;
      if (haveAgentsMoved)
        selector.upload(() => {
          renderer.setAgents(this.drawnSpecies(), simulation?.time ?? 0);
          fields.show(simulation);
        });
      else if (fields.isStale) selector.guarded(() => fields.show(simulation));
      this.haveAgentsMoved = false;
      this.notify((service) => service.beforeDraw?.(haveAgentsMoved));
      const isSearching = !isRunning && this.composer.isSearching(view);
      const lag = simulation?.steps ? pacer.remaining * timeStep : 0;
      this.composer.draw(view, simulation?.time ?? 0, lag, isRunning, simulation?.controls.walker);
      const { position, velocity } = this.composer.pointer;
      if (!view.isWalking && !this.isJudged) simulation?.setPlayer(position, velocity);
      if (isSearching || renderer.isDraft || fields.isStale) this.wake();
    } else renderer.skip();
    this.notify((service) => service.drawn?.());

    if (!isRunning) return;
    this.framesRun++;
    if (performance.now() - this.statusAt > STATUS_MILLISECONDS) this.sendStatus();
    this.wake();
  }

  private drawnSpecies(): readonly DrawnSpecies[] {
    return this.firstAnswer((service) => service.agentsToDraw?.()) ?? this.selector.drawnSpecies();
  }

  /** Naming the node takes a read-back, so that is done once for each fault. */
  private watchForFaults(): void {
    if (performance.now() - this.faultsAt < FAULT_MILLISECONDS) return;
    this.faultsAt = performance.now();
    if (this.pacer.framesPerSecond > 0 && this.pacer.framesPerSecond < CRAWLING) {
      // The flock may have drawn together since it was last looked at.
      this.pairBudget.forget();
      this.checkPairBudget();
      this.sendStatus();
    }
    const { simulation } = this.selector;
    if (simulation) void this.reversals.look(simulation);
    if (simulation?.pollNonFinite() || this.composer.fields.hasOverflown)
      this.nonFinite ??= simulation?.findNonFinite();
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  /** What nothing foresaw, such as memory running out, pauses the simulation and is reported. */
  private fail(error: unknown): void {
    if (this.graphics?.gl.isContextLost()) return;
    this.playing = false;
    this.failure = problemOf(error);
    this.sendStatus();
  }

  private sendStatus(): void {
    const { simulation, choice, backend, reason } = this.selector;
    const { playing, isStale, commands, pacer } = this;
    this.statusAt = performance.now();
    const agents = simulation?.species.reduce((sum, { count }) => sum + count, 0) ?? 0;
    const hasBirths = simulation?.species.some(({ plan }) => columnsWith(plan.schema, 'deaths').length > 0) ?? false;
    const isOpen = (this.opening ?? 0) > 0 || isStale;
    const isResting = !playing || agents === 0 || this.overBudget !== undefined;
    const status = {
      choice,
      backend: backend.name,
      reason,
      isUndecided: this.selector.isUndecided,
      threads: simulation?.threads ?? 1,
      renderer: this.renderer.name,
      playing,
      isStale,
      isHeld: this.overBudget !== undefined,
      isWaitingForGpu: this.selector.isWaiting,
      isPreparing: this.preparations > 0,
      steps: simulation?.steps ?? 0,
      time: simulation?.time ?? 0,
      agents,
      counts: Object.fromEntries(simulation?.species.map(({ name, count }) => [name, count]) ?? []),
      hasBirths,
      living: simulation && hasBirths ? this.headcount.of(simulation, agents) : undefined,
      isUnderWay: isOpen && (isResting || this.framesRun >= FIRST_FRAMES),
      compiles: simulation?.compiles ?? 0,
      framesPerSecond: pacer.framesPerSecond,
      pace: pacer.pace,
      problems: [
        this.failure,
        this.overBudget,
        this.nonFinite,
        ...this.reversals.found,
        ...(simulation?.warnings() ?? []),
        ...(simulation ? this.fullness.of(simulation, playing) : []),
        ...(simulation?.advice() ?? []),
      ].filter((problem) => problem !== undefined),
    };
    this.report({ kind: 'status', status, commands });
  }
}
