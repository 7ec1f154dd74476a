import type { Look } from './scene';

// When a body counts as at rest. Kernels (nodes/shared/agents/pose.ts) and shaders (agent.glsl) follow the same rule.

/** Climbing and sinking count this many times over, so that a bird folds its wings only once it is down. */
export const VERTICAL_WEIGHT = 4;
/** A body is wholly at rest below this share of its waking pace. */
export const RESTING_SHARE = 1 / 3;

/** In body lengths a second: from this pace on, wings and tails beat in full. A slower bird is on foot. */
export function wakingPaceOf(body: Look['body']): number {
  return body === 'bird' ? 0.9 : 0.2;
}

/** From 0 for a body on the move to 1 for one at rest. Its velocity is three floats from `at`. */
export function stillnessOf(floats: Float32Array, at: number, body: Look['body'], size: number): number {
  const x = floats[at]!;
  const y = floats[at + 1]! * VERTICAL_WEIGHT;
  const z = floats[at + 2]!;
  const share = Math.sqrt(x * x + y * y + z * z) / size / wakingPaceOf(body);
  return Math.min(Math.max((1 - share) / (1 - RESTING_SHARE), 0), 1);
}
