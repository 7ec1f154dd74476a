import { RULES, type Contender, type Workload } from '../workload';

/**
 * The loop that an expert writes in JavaScript: flat typed arrays, a counting sort by cell that also moves the state,
 * nine runs of three cells for each agent, one pass for all three rules, no square root in it, and no allocation.
 */
export function typedArrayGrid({ count, side, start }: Workload): Contender {
  const cells = Math.floor(side / RULES.radius);
  const perMetre = cells / side;
  const half = side / 2;
  const positions = start.positions.slice();
  const velocities = start.velocities.slice();
  const ids = start.ids.slice();
  const sortedPositions = positions.slice();
  const sortedVelocities = velocities.slice();
  const sortedIds = ids.slice();
  const starts = new Int32Array(cells ** 3 + 1);
  const keys = new Int32Array(count);
  const cellAt = (coordinate: number): number => Math.min((coordinate * perMetre) | 0, cells - 1);

  function sort(): void {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const key =
        (cellAt(positions[i * 3 + 2]! + half) * cells + cellAt(positions[i * 3 + 1]!)) * cells +
        cellAt(positions[i * 3]! + half);
      keys[i] = key;
      starts[key]!++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell]! += starts[cell - 1]!;
    for (let i = count - 1; i >= 0; i--) {
      const slot = --starts[keys[i]!]!;
      sortedIds[slot] = ids[i]!;
      for (let axis = 0; axis < 3; axis++) {
        sortedPositions[slot * 3 + axis] = positions[i * 3 + axis]!;
        sortedVelocities[slot * 3 + axis] = velocities[i * 3 + axis]!;
      }
    }
    ids.set(sortedIds);
  }

  function move(index: number, at: number, speed: number, low: number): void {
    const next = at + speed * RULES.timeStep;
    const wall = next < low ? low : next > low + side ? low + side : next;
    positions[index] = 2 * wall - next;
    velocities[index] = wall === next ? speed : -speed;
  }

  function steer(p: Float32Array, v: Float32Array, first: Int32Array, across: number): void {
    const reach = RULES.radius ** 2;
    const close = RULES.distance ** 2;
    for (let i = 0; i < count * 3; i += 3) {
      const x = p[i]!,
        y = p[i + 1]!,
        z = p[i + 2]!;
      const cx = cellAt(x + half),
        cy = cellAt(y),
        cz = cellAt(z + half);
      const x0 = Math.max(cx - 1, 0),
        x1 = Math.min(cx + 2, across),
        y1 = Math.min(cy + 2, across),
        z1 = Math.min(cz + 2, across);
      let seen = 0,
        near = 0,
        ox = 0,
        oy = 0,
        oz = 0,
        ax = 0,
        ay = 0,
        az = 0,
        sx = 0,
        sy = 0,
        sz = 0;
      for (let rz = Math.max(cz - 1, 0); rz < z1; rz++) {
        for (let ry = Math.max(cy - 1, 0); ry < y1; ry++) {
          const row = (rz * across + ry) * across;
          for (let j = first[row + x0]! * 3, end = first[row + x1]! * 3; j < end; j += 3) {
            const dx = p[j]! - x,
              dy = p[j + 1]! - y,
              dz = p[j + 2]! - z;
            const squared = dx * dx + dy * dy + dz * dz;
            if (squared >= reach || j === i) continue;
            seen++;
            ox += dx;
            oy += dy;
            oz += dz;
            ax += v[j]!;
            ay += v[j + 1]!;
            az += v[j + 2]!;
            if (squared >= close) continue;
            const push = 1 / (squared + 1e-12);
            near++;
            sx -= dx * push;
            sy -= dy * push;
            sz -= dz * push;
          }
        }
      }
      const each = seen > 0 ? RULES.timeStep / seen : 0;
      const apart = near > 0 ? (RULES.timeStep * RULES.separation) / near : 0;
      const kept = 1 - each * seen * RULES.alignment;
      const vx = v[i]! * kept + (ox * RULES.cohesion + ax * RULES.alignment) * each + sx * apart;
      const vy = v[i + 1]! * kept + (oy * RULES.cohesion + ay * RULES.alignment) * each + sy * apart;
      const vz = v[i + 2]! * kept + (oz * RULES.cohesion + az * RULES.alignment) * each + sz * apart;
      const cut = Math.min(1, RULES.maxSpeed / Math.sqrt(vx * vx + vy * vy + vz * vz));
      move(i, x, vx * cut, -half);
      move(i + 1, y, vy * cut, 0);
      move(i + 2, z, vz * cut, -half);
    }
  }

  return {
    step() {
      sort();
      steer(sortedPositions, sortedVelocities, starts, cells);
    },
    finish() {},
    velocities() {
      const byId = new Float32Array(count * 3);
      ids.forEach((id, slot) => byId.set(velocities.subarray(slot * 3, slot * 3 + 3), id * 3));
      return byId;
    },
    dispose() {},
  };
}
