import type { Figure } from '../formats/animation/shot';
import { clamp } from '../geometry/clamp';
import type { Look } from '../ir/scene';
import type { Poses } from '../simulation/poses';

import { perchLiftOf, type Body } from '../viewport/shapes/bodies';
import { CORNER_FLOATS, MESH_LAYOUT } from '../viewport/shapes/mesh';
import { bodyOf } from '../viewport/shapes/models';

const BEAT_POSES = 8;
const PAINT = MESH_LAYOUT.position;
const SWING = PAINT + MESH_LAYOUT.paint;
const FOLD = SWING + MESH_LAYOUT.swing;
/** A welded vertex ends with where it is when the body perches. */
const PERCHED = CORNER_FLOATS;

/** Also evens out the last bits of sines, which differ between JavaScript engines. */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** The body that the viewport draws, posed as its vertex shader poses it. */
export function figureOf(look: Look): Figure {
  const body = bodyOf(look);
  const { floats } = body.mesh();
  const { vertices, triangles } = weld(floats, body.perched?.mesh().floats ?? floats);
  const lift = look.grounded ? body.lift : 0;
  const shaped = (along: (vertex: number[], axis: number) => number, raised: number): Float32Array<ArrayBuffer> =>
    Float32Array.from(
      // The viewport's bodies face x.
      vertices.flatMap((vertex) => [0 - along(vertex, 2), along(vertex, 1) + raised, along(vertex, 0)]),
      (part) => part * look.size,
    );
  const posed = (beatOf: (delay: number) => number): Float32Array<ArrayBuffer> =>
    shaped((vertex, axis) => {
      const beat = beatOf(vertex[SWING + 3]!);
      return tidy(vertex[axis]! + vertex[SWING + axis]! * beat + vertex[FOLD + axis]! * beat * beat);
    }, lift);
  const perched = body.perched && shaped((vertex, axis) => vertex[PERCHED + axis]!, lift + perchLiftOf(look, body));
  const moves = vertices.some((vertex) => vertex.slice(SWING, SWING + 3).some(Boolean));
  const beat = Array.from({ length: moves ? BEAT_POSES : 0 }, (_, pose) =>
    posed((delay) => Math.sin((pose / BEAT_POSES) * 2 * Math.PI - delay)),
  );
  const unclamped = vertices.flatMap((vertex) => vertex.slice(PAINT, SWING));
  const paint = Float32Array.from(unclamped, (part) => clamp(part, 0, 1));
  return { triangles, rest: posed(() => 0), beat, perched, paint, size: look.size };
}

/** Joins corners that are alike in every way, and drops the triangles that then have no area. */
function weld(
  floats: readonly number[],
  perched: readonly number[],
): { vertices: number[][]; triangles: Uint32Array<ArrayBuffer> } {
  const vertices: number[][] = [];
  const indexOf = new Map<string, number>();
  const triangles: number[] = [];
  for (let at = 0; at < floats.length; at += CORNER_FLOATS * 3) {
    const corners = [at, at + CORNER_FLOATS, at + 2 * CORNER_FLOATS].map((from) =>
      [...floats.slice(from, from + CORNER_FLOATS), ...perched.slice(from, from + PAINT)].map(tidy),
    );
    if (new Set(corners.map((corner) => String(corner.slice(0, PAINT)))).size < 3) continue;
    for (const corner of corners) {
      const key = String(corner);
      if (!indexOf.has(key)) indexOf.set(key, vertices.push(corner) - 1);
      triangles.push(indexOf.get(key)!);
    }
  }
  return { vertices, triangles: Uint32Array.from(triangles) };
}

/** How much of a full beat an agent makes, from 0 to 1: `effort` in shaders/view/joints.glsl. */
export function effortOf(
  gait: Body['gait'],
  size: number,
  { ids, velocities, stillness }: Poses,
  agent: number,
  time: number,
): number {
  const x = velocities[agent * 3]!;
  const y = velocities[agent * 3 + 1]!;
  const z = velocities[agent * 3 + 2]!;
  const speed = Math.sqrt(x * x + y * y + z * z);
  const awake = 1 - stillness[agent]!;
  if (gait !== 'glides') return gait === 'strides' ? Math.min((speed / size) * 3, 1) : awake;
  const urge = Math.sin(time * 0.9 + (ids[agent]! % 997) * 2.4) + (y / (speed + 1e-3)) * 4;
  const part = clamp((urge + 0.7) / 0.6, 0, 1);
  return (0.12 + 0.88 * part * part * (3 - 2 * part)) * awake;
}
