import type { TriangleMesh, Triple } from '../src/sdk';
import { seededRandom } from './workload';

const AROUND = 64;
const RINGS = 37;
const GROUND_SQUARES = 72;

/** Just under 200,000 triangles: 40 closed towers with ribs and ledges, from 12 to 30 m high, on an uneven open ground. */
export function townMesh(side: number): TriangleMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  const sheet = (across: number, down: number, pointAt: (u: number, v: number) => Triple): void => {
    const first = positions.length / 3;
    for (let v = 0; v <= down; v++) for (let u = 0; u <= across; u++) positions.push(...pointAt(u, v));
    for (let v = 0; v < down; v++) {
      for (let at = first + v * (across + 1), u = 0; u < across; u++, at++)
        indices.push(at, at + across + 1, at + 1, at + 1, at + across + 1, at + across + 2);
    }
  };
  const random = seededRandom(40);
  for (let tower = 0; tower < 40; tower++) {
    const [x, z] = [(random() - 0.5) * side, (random() - 0.5) * side];
    const [width, height] = [2 + random() * 3, 12 + random() * 18];
    sheet(AROUND, RINGS, (u, v) => {
      const angle = ((u % AROUND) / AROUND) * Math.PI * 2;
      const share = Math.max(v - 1, 0) / (RINGS - 1);
      const radius =
        v === 0 ? 0 : (width + (u % 4 < 2 ? 0.15 : 0) + (v % 6 < 1 ? 0.4 : 0)) * Math.min((1 - share) * 5, 1);
      return [x + Math.cos(angle) * radius, share * height, z + Math.sin(angle) * radius];
    });
  }
  sheet(GROUND_SQUARES, GROUND_SQUARES + 1, (u, v) => [
    (u / GROUND_SQUARES - 0.5) * side,
    Math.sin(u / 5) * Math.cos(v / 7) * 0.4 - 0.1,
    (v / (GROUND_SQUARES + 1) - 0.5) * side,
  ]);
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}
