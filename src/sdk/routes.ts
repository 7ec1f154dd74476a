import type { Float, Vec3 } from '../ir/value';
import type { Region } from './terrain';

export interface Goal {
  readonly position: Vec3;
}

export interface Zone {
  readonly region: Region;
  readonly cost: Float;
}
