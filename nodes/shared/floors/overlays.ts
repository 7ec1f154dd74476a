import { Overlay } from '../../../src/sdk/host';
import type { Floor } from './level';
import type { LevelRoutes } from './plan-routes';

export const FLOORS = new Overlay<{ readonly key: string; readonly floor: Floor }>('floor');
export const LEVEL_ROUTES = new Overlay<{ readonly key: string; readonly floor: Floor; readonly routes: LevelRoutes }>(
  'level routes',
);
