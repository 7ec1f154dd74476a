import type { Figure } from '../formats/animation/shot';
import { clamp } from '../geometry/clamp';
import type { Look } from '../ir/scene';
import type { Poses } from '../simulation/poses';

import type { Body } from '../viewport/shapes/bodies';
import { MESH_LAYOUT } from '../viewport/shapes/mesh';
import { bodyOf } from '../viewport/shapes/models';

const BEAT_POSES = 8;
const PAINT = MESH_LAYOUT.position;
const SWING = PAINT + MESH_LAYOUT.paint;
const FOLD = SWING + MESH_LAYOUT.swing;
const CORNER_FLOATS = FOLD + MESH_LAYOUT.fold;

/** Also evens out the last bits of sines, which differ between JavaScript engines. */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** The body that the viewport draws, posed as its vertex shader poses it. */
export function figureOf(look: Look): Figure {
  const body = bodyOf(look);
  const { vertices, triangles } = weld(body.mesh().floats);
  const lift = look.grounded ? body.lift : 0;
  const posed = (beatOf: (delay: number) => number): Float32Array<ArrayBuffer> =>
    Float32Array.from(
      vertices.flatMap((vertex) => {
        const beat = beatOf(vertex[SWING + 3]!);
        const along = (axis: number): number =>
          tidy(vertex[axis]! + vertex[SWING + axis]! * beat + vertex[FOLD + axis]! * beat * beat);
        // The viewport's bodies face x.
        return [0 - along(2), along(1) + lift, along(0)].map((part) => part * look.size);
      }),
    );
  const moves = vertices.some((vertex) => vertex.slice(SWING, SWING + 3).some(Boolean));
  const beat = Array.from({ length: moves ? BEAT_POSES : 0 }, (_, pose) =>
    posed((delay) => Math.sin((pose / BEAT_POSES) * 2 * Math.PI - delay)),
  );
  const unclamped = vertices.flatMap((vertex) => vertex.slice(PAINT, SWING));
  const paint = Float32Array.from(unclamped, (part) => clamp(part, 0, 1));
  return { triangles, rest: posed(() => 0), beat, paint, size: look.size };
}

/** Joins corners that are alike in every way, and drops the triangles that then have no area. */
function weld(floats: readonly number[]): { vertices: number[][]; triangles: Uint32Array<ArrayBuffer> } {
  const vertices: number[][] = [];
  const indexOf = new Map<string, number>();
  const triangles: number[] = [];
  for (let at = 0; at < floats.length; at += CORNER_FLOATS * 3) {
    const corners = [0, 1, 2].map((corner) =>
      floats.slice(at + corner * CORNER_FLOATS, at + (corner + 1) * CORNER_FLOATS).map(tidy),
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
  { ids, velocities }: Poses,
  agent: number,
  time: number,
): number {
  const x = velocities[agent * 3]!;
  const y = velocities[agent * 3 + 1]!;
  const z = velocities[agent * 3 + 2]!;
  const speed = Math.sqrt(x * x + y * y + z * z);
  if (gait !== 'glides') return gait === 'strides' ? Math.min((speed / size) * 3, 1) : 1;
  const urge = Math.sin(time * 0.9 + (ids[agent]! % 997) * 2.4) + (y / (speed + 1e-3)) * 4;
  const part = clamp((urge + 0.7) / 0.6, 0, 1);
  return 0.12 + 0.88 * part * part * (3 - 2 * part);
}
