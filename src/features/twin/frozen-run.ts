import { describeProblem, messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { Work } from '../../sdk/resources';
import { PairBudget } from '../../simulation/pair-budget';
import type { Simulation } from '../../simulation/simulation';
import type { Renderer } from '../../viewport/types';
import { FrameComposer } from '../../worker/frame-composer';
import { openGraphicsToDraw, rendererFor, type Graphics } from '../../worker/graphics';
import { BackendSelector } from '../../worker/backend-selector';
import { onceAFrame } from '../../worker/once-a-frame';
import type { ServiceHost } from '../../worker/service';
import { inSlices } from '../../worker/slices';

const CONTEXT_LOST = 'Its graphics context was lost. Freeze the graph again.';

/** A frozen graph that runs beside the open one on a canvas of its own, with the same seed, clock, player and camera. */
export class FrozenRun {
  haveAgentsMoved = true;
  private readonly graphics: Graphics | undefined;
  private readonly renderer: Renderer;
  private readonly selector: BackendSelector;
  private readonly composer: FrameComposer;
  /** False until the two have started together, and while it makes its way to a frame of the timeline. */
  private isInStep = false;
  /** Whether it has come from its start with no player, as the timeline's frames do. */
  private isUntouched = false;
  private canRun = false;
  private jumps = 0;
  private readonly drawSoon = onceAFrame(() => this.draw());
  private isClosed = false;

  constructor(
    private readonly host: ServiceHost<string>,
    canvas: OffscreenCanvas,
  ) {
    const graphics = (this.graphics = openGraphicsToDraw(canvas));
    canvas.addEventListener('webglcontextlost', () => this.isClosed || host.send(CONTEXT_LOST));
    this.renderer = rendererFor(canvas, graphics);
    this.selector = new BackendSelector(graphics, host.selector.choice, 0);
    this.composer = new FrameComposer(this.renderer, !graphics, () => {});
  }

  get selectorInStep(): BackendSelector | undefined {
    return this.isInStep ? this.selector : undefined;
  }

  /** It runs from the next restart on. Returns why it cannot, if it cannot. */
  async open(document: GraphDocument): Promise<string | undefined> {
    const { selector } = this;
    const result = await inSlices(selector.take(document, 'fresh'), () => !this.isClosed);
    if (!result) return undefined;
    if (!result.accepted) return describeProblem(result.problems[0]!);
    await this.composer.prepare(selector.simulation);
    const overBudget = selector.guarded(() => new PairBudget().check(selector.simulation!));
    this.canRun = !overBudget;
    return overBudget && describeProblem(overBudget);
  }

  /** Goes to where the open graph has jumped: its start, or a frame of the timeline, which takes a while. */
  join(live: Simulation): void {
    const { simulation } = this.selector;
    if (!simulation || !this.canRun) return;
    const { seed } = live.settings;
    const jump = ++this.jumps;
    const isOnItsWay = this.isUntouched && simulation.time <= live.time && simulation.settings.seed === seed;
    if (!isOnItsWay)
      this.selector.guarded(() => {
        if (simulation.settings.seed !== seed) simulation.update({ ...simulation.document, seed });
        simulation.restart();
      });
    this.composer.stage(simulation);
    this.isInStep = false;
    this.isUntouched = true;
    const isWanted = (): boolean => jump === this.jumps && !this.isClosed;
    inSlices(this.catchingUp(simulation, live), isWanted).then(
      () => {
        if (isWanted()) this.host.notify((service) => service.baselineChanged?.());
        this.host.redraw();
      },
      (error: unknown) => this.host.send(messageOf(error)),
    );
  }

  /** Goes as far as the open graph's next step will. The two may differ in their time steps. */
  keepUpWith(live: Simulation): void {
    const { selector, host } = this;
    const simulation = this.selectorInStep?.simulation;
    while (simulation && simulation.time + simulation.settings.timeStep / 2 < live.time + live.settings.timeStep) {
      simulation.controls.follow(live.controls);
      host.notify((service) => service.beforeBaselineStep?.(simulation));
      selector.guarded(() => simulation.step());
      this.haveAgentsMoved = true;
      this.isUntouched = false;
      host.notify((service) => service.baselineStepped?.(simulation));
    }
  }

  /** Shows what the open graph's last frame showed. */
  draw(): void {
    const { renderer, selector, host } = this;
    const simulation = this.selectorInStep?.simulation;
    const { frame } = host.composer;
    if (!simulation || !frame || this.isClosed || this.graphics?.gl.isContextLost()) return;
    if (selector.choice !== host.selector.choice) selector.choose(host.selector.choice);
    if (renderer.isBusy()) return this.drawSoon();
    const walker = host.simulation?.controls.walker;
    if (this.haveAgentsMoved)
      selector.guarded(() => renderer.setAgents(selector.drawnSpecies(walker), simulation.time));
    if (this.haveAgentsMoved) selector.guarded(() => this.composer.fields.show(simulation, host.composer.fields));
    this.haveAgentsMoved = false;
    const view = { ...frame.view, camera: frame.lens.camera, follow: undefined };
    this.composer.draw(view, simulation.time, frame.lag, frame.isPlaying);
    if (renderer.isDraft && !frame.isPlaying) this.drawSoon();
  }

  close(): void {
    this.isClosed = true;
    this.selector.simulation?.dispose();
    this.graphics?.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  private *catchingUp(frozen: Simulation, live: Simulation): Work<void> {
    while (frozen.time + frozen.settings.timeStep / 2 < live.time) {
      frozen.setPlayer(undefined);
      this.selector.guarded(() => frozen.step());
      yield;
    }
    this.isInStep = this.haveAgentsMoved = true;
  }
}
