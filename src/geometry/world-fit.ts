// A world spans half its size each way in x and z, and from 0 up in y.
import { movedAlong, yawed, type Point3 } from './vectors';

export interface Box {
  readonly low: Point3;
  readonly high: Point3;
}

/** The room round a box, and over it, as shares of its reach and its height. */
const MARGIN = 1.25;
const HEADROOM = 1.6;
/** In metres. */
const LEEWAY = 0.01;

/** Up to two digits. */
function roundedUp(length: number): number {
  const unit = 10 ** (Math.floor(Math.log10(length)) - 1);
  return Number((Math.ceil(length / unit) * unit).toPrecision(3));
}

/** The size of a world with room to fly round a box and over it. */
export function worldHolding({ low, high }: Box): Point3 {
  const across = (axis: 0 | 2): number => Math.max(-low[axis], high[axis]) * 2 * MARGIN;
  const longest = Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2], 1);
  return [
    roundedUp(Math.max(across(0), longest)),
    roundedUp(Math.max(high[1] * HEADROOM, longest / 4)),
    roundedUp(Math.max(across(2), longest)),
  ];
}

/** The move that stands a box on the middle of the floor. It is exact in 32 bits, as a node's values are. */
export function centringMove({ low, high }: Box): Point3 {
  const tidy = (length: number): number => {
    const rounded = Math.round(length * 1000) / 1000;
    return (Math.abs(rounded) > 1000 ? Math.fround(Math.round(rounded)) : rounded) + 0;
  };
  return [tidy(-(low[0] + high[0]) / 2), tidy(-low[1]), tidy(-(low[2] + high[2]) / 2)];
}

export interface Placement {
  readonly position: Point3;
  readonly yaw: number;
  readonly scale: number;
}

/** Scaled and turned about the origin, and then moved. */
export function placedPoint(point: Point3, { position, yaw, scale }: Placement): Point3 {
  return movedAlong(position, yawed(point, yaw), scale);
}

/** The corners of a box's bottom, in order round it. */
export function bottomOf({ low, high }: Box): Point3[] {
  return [low, [high[0], low[1], low[2]], [high[0], low[1], high[2]], [low[0], low[1], high[2]]];
}

/** The box round a box that has been placed. */
export function placedBox(box: Box, placement: Placement): Box {
  const corners = [...bottomOf(box), box.high].map((corner) => placedPoint(corner, placement));
  const pick = (among: (...sides: number[]) => number): Point3 => {
    const along = (axis: number): number => among(...corners.map((corner) => corner[axis]!));
    return [along(0), along(1), along(2)];
  };
  return { low: pick(Math.min), high: pick(Math.max) };
}

/** Whether none of a box is in a world of this size. */
export function liesOutside({ low, high }: Box, size: Point3): boolean {
  const isBeside = [0, 2].some((axis) => low[axis]! > size[axis]! / 2 || high[axis]! < -size[axis]! / 2);
  return isBeside || high[1] < -LEEWAY || low[1] > size[1] + LEEWAY;
}

/** Whether some of a box is beside a world of this size, or over it. */
export function sticksOut({ low, high }: Box, size: Point3): boolean {
  const isBeside = [0, 2].some((axis) => Math.max(-low[axis]!, high[axis]!) > size[axis]! / 2 + LEEWAY);
  return isBeside || high[1] > size[1] + LEEWAY;
}
