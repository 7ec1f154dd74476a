import { describeProblem, messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { Work } from '../../sdk/resources';
import { CrushGuard } from '../../simulation/crush';
import type { Simulation } from '../../simulation/simulation';
import type { Renderer } from '../../viewport/types';
import { Director } from '../../worker/director';
import { openGraphicsToDraw, rendererFor, type Graphics } from '../../worker/graphics';
import { Runner } from '../../worker/runner';
import type { ServiceHost } from '../../worker/service';
import { inSlices } from '../../worker/slices';

const CONTEXT_LOST = 'Its graphics context was lost. Freeze the graph again.';

/** A frozen graph that runs beside the open one on a canvas of its own, with the same seed, clock, player and camera. */
export class FrozenRun {
  haveAgentsMoved = true;
  private readonly graphics: Graphics | undefined;
  private readonly renderer: Renderer;
  private readonly runner: Runner;
  private readonly director: Director;
  /** False until the two have started together, and while it makes its way to a frame of the timeline. */
  private isInStep = false;
  /** Whether it has come from its start with no player, as the timeline's frames do. */
  private isUntouched = false;
  private canRun = false;
  private jumps = 0;
  private isFrameDue = false;
  private isClosed = false;

  constructor(
    private readonly host: ServiceHost<string>,
    canvas: OffscreenCanvas,
  ) {
    const graphics = (this.graphics = openGraphicsToDraw(canvas));
    canvas.addEventListener('webglcontextlost', () => this.isClosed || host.send(CONTEXT_LOST));
    this.renderer = rendererFor(canvas, graphics);
    this.runner = new Runner(graphics, host.runner.choice, 0);
    this.director = new Director(this.renderer, !graphics, () => {});
  }

  get runnerInStep(): Runner | undefined {
    return this.isInStep ? this.runner : undefined;
  }

  /** It runs from the next restart on. Returns why it cannot, if it cannot. */
  async open(document: GraphDocument): Promise<string | undefined> {
    const { runner } = this;
    const verdict = await inSlices(runner.take(document, 'fresh'), () => !this.isClosed);
    if (!verdict) return undefined;
    if (!verdict.accepted) return describeProblem(verdict.problems[0]!);
    const crush = runner.guarded(() => new CrushGuard().check(runner.simulation!, runner.mostPairs));
    this.canRun = !crush;
    return crush && describeProblem(crush);
  }

  /** Goes to where the open graph has jumped: its start, or a frame of the timeline, which takes a while. */
  join(live: Simulation): void {
    const { simulation } = this.runner;
    if (!simulation || !this.canRun) return;
    const { seed } = live.settings;
    const jump = ++this.jumps;
    const isOnItsWay = this.isUntouched && simulation.time <= live.time && simulation.settings.seed === seed;
    if (!isOnItsWay)
      this.runner.guarded(() => {
        if (simulation.settings.seed !== seed) simulation.update({ ...simulation.document, seed });
        simulation.restart();
      });
    this.director.stage(simulation);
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
    const { runner, host } = this;
    const simulation = this.runnerInStep?.simulation;
    while (simulation && simulation.time + simulation.settings.timeStep / 2 < live.time + live.settings.timeStep) {
      Object.assign(simulation.controls.values, live.controls.values);
      host.notify((service) => service.beforeBaselineStep?.(simulation));
      runner.guarded(() => simulation.step());
      this.haveAgentsMoved = true;
      this.isUntouched = false;
      host.notify((service) => service.baselineStepped?.(simulation));
    }
  }

  /** Shows what the open graph's last frame showed. */
  draw(): void {
    const { renderer, runner, host } = this;
    const simulation = this.runnerInStep?.simulation;
    const { frame } = host.director;
    if (!simulation || !frame || this.isClosed || this.graphics?.gl.isContextLost()) return;
    if (runner.choice !== host.runner.choice) runner.choose(host.runner.choice);
    if (renderer.isBusy()) return this.drawSoon();
    const flocks = (): void => renderer.setFlocks([...runner.flocks(), ...host.director.extras()], simulation.time);
    if (this.haveAgentsMoved) runner.guarded(flocks);
    this.haveAgentsMoved = false;
    const view = { ...frame.view, camera: frame.lens.camera, follow: undefined };
    this.director.draw(view, simulation, frame.lag, frame.isPlaying);
    if (renderer.isDraft && !frame.isPlaying) this.drawSoon();
  }

  close(): void {
    this.isClosed = true;
    this.runner.simulation?.dispose();
    this.graphics?.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  private *catchingUp(frozen: Simulation, live: Simulation): Work<void> {
    while (frozen.time + frozen.settings.timeStep / 2 < live.time) {
      frozen.setPlayer(undefined);
      this.runner.guarded(() => frozen.step());
      yield;
    }
    this.isInStep = this.haveAgentsMoved = true;
  }

  private drawSoon(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame(() => {
      this.isFrameDue = false;
      this.draw();
    });
  }
}
