import { PLANNERS, ZONES, type Planner } from '../../../nodes/shared/routes/overlays';
import { describeStranded } from '../../../nodes/shared/routes/stranded';
import type { AgentTable } from '../../ir/agent-table';
import type { Scene, Simulation } from '../../simulation/simulation';
import { NO_GUIDES, type Stroke } from '../../viewport/guides';
import type { Theme } from '../../viewport/types';
import type { PickedAgent } from '../../worker/protocol';
import { GuideStrokes, type Shown } from './strokes';
import { readRouteProgress } from './progress';
import type { Service, ServiceHost } from '../../worker/service';

interface OverlayChoice extends Shown {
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
    if (!leads) return this.draw(simulation, []);
    const { plan } = simulation;
    this.isReading = true;
    // No frame waits for a read-back, so the overlay may be a frame or two behind.
    simulation
      .readLater((tables) => {
        this.isReading = false;
        if (simulation === this.host.simulation && plan === simulation.plan) this.draw(simulation, tables);
        this.host.redraw();
      })
      .catch(this.host.fail);
  }

  private draw(simulation: Simulation, tables: readonly AgentTable[]): void {
    const choice = this.choice!;
    const scene = simulation.scene();
    const planners = PLANNERS.in(scene.scenery);
    this.hasPlanners = planners.length > 0;
    const { travellers, stranded } = readRouteProgress(planners, simulation.species, tables, choice.picked);
    const guides = new GuideStrokes(scene, choice.theme);
    guides.travellers(travellers, choice);
    this.host.renderer.setGuides({ still: this.stillStrokes(scene, planners, choice), moving: guides.strokes });

    const map = planners.some((planner) => 'roadmap' in planner) ? 'Roadmap' : planners[0] && 'Grid';
    const report: RoutesReport = { map, warning: describeStranded(stranded) };
    if (JSON.stringify(report) !== this.reported) this.host.send(report);
    this.reported = JSON.stringify(report);
  }

  private stillStrokes(scene: Scene, planners: readonly Planner[], { map, theme }: OverlayChoice): readonly Stroke[] {
    const zones = ZONES.in(scene.scenery);
    const mapped = map ? planners : [];
    if (zones.length + mapped.length === 0) return NO_GUIDES.still;
    const maps = mapped.map((planner) => ('grid' in planner ? planner.grid : planner.roadmap));
    const madeFrom = [theme, scene.ground, JSON.stringify(zones), maps.length, ...maps];
    if (!this.still || madeFrom.some((part, at) => part !== this.still!.madeFrom[at])) {
      const guides = new GuideStrokes(scene, theme);
      for (const planner of mapped) guides.map(planner);
      for (const zone of zones) guides.zone(zone);
      this.still = { madeFrom, strokes: guides.strokes };
    }
    return this.still.strokes;
  }
}
