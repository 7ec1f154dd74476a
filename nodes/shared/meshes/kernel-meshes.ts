import { CELL_PARTS, GRID_HEADER_ROWS, SKYWARD } from '../../../src/geometry/meshes/conventions';
import { bool, float, vec3, type Block, type Bool, type Float, type Rows, type Vec3 } from '../../../src/sdk';
import { FAR, type SurfaceDistance } from '../solids/kernel-solid';
import type { MeshTables } from '../solids/meshes';
import { seekHit, seekNearest, windingAlong } from './kernel-tree';

/** A second opinion on what is inside, since a ray may slip through a T-junction. */
const SECOND_WAY = vec3(-0.1261, 0.9873, 0.0966).unit();

/** In gaps: an error that matters, and a cell so large that it may hide a door. */
const DOUBTFUL = 0.6;
const COARSE = 4;

/** What one read of a mesh's grid tells of a point. */
interface Reading {
  readonly cell: Float;
  /** The surface is no nearer than `clearance`, and no further than `furthest`. */
  readonly clearance: Float;
  readonly furthest: Float;
  /** Right to about its `error`, for whatever is not much smaller than a cell. */
  readonly estimate: SurfaceDistance;
  readonly error: Float;
  readonly seemsInside: Bool;
  readonly mayBeInside: Bool;
}

function readGrid(grid: Rows, point: Vec3): Reading {
  const { xyz: corner, w: density } = grid.row(0);
  const { xyz: counts, w: hasSolids } = grid.row(1);
  const cell = float(1).div(density);
  const place = point.sub(corner).mul(density);
  const within = place.clamp(0, counts);
  const index = within.floor().min(counts.sub(1));
  const row = index.z.mul(counts.y).add(index.y).mul(counts.x).add(index.x).toInt().add(GRID_HEADER_ROWS);
  const { xyz: offset, w: sure } = grid.row(row);
  const room = sure
    .abs()
    .floor()
    .mul(1 / CELL_PARTS)
    .sub(within.sub(index).sub(0.5).length())
    .mul(cell)
    .max(0);
  const beyond = place.sub(within).mul(cell);
  // The surface is taken as a disc about as wide as a cell, which faces the cell's middle.
  const fromSurface = place.sub(index).sub(0.5).mul(cell).add(offset);
  const facing = offset.unit();
  const height = fromSurface.dot(facing);
  const away = fromSurface.sub(fromSurface.sub(facing.mul(height)).limit(cell.mul(0.87)));
  const isBehind = height.lt(0);
  const mayBeInside = hasSolids.gt(0).and(sure.lt(0).or(room.eq(0)));
  return {
    cell,
    clearance: beyond.dot(beyond).add(room.mul(room)).sqrt(),
    furthest: fromSurface.length().add(cell.mul(0.01)),
    estimate: { distance: away.length(), normal: away.unit() },
    error: sure.abs().fract().mul(cell),
    seemsInside: mayBeInside.and(sure.lt(0).and(isBehind.not()).or(sure.gt(0).and(isBehind)).or(room.gt(0))),
    mayBeInside,
  };
}

/** Some meshes, as a kernel measures them. They take turns in a loop, so the code is as long for many as for one. */
export class KernelMeshes {
  constructor(private readonly meshes: readonly MeshTables[]) {}

  /** The exact nearest surface within a range. With none, the distance is the range and the normal zero. */
  nearest(block: Block, point: Vec3, range: Float): SurfaceDistance {
    const nearest = { distance: block.variable(range), normal: block.variable(vec3(0)) };
    this.each(block, (at, { tree, grid }) => {
      const { clearance, furthest } = readGrid(grid, point);
      at.when(clearance.lt(at.get(nearest.distance)), (near) => {
        near.set(nearest.distance, near.get(nearest.distance).min(furthest));
        seekNearest(near, tree, point, nearest);
      });
    });
    return { distance: block.get(nearest.distance), normal: block.get(nearest.normal) };
  }

