import { FIELD_LANE, type Field, type Street } from '../ir/scene';
import { vec3, type Bool, type Float, type Int, type Vec3 } from '../ir/value';
import type { Pair } from '../document/types';
import type { Deferred, Job, JobResult, Rows } from './resources';
import type { Obstacle } from './signals';
import { self, world } from './world';

/** A part of the map: the inside of a closed outline, by the even-odd rule. */
export interface Region {
  readonly outline: Deferred<readonly Pair[]>;
}

export type Mix = 'blend' | 'add' | 'replace';

/** A lake or a river on the map, at the levels that it would have by itself. `geometry/water-levels` says more. */
export type WaterBody = JobResult &
  (
    | { readonly outline: readonly Pair[]; readonly level: number }
    | {
        readonly points: readonly Pair[];
        readonly halfWidth: number;
        readonly levels: readonly number[];
        readonly brims: readonly number[];
        readonly isReversed: boolean;
      }
  );

/** Every lake and river of a terrain, with the levels that they have once they have met. */
export interface JoinedWaters extends JobResult {
  readonly bodies: readonly { readonly key: string; readonly water: WaterBody; readonly levels: readonly number[] }[];
  /** Far below everything where there is no sea. */
  readonly seaLevel: number;
  /** The width of the strip round each water that is never below it. */
  readonly rim: number;
}

/** Those of the streets that are bridges carry walkers, and let swimmers under. */
export interface Bridges extends JobResult {
  readonly streets: readonly Street[];
}

export interface WaterCover {
  readonly level: Float;
  readonly covers: Bool;
  /** Left out by a sea, which spreads as far as the land lets it. */
  readonly shore?: {
    /** Negative inside, and exact for a few cells of the ground outside. */
    readonly distance: Float;
    /** From 0 where it gives way to a deeper bed, to 1 where it keeps its own. */
    readonly core: Float;
    /** Its key among the `JoinedWaters`. */
    readonly key: string;
    readonly body: Deferred<WaterBody>;
  };
}

/** What a feature does to the ground. All of its values are per terrain sample. */
export interface Layer {
  /** Its node's, which fixes the order of sums whatever the order of wires. */
  readonly key: string;
  /** From 0 outside to 1 at full strength. */
  readonly weight: Float;
  /** Left out by a feature that only covers the ground. */
  readonly shape?: { readonly mix: Mix; readonly height: Float };
  readonly water?: WaterCover;
  readonly forest?: Float;
  readonly road?: Float;
  /** From 0 to 1: how much of any forest it fells. */
  readonly clearing?: Float;
  /** The same layer once the waters have met. It is called only for a terrain that has water. */
  readonly settle?: (waters: Job<JoinedWaters>) => Layer;
  /** Its bridges over the finished land. It is called only for a terrain that has water. */
  readonly bridges?: (land: Job<Field>) => Job<Bridges>;
  /** A job that warns where the finished land is not as the feature promises. */
  readonly check?: (land: Job<Field>) => Job;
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

/** Up to four running values, as they are at the start and then after each of many features. It uses only earlier folds. */
export type Fold = readonly (readonly Float[])[];

/** A bake with no longer fold than this is one kernel, which runs a little faster. */
export const FEW_TURNS = 32;

export interface Ground {
  /** What walkers stand on and fliers stay above. The deck of a bridge is dry ground in it. */
  readonly field: Job<Field>;
  /** The same without the bridges. */
  readonly land: Job<Field>;
  /** The table of `land` where there are bridges, and otherwise empty. Left out where there can be none. */
  readonly underBridges?: Job;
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

/** The ground as the agent meets it: a swimmer passes under bridges. */
export function ownGround({ field, underBridges }: Ground): Rows {
  return underBridges ? underBridges.where(self.isSwimmer.and(underBridges.rowCount.gt(0)), field) : field;
}

/** Reads the baked ground below a point. */
export function sampleGround(field: Rows, point: Vec3): GroundSample {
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
