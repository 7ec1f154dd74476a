import { describeStranded } from '../../../nodes/shared/routes/stranded';
import type { ZoneRule } from '../../sdk/routes';
import type { Scene, Simulation } from '../../simulation/simulation';
import { NO_GUIDES, type Stroke } from '../../viewport/guides';
import type { Theme } from '../../viewport/types';
import type { PickedAgent } from '../../worker/protocol';
import { Sketch, type Shown } from './strokes';
import { plannersIn, survey, type Planner } from './progress';
import type { Service, ServiceHost } from '../../worker/service';
import { copyRows, isOnGpu } from '../../worker/rows';

export interface OverlayChoice extends Shown {
  readonly theme: Theme;
  readonly picked: PickedAgent | undefined;
}

/** It is sent whenever it changes. */
export interface RoutesReport {
  /** What the running graph plans over, if anything. */
  readonly map: 'Roadmap' | 'Grid' | undefined;
  readonly warning: string | undefined;
}

declare module '../../worker/service' {
  interface Services {
    routes: typeof RoutesService;
  }
}

/** Draws what the planners know into the scene, once the page has said what to show. */
export default class RoutesService implements Service {
  private choice: OverlayChoice | undefined;
  private isStale = true;
  private hasPlanners = false;
  private isReading = false;
  private reported = '';
  private still: { readonly madeFrom: readonly unknown[]; readonly strokes: readonly Stroke[] } | undefined;

  constructor(private readonly host: ServiceHost<RoutesReport>) {}

  show(choice: OverlayChoice): void {
    this.choice = choice;
    this.isStale = true;
    this.reported = '';
    this.host.changed();
  }

  updated(): void {
    this.isStale = true;
  }

  beforeDraw(haveAgentsMoved: boolean): void {
    const { simulation } = this.host;
    this.isStale ||= haveAgentsMoved && this.hasPlanners;
    if (!simulation || !this.choice || !this.isStale || this.isReading) return;
    this.isStale = false;
    const leads = simulation.species.some(({ plan }) => plan.liveJobs.length > 0);
    if (leads && isOnGpu(simulation)) this.drawLater(simulation);
    else this.draw(simulation, leads ? simulation.species.map((_, index) => simulation.executor.read(index)) : []);
  }

  /** No frame waits for the GPU, so there the overlay is a frame or two behind. */
  private drawLater(simulation: Simulation): void {
    const { plan } = simulation;
    this.isReading = true;
    void copyRows(simulation)
      .catch(() => undefined)
      .then((rows) => {
        this.isReading = false;
        if (rows && simulation === this.host.simulation && plan === simulation.plan) this.draw(simulation, rows);
        this.host.redraw();
      });
  }

  private draw(simulation: Simulation, rows: readonly Float32Array[]): void {
    const choice = this.choice!;
    const scene = simulation.scene();
    const planners = plannersIn(scene);
    this.hasPlanners = planners.length > 0;
    const { travellers, stranded } = survey(planners, simulation.species, rows, choice.picked);
    const sketch = new Sketch(scene, choice.theme);
    sketch.travellers(travellers, choice);
    this.host.renderer.setGuides({ still: this.stillStrokes(scene, planners, choice), moving: sketch.strokes });

    const map = planners.some((planner) => 'roadmap' in planner) ? 'Roadmap' : planners[0] && 'Grid';
    const report: RoutesReport = { map, warning: describeStranded(stranded) };
    if (JSON.stringify(report) !== this.reported) this.host.send(report);
    this.reported = JSON.stringify(report);
  }

  private stillStrokes(scene: Scene, planners: readonly Planner[], { map, theme }: OverlayChoice): readonly Stroke[] {
    const zones = scene.scenery.flatMap((item) =>
      item.kind === 'overlay' && item.name === 'zone' ? [item.data as ZoneRule] : [],
    );
    const mapped = map ? planners : [];
    if (zones.length + mapped.length === 0) return NO_GUIDES.still;
    const maps = mapped.map((planner) => ('grid' in planner ? planner.grid : planner.roadmap));
    const madeFrom = [theme, scene.ground, JSON.stringify(zones), maps.length, ...maps];
    if (!this.still || madeFrom.some((part, at) => part !== this.still!.madeFrom[at])) {
      const sketch = new Sketch(scene, theme);
      for (const planner of mapped) sketch.map(planner);
      for (const zone of zones) sketch.zone(zone);
      this.still = { madeFrom, strokes: sketch.strokes };
    }
    return this.still.strokes;
  }
}