  /** A distance that is free all round a point. Where it is under `range` it is exact, with the normal there. */
  room(block: Block, point: Vec3, range: Float, wanted: Float): SurfaceDistance {
    return this.least(block, (at, { tree, grid }) => {
      const { clearance, cell } = readGrid(grid, point);
      const nearest = { distance: at.variable(clearance), normal: at.variable(vec3(0)) };
      at.when(clearance.lt(wanted.min(cell.mul(0.25)).max(range)), (near) => {
        near.set(nearest.distance, wanted.min(cell).max(range));
        seekNearest(near, tree, point, nearest);
      });
      return { distance: at.get(nearest.distance), normal: at.get(nearest.normal) };
    });
  }

  /** The nearest surface, well enough to keep a `gap` from it. It is exact where it seems nearer than `exactWithin`. */
  estimate(block: Block, point: Vec3, gap: Float, exactWithin: Float): SurfaceDistance {
    return this.least(block, (at, { tree, grid }) => {
      const { estimate, error, furthest, cell } = readGrid(grid, point);
      const nearest = { distance: at.variable(estimate.distance), normal: at.variable(estimate.normal) };
      const doubt = cell.gt(gap.mul(COARSE)).select(cell, error);
      const limit = doubt.gt(gap.mul(DOUBTFUL)).select(gap.add(doubt), exactWithin.min(cell.mul(0.5)));
      at.when(estimate.distance.lt(limit), (near) => {
        near.set(nearest.distance, furthest);
        seekNearest(near, tree, point, nearest);
      });
      return { distance: at.get(nearest.distance), normal: at.get(nearest.normal) };
    });
  }

  /** The first surface on a ray. With none, the distance is the length and the normal zero. */
  cast(block: Block, from: Vec3, direction: Vec3, length: Float): SurfaceDistance {
    const hit = { distance: block.variable(length), normal: block.variable(vec3(0)) };
    this.each(block, (at, { tree }) => seekHit(at, tree, from, direction, hit));
    return { distance: block.get(hit.distance), normal: block.get(hit.normal) };
  }

  /** Never true in error. Unless it `isThorough`, it may overlook a point in a part that is thinner than a cell. */
  isInside(block: Block, point: Vec3, isThorough = bool(true)): Bool {
    const isInside = block.variable(bool(false));
    this.each(block, (at, { tree, grid }) => {
      const { seemsInside, mayBeInside } = readGrid(grid, point);
      const rays = seemsInside.or(mayBeInside.and(isThorough)).select(2, 0);
      at.repeat(rays.toInt(), 2, (ray, turn) => {
        const way = ray.get(ray.variable(turn.eq(0).select(vec3(...SKYWARD), SECOND_WAY)));
        ray.breakIf(windingAlong(ray, tree, point, way).le(0));
        ray.set(isInside, ray.get(isInside).or(turn.eq(1)));
      });
    });
    return block.get(isInside);
  }

  private least(block: Block, measure: (block: Block, mesh: MeshTables) => SurfaceDistance): SurfaceDistance {
    const least = block.variable(float(FAR));
    const outwards = block.variable(vec3(0));
    this.each(block, (at, mesh) => {
      const { distance, normal } = measure(at, mesh);
      at.set(outwards, distance.lt(at.get(least)).select(normal, at.get(outwards)));
      at.set(least, distance.min(at.get(least)));
    });
    return { distance: block.get(least), normal: block.get(outwards) };
  }

  private each(block: Block, visit: (block: Block, mesh: MeshTables) => void): void {
    const { meshes } = this;
    if (meshes.length === 1) return block.when(meshes[0]!.isOn, (on) => visit(on, meshes[0]!));
    block.repeat(meshes.length, meshes.length, (each, turn) => {
      const mesh = meshes.reduce((others, { tree, grid, isOn }, index) => ({
        tree: tree.where(turn.eq(index), others.tree),
        grid: grid.where(turn.eq(index), others.grid),
        isOn: turn.eq(index).select(isOn, others.isOn),
      }));
      each.when(mesh.isOn, (on) => visit(on, mesh));
    });
  }
}
