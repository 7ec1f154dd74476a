import { FLOORS } from '../../../nodes/shared/floors/overlays';
import { PLANNERS, ZONES, type Planner } from '../../../nodes/shared/routes/overlays';
import { describeStranded } from '../../../nodes/shared/routes/stranded';
import type { AgentTable } from '../../ir/agent-table';
import type { Scene, Simulation } from '../../simulation/simulation';
import { NO_GUIDES, type Stroke } from '../../viewport/guides';
import type { Theme } from '../../viewport/types';
import type { PickedAgent } from '../../worker/protocol';
import { GuideStrokes, type Shown } from './strokes';
import { floorStrokes } from './levels';
import { readRouteProgress } from './progress';
import type { Service, ServiceHost } from '../../worker/service';
import { TableReader } from '../../worker/table-reader';

interface OverlayChoice extends Shown {
  readonly theme: Theme;
  readonly picked: PickedAgent | undefined;
}

/** It is sent whenever it changes. */
export interface RoutesReport {
  /** What the running graph plans over, if anything. */
  readonly map: 'Roadmap' | 'Grid' | 'Floor' | undefined;
  readonly hasRoutes: boolean;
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
  private readonly reader: TableReader;
  private hasPlanners = false;
  private reported = '';
  private still: { readonly madeFrom: readonly unknown[]; readonly strokes: readonly Stroke[] } | undefined;

  constructor(private readonly host: ServiceHost<RoutesReport>) {
    this.reader = new TableReader(host, (tables, simulation) => this.draw(simulation, tables));
  }

  show(choice: OverlayChoice): void {
    this.choice = choice;
    this.reader.isStale = true;
    this.reported = '';
    this.host.changed();
  }

  updated(): void {
    this.reader.isStale = true;
  }

  beforeDraw(haveAgentsMoved: boolean): void {
    const { simulation } = this.host;
    this.reader.isStale ||= haveAgentsMoved && this.hasPlanners;
    if (!simulation || !this.choice || !this.reader.isStale) return;
    if (simulation.species.some(({ plan }) => plan.liveJobs.length > 0)) return this.reader.readIfStale();
    this.reader.isStale = false;
    this.draw(simulation, []);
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

    const flatMap = planners.some((planner) => 'roadmap' in planner) ? 'Roadmap' : planners[0] && 'Grid';
    const map = FLOORS.in(scene.scenery).length > 0 ? 'Floor' : flatMap;
    const report: RoutesReport = { map, hasRoutes: this.hasPlanners, warning: describeStranded(stranded) };
    if (JSON.stringify(report) !== this.reported) this.host.send(report);
    this.reported = JSON.stringify(report);
  }

  private stillStrokes(scene: Scene, planners: readonly Planner[], { map, theme }: OverlayChoice): readonly Stroke[] {
    const zones = ZONES.in(scene.scenery);
    const mapped = map ? planners : [];
    const floors = map ? FLOORS.in(scene.scenery) : [];
    if (zones.length + mapped.length + floors.length === 0) return NO_GUIDES.still;
    const maps = [
      ...floors,
      ...mapped.flatMap((planner) => ('floor' in planner ? [] : 'grid' in planner ? planner.grid : planner.roadmap)),
    ];
    const madeFrom = [theme, scene.ground, JSON.stringify(zones), maps.length, ...maps];
    if (!this.still || madeFrom.some((part, at) => part !== this.still!.madeFrom[at])) {
      const guides = new GuideStrokes(scene, theme);
      for (const planner of mapped) guides.map(planner);
      for (const zone of zones) guides.zone(zone);
      this.still = { madeFrom, strokes: guides.strokes.concat(...floors.map(floorStrokes)) };
    }
    return this.still.strokes;
  }
}
