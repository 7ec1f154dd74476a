import { describeProblem } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { Simulation } from '../../simulation/simulation';
import { FlatRenderer } from '../../viewport/flat/renderer';
import { GlRenderer } from '../../viewport/gl/renderer';
import type { Renderer } from '../../viewport/types';
import { Director } from '../director';
import { openGraphicsToDraw, type Graphics } from '../graphics';
import { Runner } from '../runner';
import type { ServiceHost } from '../service';
import { inSlices } from '../slices';
import { History } from './history';

/** A frozen graph that runs beside the open one on a canvas of its own, with the same seed, clock, player and camera. */
export class Twin {
  readonly history = new History();
  private readonly graphics: Graphics | undefined;
  private readonly renderer: Renderer;
  private readonly runner: Runner;
  private readonly director: Director;
  /** False until the two have started together. */
  private isInStep = false;
  private haveAgentsMoved = true;
  private isFrameDue = false;
  private isClosed = false;

  constructor(
    private readonly host: ServiceHost,
    canvas: OffscreenCanvas,
    onLost: () => void,
  ) {
    const graphics = (this.graphics = openGraphicsToDraw(canvas));
    canvas.addEventListener('webglcontextlost', () => this.isClosed || onLost());
    this.renderer = graphics
      ? new GlRenderer(graphics.gl, graphics.renderer, graphics.isSoftware)
      : new FlatRenderer(canvas);
    this.runner = new Runner(graphics, host.runner.choice, 0);
    this.director = new Director(this.renderer, !graphics, () => {});
  }

  get simulation(): Simulation | undefined {
    return this.isInStep ? this.runner.simulation : undefined;
  }

  /** It runs from the next restart on. Returns why it cannot, if it cannot. */
  async open(document: GraphDocument): Promise<string | undefined> {
    this.isInStep = false;
    const verdict = await inSlices(this.runner.take(document, 'fresh'), () => !this.isClosed);
    return verdict?.accepted === false ? describeProblem(verdict.problems[0]!) : undefined;
  }

  restart(seed: number): void {
    const { simulation } = this.runner;
    if (!simulation) return;
    this.runner.guarded(() => {
      if (simulation.settings.seed !== seed) simulation.update({ ...simulation.document, seed });
      simulation.restart();
    });
    this.history.clear();
    this.director.stage(simulation);
    this.isInStep = this.haveAgentsMoved = true;
  }

  /** Goes as far as the open graph's next step will. The two may differ in their time steps. */
  keepUpWith(live: Simulation, stepped: (frozen: Simulation) => void): void {
    const { simulation, runner } = this;
    while (simulation && simulation.time + simulation.settings.timeStep / 2 < live.time + live.settings.timeStep) {
      Object.assign(simulation.controls.values, live.controls.values);
      this.history.record(simulation);
      runner.guarded(() => simulation.step());
      this.haveAgentsMoved = true;
      stepped(simulation);
    }
  }

  seek(time: number): void {
    const { simulation } = this;
    if (simulation) this.runner.guarded(() => this.history.seek(simulation, time / simulation.settings.timeStep));
    this.haveAgentsMoved = true;
  }

  /** Shows what the open graph's last frame showed. */
  draw(): void {
    const { simulation, renderer, runner, host } = this;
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

  private drawSoon(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame(() => {
      this.isFrameDue = false;
      this.draw();
    });
  }
}
