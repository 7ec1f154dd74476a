import { Overlay } from '../../../src/sdk/host';
import type { ZoneRule } from '../../../src/sdk/routes';
import type { Floor } from '../floors/level';
import type { LevelRoutes } from '../floors/plan-routes';
import type { FlowFields } from './flow-fields';
import type { BuiltRoadmap, RoutePlans } from './roadmap-jobs';
import type { BuiltGrid } from './walking-grid';

/** What a planner node shows of itself. `key` is that of its live job. */
export type Planner =
  | { readonly key: string; readonly roadmap: BuiltRoadmap; readonly routes: RoutePlans }
  | { readonly key: string; readonly grid: BuiltGrid; readonly fields: FlowFields }
  | { readonly key: string; readonly floor: Floor; readonly routes: LevelRoutes };

export const PLANNERS = new Overlay<Planner>('planner');
export const ZONES = new Overlay<ZoneRule>('zone');
