import { blend, distanceBetween, dot, movedAlong, plus, scaled, type Point3 } from '../vectors';
import type { Bodies } from './bodies';
import { weightedChoice, type Sampler } from './even-points';

export interface SurfaceChoice {
  /** The least upward part of a face's normal. At −1 all faces count. */
  readonly leastUp: number;
  readonly lowest: number;
  readonly highest: number;
  readonly cover: 'open' | 'sheltered' | 'buried';
  readonly groundAt: (x: number, z: number) => number;
}

const UP: Point3 = [0, 1, 0];
const D = Math.SQRT1_2;
const HORIZON = [
  [1, 0],
  [D, D],
  [0, 1],
  [-D, D],
  [-1, 0],
  [-D, -D],
  [0, -1],
  [D, -D],
].map(([x, z]): Point3 => [x!, 0, z!]);
/** A face that is steeper than 80° is a wall, which is open if it sees the horizon. */
const WALL = 0.17;

export function surfaceSampler(bodies: Bodies, choice: SurfaceChoice): Sampler {
  const { leastUp, lowest, highest, cover, groundAt } = choice;
  const { low, high } = bodies.tree;
  // Rays start this far off a face, which is well above the rounding of its corners.
  const skin = bodies.size * 1e-5 + Math.max(...[...low, ...high].map(Math.abs)) * 1e-6;
  const areas = new Float64Array(bodies.count).map((_, triangle) => {
    const normal = bodies.areaVector(triangle);
    const area = Math.sqrt(dot(normal, normal));
    const heights = [0, 1, 2].map((corner) => bodies.corner(triangle, corner)[1]);
    const isInBand = Math.max(...heights) >= lowest - skin && Math.min(...heights) <= highest + skin;
    return isInBand && Math.abs(normal[1]) >= leastUp * area ? area : 0;
  });
  const chooseTriangle = weightedChoice(areas);

  /** Inside a part that a line from above has entered, and further down leaves. A sheet above it is never left. */
  const isBuried = ([x, y, z]: Point3): boolean => {
    const crossings = bodies.crossings(x, z);
    const depth = crossings.reduce((sum, crossing) => (crossing.y > y ? sum + crossing.enters : sum), 0);
    let further = 0;
    return depth > 0 && crossings.some((crossing) => crossing.y <= y && (further += crossing.enters) < 0);
  };
  const isOpen = (from: Point3, out: Point3): boolean => {
    if (out[1] >= 0 && bodies.isClear(from, UP)) return true;
    if (out[1] > WALL || leastUp > -1) return false;
    const level = Math.sqrt(out[0] * out[0] + out[2] * out[2]);
    if (level > 0 && bodies.isClear(from, [out[0] / level, 0, out[2] / level])) return true;
    // One ray settles most of what is left.
    return !isBuried(from) && HORIZON.some((way) => dot(way, out) >= 0 && bodies.isClear(from, way));
  };
  const fits = (point: Point3, out: Point3, isBack: boolean): boolean => {
    if (out[1] < leastUp) return false;
    if (cover === 'buried' && !isBack) return true;
    const from = movedAlong(point, out, skin);
    if (from[1] < groundAt(from[0], from[2])) return false;
    return cover === 'open' || isBack ? isOpen(from, out) : !isBuried(from);
  };

  return (random) => {
    const triangle = chooseTriangle(random);
    if (triangle < 0) return undefined;
    const point = bodies.pointOn(triangle, random);
    if (point[1] < lowest - skin || point[1] > highest + skin) return undefined;
    const normal = bodies.areaVector(triangle);
    const out = scaled(normal, 1 / Math.sqrt(dot(normal, normal)));
    if (fits(point, out, false)) return { point, out };
    // A sheet, or a part that is inside out, may be open on its back.
    const back = scaled(out, -1);
    // Right at a sharp edge, a ray from the back of a face would start beyond the next one.
    const middle = scaled([0, 1, 2].map((corner) => bodies.corner(triangle, corner)).reduce(plus), 1 / 3);
    const inwards = blend(point, middle, Math.min(1, (skin * 50) / distanceBetween(point, middle)));
    return fits(inwards, back, true) && fits(point, back, true) ? { point, out: back } : undefined;
  };
}
