import type { Triple } from '../document/types';
import { PointGrid } from '../geometry/point-grid';
import { plus, scaled } from '../geometry/vectors';
import type { Program } from '../ir/plan';
import type { Look } from '../ir/scene';
import type { Poses } from '../simulation/poses';
import type { Simulation } from '../simulation/simulation';

export interface RayOptions {
  /** Of the ball that stands for each body. Half its size, if left out. */
  readonly radius?: number;
  /** How far the ray goes. */
  readonly reach?: number;
}

export interface RayHit {
  readonly id: number;
  readonly serial: number;
  /** From the ray's origin to where it enters the body. */
  readonly distance: number;
}

export interface Space extends Pick<Program, 'flat' | 'wraps'> {
  readonly size: Triple;
}

export function spaceOf({ plan, settings }: Simulation): Space {
  return { flat: plan.step.flat, wraps: plan.step.wraps, size: settings.world.size };
}

/** Where an agent is, and a factor on its size. */
export interface Body {
  readonly position: Triple;
  readonly scale: number;
}

type Visit = (id: number, x: number, y: number, z: number, scale: number) => void;

/** How far a walker's ball is raised, as a share of its radius. The feet are then well inside it. */
const STANDING = 0.8;
/** In metres. Beyond it a float no longer tells bodies apart. */
const FURTHEST = 1e9;

/** From one place to another, the short way round where edges wrap, and on the map in 2D. */
export function squaredDistance(from: Triple, x: number, y: number, z: number, { flat, wraps, size }: Space): number {
  const dx = shortGap(x - from[0], wraps[0], size[0]);
  const dy = flat ? 0 : shortGap(y - from[1], wraps[1], size[1]);
  const dz = shortGap(z - from[2], wraps[2], size[2]);
  return dx * dx + dy * dy + dz * dz;
}

function shortGap(gap: number, wraps: boolean, period: number): number {
  return wraps ? gap - period * Math.round(gap / period) : gap;
}

/** Finds the agents of a species by place. */
export class AgentMap {
  /** By id, those that have been moved, added or removed since it was made. */
  readonly changed = new Map<number, Body | undefined>();
  /** How many of those it began with. */
  readonly strays: number;
  private readonly grid: PointGrid;
  private readonly largest: number;

  constructor(
    private readonly poses: Poses,
    private readonly space: Space,
  ) {
    this.grid = new PointGrid(poses.positions);
    this.largest = poses.styles?.reduce((most, value, at) => (at % 4 === 3 ? Math.max(most, value) : most), 0) ?? 1;
    const { ids, positions, styles } = poses;
    const [width, , depth] = space.size;
    // One that was put outside a wrapping world lies in none of the cells that a search across the edges visits.
    for (let at = 0; at < ids.length && space.wraps[0]; at++) {
      if (Math.abs(positions[at * 3]!) <= width / 2 && Math.abs(positions[at * 3 + 2]!) <= depth / 2) continue;
      const position: Triple = [positions[at * 3]!, positions[at * 3 + 1]!, positions[at * 3 + 2]!];
      this.changed.set(ids[at]!, { position, scale: styles?.[at * 4 + 3] ?? 1 });
    }
    this.strays = this.changed.size;
  }

  /** In order of id. */
  near(place: Triple, radius: number): number[] {
    const { space } = this;
    const images = (axis: 0 | 2): number[] => {
      const period = space.size[axis];
      if (!space.wraps[axis]) return [place[axis]];
      const inside = place[axis] - period * Math.round(place[axis] / period);
      const beyond = inside - Math.sign(inside) * period;
      return Math.abs(inside) + radius < period / 2 ? [inside] : [inside, beyond];
    };
    const found = new Set<number>();
    const visit: Visit = (id, x, y, z) => squaredDistance(place, x, y, z, space) <= radius ** 2 && found.add(id);
    for (const x of images(0)) for (const z of images(2)) this.visitBeside([x, 0, z], [x, 0, z], radius, visit);
    this.visitChanged(visit);
    return [...Uint32Array.from(found).sort()];
  }

  /** Nearest first. `direction` is a unit vector. One that stands on the ground has its ball above its feet, and a person's slides up to its head. */
  onRay(
    origin: Triple,
    direction: Triple,
    { radius, reach = Infinity }: RayOptions,
    look: Look,
  ): Omit<RayHit, 'serial'>[] {
    const end = plus(origin, scaled(direction, Math.min(reach, FURTHEST))) as Triple;
    const hits: Omit<RayHit, 'serial'>[] = [];
    const visit: Visit = (id, x, y, z, scale) => {
      const half = (look.size * scale) / 2;
      const ball = radius ?? half;
      const dx = x - origin[0];
      const dz = z - origin[2];
      const lift = look.grounded ? Math.min(half, ball) * STANDING : 0;
      const low = y + lift - origin[1];
      const high = look.grounded && look.body === 'walker' ? low + 2 * (half - lift) : low;
      // The height at which the ray passes nearest.
      const passes = (direction[1] * (dx * direction[0] + dz * direction[2])) / (1 - direction[1] ** 2 || 1);
      const dy = Math.min(Math.max(passes, low), high);
      const along = dx * direction[0] + dy * direction[1] + dz * direction[2];
      const depth = Math.sqrt(ball ** 2 - (dx * dx + dy * dy + dz * dz - along ** 2));
      if (along + depth >= 0 && along - depth <= reach) hits.push({ id, distance: Math.max(0, along - depth) });
    };
    this.visitBeside(origin, end, radius ?? (look.size * this.largest) / 2, visit);
    this.visitChanged(visit);
    return hits.sort((a, b) => a.distance - b.distance || a.id - b.id);
  }

  private visitChanged(visit: Visit): void {
    this.changed.forEach(
      (body, id) => body && visit(id, body.position[0], body.position[1], body.position[2], body.scale),
    );
  }

  private visitBeside(from: Triple, to: Triple, margin: number, visit: Visit): void {
    const { changed } = this;
    const { ids, positions, styles } = this.poses;
    this.grid.visitBeside(from[0], from[2], to[0], to[2], Math.min(margin, FURTHEST), (at) => {
      if (changed.size === 0 || !changed.has(ids[at]!))
        visit(ids[at]!, positions[at * 3]!, positions[at * 3 + 1]!, positions[at * 3 + 2]!, styles?.[at * 4 + 3] ?? 1);
    });
  }
}
