import { FIELD_LANE, type Field } from '../ir/scene';
import { vec3, type Bool, type Float, type Int, type Vec3 } from '../ir/value';
import type { Pair } from '../document/types';
import type { Deferred, Job } from './resources';
import type { Obstacle } from './signals';
import { world } from './world';

/** A part of the map: the inside of a closed outline, by the even-odd rule. */
export interface Region {
  readonly outline: Deferred<readonly Pair[]>;
}

export type Mix = 'blend' | 'add' | 'replace';

/** What a feature does to the ground. All of its values are per terrain sample. */
export interface Layer {
  /** Its node's, which fixes the order of sums whatever the order of wires. */
  readonly key: string;
  /** From 0 outside to 1 at full strength. */
  readonly weight: Float;
  /** Left out by a feature that only covers the ground. */
  readonly shape?: { readonly mix: Mix; readonly height: Float };
  readonly water?: { readonly level: Float; readonly covers: Bool };
  readonly forest?: Float;
  readonly road?: Float;
  /** From 0 to 1: how much of any forest it fells. */
  readonly clearing?: Float;
  /** A bridge. It raises the ground after all else is mixed, and so stands clear of any water. */
  readonly deck?: { readonly height: Float; readonly covers: Bool };
  /** Places what stands on the finished ground. */
  readonly furnish?: (field: Job<Field>) => Obstacle;
}

/** The order in which features look at the land. It has no bearing on how they mix. */
export const STAGE = { relief: 0, basins: 1, waterways: 2, roads: 3, settlements: 4, cover: 5 } as const;

/** A feature that has to see the land before it can take its shape. */
export interface FittedFeature {
  readonly stage: number;
  /**
   * Called once by the Terrain. `beneath` is a coarse bake of the plain layers and of the features of earlier stages,
   * and is the same whatever the Terrain's resolution.
   */
  readonly fit: (beneath: Job<Field>) => Layer;
}

export type Feature = Layer | FittedFeature;

export interface Ground {
  readonly field: Job<Field>;
  /** Trees and the like. */
  readonly furniture: readonly Obstacle[];
}

export interface GroundSample {
  readonly height: Float;
  /** The top of the water where there is some, and otherwise the height. */
  readonly surface: Float;
  readonly normal: Vec3;
  readonly water: Float;
  readonly forest: Float;
  readonly road: Float;
}

/** In degrees from the level. */
export function slopeOf(normal: Vec3): Float {
  const tilt = normal.flat().length().atan2(normal.y);
  return tilt.mul(180 / Math.PI);
}

/** Reads the baked ground below a point. */
export function sampleGround(field: Job<Field>, point: Vec3): GroundSample {
  const side = field.rowCount.toFloat().sqrt().add(0.5).floor();
  const last = side.sub(1);
  const perMetre = vec3(last).div(world.size);
  const at = point.mul(perMetre).add(last.mul(0.5)).clamp(0, last);
  const cell = at.floor().min(last.sub(1));
  const within = at.sub(cell);
  const first: Int = cell.z.toInt().mul(side.toInt()).add(cell.x.toInt());
  const rows = [first, first.add(1), first.add(side.toInt()), first.add(side.toInt()).add(1)].map((index) =>
    field.row(index),
  );
  const corners = (lane: number): [Float, Float, Float, Float] =>
    rows.map((row) => [row.x, row.y, row.z, row.w][lane]!) as [Float, Float, Float, Float];
  const blend = (lane: number): Float => {
    const [a, b, c, d] = corners(lane);
    return a.mix(b, within.x).mix(c.mix(d, within.x), within.z);
  };
  const [a, b, c, d] = corners(FIELD_LANE.height);
  const slopeX = b.sub(a).mix(d.sub(c), within.z).mul(perMetre.x);
  const slopeZ = c.sub(a).mix(d.sub(b), within.x).mul(perMetre.z);
  const height = blend(FIELD_LANE.height);
  const water = blend(FIELD_LANE.water);
  return {
    height,
    water,
    surface: height.add(water),
    normal: vec3(slopeX.neg(), 1, slopeZ.neg()).unit(),
    forest: blend(FIELD_LANE.forest),
    road: blend(FIELD_LANE.road),
  };
}
