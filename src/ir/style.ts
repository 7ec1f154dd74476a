import type { Look } from './scene';
import { int, operate, type Float, type Int, type Vec3 } from './value';

// An agent with a size and a colour of its own carries both in the bits of its tint, so that no other flock pays for
// them: seven bits for each of red, green and blue, then eight for the size. The float that they make lies below every
// plain tint. shaders/view/agent.glsl reads it too.

export const LEAST_TINT = -1e9;
const MARK = 0xd0000000;
const LEVELS = 127;
const USUAL_SIZE = 128;
const STEPS_TO_DOUBLE = 40;

export interface Style {
  /** From 0 to 1. */
  readonly colour: readonly [number, number, number];
  /** Multiplies the size of its species. */
  readonly scale: number;
}

export function packStyle(colour: Vec3, scale: Float): Float {
  const level = (part: Float): Int => part.saturate().mul(LEVELS).add(0.5).toInt();
  const size = scale
    .log()
    .mul(STEPS_TO_DOUBLE / Math.LN2)
    .add(USUAL_SIZE + 0.5)
    .clamp(0, 255)
    .toInt();
  const bits = level(colour.x).shiftLeft(22).add(level(colour.y).shiftLeft(15)).add(level(colour.z).shiftLeft(8));
  return operate('bitsToFloat', 'float', bits.add(size).add(int(MARK)));
}

const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);

/** Nothing, for a plain tint. */
export function styleIn(tint: number): Style | undefined {
  if (!(tint < LEAST_TINT)) return undefined;
  asFloat[0] = tint;
  const bits = asBits[0]! - MARK;
  const level = (shift: number): number => ((bits >> shift) & LEVELS) / LEVELS;
  return { colour: [level(22), level(15), level(8)], scale: 2 ** (((bits & 255) - USUAL_SIZE) / STEPS_TO_DOUBLE) };
}

/** Across a body, as a fraction of its size. A walker's size is its height. */
export function widthOfBody(body: Look['body']): number {
  return body === 'ball' ? 1 : body === 'walker' ? 0.25 : 0.5;
}
