import { mat4, vec3 } from 'gl-matrix';
import type { Pair, Triple, World } from '../document/types';
import { boundsOf } from '../geometry/polygon';
import { directionBetween, distanceBetween, movedAlong, yawed } from '../geometry/vectors';
import type { OpeningCamera } from '../ir/scene';
import type { Ray } from './rays';

export interface Camera {
  readonly target: Triple;
  /** The metres from the top of the picture to its bottom, at the target. */
  readonly span: number;
  /** In radians. At a yaw of 0 the camera looks along −z, and a positive pitch looks down. */
  readonly yaw: number;
  readonly pitch: number;
  /** Straight down and without perspective, as a map. */
  readonly isTop: boolean;
}

const FIELD_OF_VIEW = (46 * Math.PI) / 180;
export const DISTANCE_PER_SPAN = 0.5 / Math.tan(FIELD_OF_VIEW / 2);
/** How far the land and the floor are drawn, in widths of the world. */
export const HORIZON = 5;

export function extentOf({ size }: World): number {
  return Math.max(size[0], size[2], 1e-3);
}

/** The unit vector from a camera's target to its eye. */
export function towardsEye(yaw: number, pitch: number): Triple {
  return [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
}

/** The camera that shows a whole world in a picture of this shape. */
export function frameWorld(world: World, hasGround: boolean, aspect: number, isTop: boolean): Camera {
  const [width, tall, depth] = world.size;
  if (isTop) return { target: [0, 0, 0], span: 1.08 * Math.max(depth, width / aspect), yaw: 0, pitch: 0, isTop };
  const extent = extentOf(world);
  // Land goes on past the world's edges, so the camera can stand closer and lower than it does to a bare box.
  if (hasGround && world.dimensions === 3) {
    const span = Math.max(tall * 1.2, extent * Math.max(0.66, 0.7 / aspect));
    const pitch = 0.1 + 0.3 * Math.max(0, 1 - (tall / extent) * 2.5);
    return { target: [0, tall * 0.33, 0], span, yaw: 0.3, pitch, isTop };
  }
  const top = world.dimensions === 2 ? 0 : tall;
  const corners = [-0.5, 0.5].flatMap((x) =>
    [-0.5, 0.5].flatMap((z) => [0, top].map((y): Triple => [x * width, y, z * depth])),
  );
  const span = ((extent + top) * 2) / Math.min(aspect, 1);
  const far: Camera = { target: [0, top / 2, 0], span, yaw: 0.3, pitch: top > 0 ? 0.34 : 0.7, isTop };
  return closeIn(far, corners, aspect, world);
}

/** The camera that a graph asks for, if it looks anywhere. In a narrow picture it stands back, to lose less at the sides. */
export function openingCamera({ position, target }: OpeningCamera, aspect: number): Camera | undefined {
  const distance = distanceBetween(target, position);
  if (!(distance > 0)) return undefined;
  const [x, y, z] = directionBetween(target, position);
  const back = Math.max(1, 1 / aspect);
  const span = (distance * back) / DISTANCE_PER_SPAN;
  // One that looks up keeps its height as it does, or it would sink into the ground.
  return { target, span, yaw: Math.atan2(x, z), pitch: Math.asin(y < 0 ? y / back : Math.min(y, 1)), isTop: false };
}

/** Moves a distant camera in until some points fill its picture. Perspective skews them, so it goes by small steps. */
function closeIn(distant: Camera, points: readonly Triple[], aspect: number, world: World): Camera {
  let camera = distant;
  for (let step = 0; step < 24; step++) {
    const lens = new Lens(camera, aspect, 1, world);
    const { low, high } = boundsOf(points.map((point) => lens.project(point) ?? [0, 0]));
    const [left, top] = low;
    const [right, bottom] = high;
    const across = movedAlong(camera.target, lens.right, ((left + right - aspect) * camera.span) / 4);
    const target = movedAlong(across, lens.up, ((1 - top - bottom) * camera.span) / 4);
    const fill = Math.max((right - left) / aspect, bottom - top);
    camera = { ...camera, target, span: camera.span * (fill / 0.95) ** 0.35 };
  }
  return camera;
}

/** A camera and the size of its picture: maps the world to CSS pixels and back. */
export class Lens {
  readonly viewProjection = new Float64Array(16);
  readonly inverse = new Float64Array(16);
  readonly eye: Triple;
  readonly right: Triple;
  readonly up: Triple;
  /** Pixels a metre, once divided by a point's clip w. */
  readonly scale: number;

  constructor(
    readonly camera: Camera,
    readonly width: number,
    readonly height: number,
    world: World,
  ) {
    const { target, span, yaw, isTop } = camera;
    const pitch = isTop ? Math.PI / 2 : camera.pitch;
    const reach = Math.max(extentOf(world), world.size[1]);
    const distance = isTop ? reach * 4 : span * DISTANCE_PER_SPAN;
    const aspect = width / height;
    this.eye = movedAlong(target, towardsEye(yaw, pitch), distance);
    this.right = yawed([1, 0, 0], yaw);
    this.up = yawed([0, Math.cos(pitch), -Math.sin(pitch)], yaw);
    this.scale = (height / span) * (isTop ? 1 : distance);

    const projection = new Float64Array(16);
    const far = distance + vec3.length(target) + reach * HORIZON * 2;
    if (isTop) mat4.ortho(projection, (-span * aspect) / 2, (span * aspect) / 2, -span / 2, span / 2, 0, distance * 2);
    else mat4.perspective(projection, FIELD_OF_VIEW, aspect, distance / 30, far);
    mat4.multiply(this.viewProjection, projection, mat4.lookAt(new Float64Array(16), this.eye, target, this.up));
    mat4.invert(this.inverse, this.viewProjection);
  }

  /** The clip w of a point, which is below 0 behind the camera. */
  depthOf(x: number, y: number, z: number): number {
    const matrix = this.viewProjection;
    return matrix[3]! * x + matrix[7]! * y + matrix[11]! * z + matrix[15]!;
  }

  /** Whether any of a ball may be in the picture. */
  sees(x: number, y: number, z: number, radius: number): boolean {
    const matrix = this.viewProjection;
    const depth = this.depthOf(x, y, z);
    const margin = radius * this.scale * 2;
    const across = matrix[0]! * x + matrix[4]! * y + matrix[8]! * z + matrix[12]!;
    const above = matrix[1]! * x + matrix[5]! * y + matrix[9]! * z + matrix[13]!;
    return Math.abs(across) < depth + margin / this.width && Math.abs(above) < depth + margin / this.height;
  }

  /** `undefined` behind the camera. */
  project(point: Triple): Pair | undefined {
    if (this.depthOf(...point) <= 1e-6) return undefined;
    const [x, y] = vec3.transformMat4([0, 0, 0], point, this.viewProjection) as number[];
    return [((x! + 1) / 2) * this.width, ((1 - y!) / 2) * this.height];
  }

  ray([x, y]: Pair): Ray {
    const at = (depth: number): [number, number, number] => {
      const point: [number, number, number] = [(x / this.width) * 2 - 1, 1 - (y / this.height) * 2, depth];
      vec3.transformMat4(point, point, this.inverse);
      return point;
    };
    const origin = at(-1);
    return { origin, direction: directionBetween(origin, at(0.9)) };
  }
}
