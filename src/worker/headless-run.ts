import { proxy, type ProxyMarked } from 'comlink';
import { gpuBackend } from '../backends/gpu/gpu';
import { posesOf } from '../bake/playhead';
import { describeProblem, type Problem } from '../document/problems';
import type { GraphDocument, Triple } from '../document/types';
import type { Cells } from '../ir/cells';
import type { Agents, StartAgents } from '../simulation/agents';
import { allHistograms, type Histogram } from '../simulation/measures/histograms';
import { allPlots } from '../simulation/measures/plots';
import { PairBudget } from '../simulation/pair-budget';
import type { Poses } from '../simulation/poses';
import { Simulation } from '../simulation/simulation';
import { Fences } from '../viewport/gl/fences';
import { openGraphics, type Graphics } from './graphics';

const STEPS_PER_FENCE = 8;

/** Its runs share a context, which remembers the shaders that it has compiled. */
export class HeadlessGpu {
  private graphics: Graphics | undefined;

  open(document: GraphDocument, start?: ReadonlyMap<string, StartAgents>, player?: Triple): HeadlessRun & ProxyMarked {
    if (!this.graphics || this.graphics.gl.isContextLost()) this.graphics = openGraphics(new OffscreenCanvas(1, 1));
    if (!this.graphics) throw new Error('this browser has no WebGL2');
    return proxy(new HeadlessRun(this.graphics, document, start, player));
  }
}

/** A simulation on the GPU that draws nothing, and fails rather than falls back. */
export class HeadlessRun {
  readonly renderer: string;
  private readonly simulation: Simulation;
  private readonly gl: WebGL2RenderingContext;
  private readonly fences: Fences;
  private readonly pairBudget = new PairBudget();

  constructor(graphics: Graphics, document: GraphDocument, start?: ReadonlyMap<string, StartAgents>, player?: Triple) {
    this.renderer = graphics.renderer;
    this.gl = graphics.gl;
    this.fences = new Fences(graphics.gl);
    this.simulation = new Simulation(document, { backend: gpuBackend(graphics.gl, graphics.isSoftware), start });
    this.simulation.setPlayer(player);
  }

  /** Keeps the GPU's queue short, since a driver resets a context that stays busy for too long. */
  async step(count: number): Promise<void> {
    const overBudget = this.pairBudget.check(this.simulation);
    if (overBudget) throw new Error(describeProblem(overBudget));
    for (let left = count; left > 0; left -= STEPS_PER_FENCE) {
      this.simulation.step(Math.min(left, STEPS_PER_FENCE));
      this.fences.mark();
      while (this.fences.pending() > 1) await new Promise((resolve) => setTimeout(resolve, 1));
      if (this.gl.isContextLost()) throw new Error('the graphics context was lost');
    }
  }

  agents(index: number): Agents {
    return this.simulation.agents(index);
  }

  values(index: number): Float32Array[] {
    return this.simulation.values(index);
  }

  poses(): Poses[] {
    return posesOf(this.simulation);
  }

  rows(): Float32Array[] {
    return this.simulation.species.map((_, index) => this.simulation.table(index).floats);
  }

  allCells(): Cells[] {
    return this.simulation.allCells();
  }

  events(): ReturnType<Simulation['events']> {
    return this.simulation.events();
  }

  histograms(): Histogram[][] {
    return allHistograms(this.simulation);
  }

  plots(): ReturnType<typeof allPlots> {
    return allPlots(this.simulation);
  }

  warningsOfRun(): Problem[] {
    return this.simulation.warningsOfRun();
  }

  findNonFinite(): Problem | undefined {
    return this.simulation.findNonFinite();
  }

  dispose(): void {
    this.simulation.dispose();
  }
}
