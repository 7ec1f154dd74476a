import { RULES, type Contender, type Workload } from '../workload';

/** A position, an id and a velocity, side by side. */
const WIDTH = 8;
/** Finer cells along x shorten the rows. */
const CUTS = 4;

/**
 * The loop that an expert writes in JavaScript: one typed array, a counting sort by cell that also moves the state, nine
 * short runs for each agent that are sifted with no branch, one pass for all three rules, no square root in it, and no
 * allocation.
 */
export function typedArrayGrid({ count, side, start }: Workload): Contender {
  const cells = Math.floor(side / RULES.radius);
  const grid = { count, side, cells, starts: new Int32Array(cells ** 3 * CUTS + 1), list: new Int32Array(count + 1) };
  const state = new Float32Array(count * WIDTH);
  const sorted = state.slice();
  for (let id = 0; id < count; id++) {
    const own = (all: Float32Array): Float32Array => all.subarray(id * 3, id * 3 + 3);
    state.set([...own(start.positions), id, ...own(start.velocities)], id * WIDTH);
  }
  return {
    step() {
      sort(grid, state, sorted);
      for (let at = 0; at < count * WIDTH; at += WIDTH) steer(grid, sorted, at, sift(grid, sorted, at), state);
    },
    finish() {},
    velocities() {
      const byId = new Float32Array(count * 3);
      for (let at = 0; at < state.length; at += WIDTH) byId.set(state.subarray(at + 4, at + 7), state[at + 3]! * 3);
      return byId;
    },
    dispose() {},
  };
}

interface Grid {
  readonly count: number;
  readonly side: number;
  readonly cells: number;
  readonly starts: Int32Array;
  readonly list: Int32Array;
}

function cellAt(share: number, cells: number): number {
  return Math.max(0, Math.min((share * cells) | 0, cells - 1));
}

function sort({ count, side, cells, starts, list: keys }: Grid, from: Float32Array, to: Float32Array): void {
  const perSide = 1 / side;
  starts.fill(0);
  for (let i = 0, at = 0; i < count; i++, at += WIDTH) {
    const row = cellAt(from[at + 2]! * perSide + 0.5, cells) * cells + cellAt(from[at + 1]! * perSide, cells);
    starts[(keys[i] = row * cells * CUTS + cellAt(from[at]! * perSide + 0.5, cells * CUTS))]!++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell]! += starts[cell - 1]!;
  for (let i = count - 1; i >= 0; i--) {
    const slot = --starts[keys[i]!]! * WIDTH;
    for (let part = 0; part < 7; part++) to[slot + part] = from[i * WIDTH + part]!;
  }
}

/** Lists the agents within the radius, the agent itself among them, and returns how many. */
function sift({ side, cells, starts, list }: Grid, all: Float32Array, at: number): number {
  const perSide = 1 / side;
  const x = all[at]!;
  const y = all[at + 1]!;
  const z = all[at + 2]!;
  const x0 = cellAt((x - RULES.radius) * perSide + 0.5, cells * CUTS);
  const x1 = cellAt((x + RULES.radius) * perSide + 0.5, cells * CUTS) + 1;
  const cy = cellAt(y * perSide, cells);
  const cz = cellAt(z * perSide + 0.5, cells);
  const reach = RULES.radius * RULES.radius;
  let found = 0;
  for (let rz = Math.max(cz - 1, 0); rz < Math.min(cz + 2, cells); rz++) {
    for (let ry = Math.max(cy - 1, 0); ry < Math.min(cy + 2, cells); ry++) {
      const row = (rz * cells + ry) * cells * CUTS;
      for (let j = starts[row + x0]! * WIDTH, end = starts[row + x1]! * WIDTH; j < end; j += WIDTH) {
        const dx = all[j]! - x;
        const dy = all[j + 1]! - y;
        const dz = all[j + 2]! - z;
        list[found] = j;
        found += +(dx * dx + dy * dy + dz * dz < reach);
      }
    }
  }
  return found;
}

function steer({ side, list }: Grid, all: Float32Array, at: number, found: number, next: Float32Array): void {
  const x = all[at]!;
  const y = all[at + 1]!;
  const z = all[at + 2]!;
  const close = RULES.distance * RULES.distance;
  // The agent is in its own list, where it adds nothing but to the counts and the velocities.
  const seen = found - 1;
  let near = -1,
    ox = 0,
    oy = 0,
    oz = 0,
    ax = -all[at + 4]!,
    ay = -all[at + 5]!,
    az = -all[at + 6]!,
    sx = 0,
    sy = 0,
    sz = 0;
  for (let index = 0; index < found; index++) {
    const j = list[index]!;
    const dx = all[j]! - x;
    const dy = all[j + 1]! - y;
    const dz = all[j + 2]! - z;
    const squared = dx * dx + dy * dy + dz * dz;
    const isNear = +(squared < close);
    const push = isNear / (squared + 1e-12);
    near += isNear;
    ox += dx;
    oy += dy;
    oz += dz;
    ax += all[j + 4]!;
    ay += all[j + 5]!;
    az += all[j + 6]!;
    sx -= dx * push;
    sy -= dy * push;
    sz -= dz * push;
  }
  const each = seen > 0 ? RULES.timeStep / seen : 0;
  const apart = near > 0 ? (RULES.timeStep * RULES.separation) / near : 0;
  const kept = 1 - each * seen * RULES.alignment;
  const vx = all[at + 4]! * kept + (ox * RULES.cohesion + ax * RULES.alignment) * each + sx * apart;
  const vy = all[at + 5]! * kept + (oy * RULES.cohesion + ay * RULES.alignment) * each + sy * apart;
  const vz = all[at + 6]! * kept + (oz * RULES.cohesion + az * RULES.alignment) * each + sz * apart;
  const cut = Math.min(1, RULES.maxSpeed / Math.sqrt(vx * vx + vy * vy + vz * vz));
  move(next, at, x, vx * cut, -side / 2, side / 2);
  move(next, at + 1, y, vy * cut, 0, side);
  move(next, at + 2, z, vz * cut, -side / 2, side / 2);
  next[at + 3] = all[at + 3]!;
}

function move(state: Float32Array, index: number, from: number, speed: number, low: number, high: number): void {
  const next = from + speed * RULES.timeStep;
  const wall = next < low ? low : next > high ? high : next;
  state[index] = 2 * wall - next;
  state[index + 4] = wall === next ? speed : -speed;
}
