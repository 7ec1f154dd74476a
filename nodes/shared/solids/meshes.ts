import { bool, self, vec3 } from '../../../src/sdk';
import type {
  Block,
  Bool,
  BuildContext,
  Float,
  Job,
  JobResult,
  LiveJobDefinition,
  Motion,
  MotionRule,
  Obstacle,
  OnFoot,
  Rows,
  Vec3,
} from '../../../src/sdk';
import type { MeshBarrier } from '../../../src/geometry/free-space';
import type { MeshShape } from '../../../src/geometry/meshes/mesh-shape';
import type { SurfaceDistance } from './kernel-solid';

// What a node that takes obstacles knows of meshes. The code that measures one comes with the Mesh node, in ../meshes.
// A flier meets a mesh's triangles, and someone on the ground meets its footprint, which is made of ordinary solids.

export interface MeshTables {
  readonly tree: Rows;
  readonly grid: Rows;
  readonly isOn: Bool;
}

export interface ShapedMesh extends JobResult {
  readonly shape: MeshShape;
  readonly barrier: MeshBarrier;
}

export interface MeshObstacle extends Omit<MeshTables, 'isOn'> {
  readonly shaped: Job<ShapedMesh>;
  /** As the tallest of some walkers meets it, or with none a person. The list may grow until every node is built. */
  readonly footprint: (heights: readonly Float[], warns?: boolean) => Obstacle;
  /** Judges a species' starts, where what is inside is only guessed. */
  readonly startsJob: LiveJobDefinition<{ meshes: readonly ShapedMesh[]; lift: number }> | undefined;
  readonly together: (meshes: readonly MeshTables[]) => Meshes;
}

/** What lies ahead of an agent, as Avoid weighs it. */
export interface Outlook {
  readonly urgency: Float;
  /** The normal of the surface that is most urgent. */
  readonly swerve: Vec3;
  readonly push: Vec3;
  readonly nearest: SurfaceDistance;
}

/** Some meshes, as a flier meets them. To any other agent there is nothing there, and no code is left. */
export interface Meshes {
  outlook(lookAhead: Float, gap: Float, contact: Float): Outlook;
  /** Negative inside. With nothing in range the normal is zero. */
  nearest(point: Vec3, range: Float): SurfaceDistance;
  /** With nothing in the way the distance is the length, and the normal zero. */
  cast(from: Vec3, direction: Vec3, length: Float): SurfaceDistance;
  /** Whether a line keeps a clearance, or what its ends have if that is less. */
  isOpen(from: Vec3, to: Vec3, clearance: Float): Bool;
  /** Unless it `isThorough`, it may overlook a point in a thin part. */
  isInside(point: Vec3, isThorough: Bool): Bool;
  /** The nearest free point to one inside, where it can be one that is not `isBarred`. */
  wayOut(block: Block, from: Vec3, isBarred: (point: Vec3) => Bool): Vec3;
  /**
   * The straight move that keeps clear. One that `hasSlid` has left the line that it was given. Unless it `hasRoom`, it is
   * not pushed further out than it starts.
   */
  stop(block: Block, from: Vec3, to: Motion, hasRoom: Bool): Motion & { readonly hasSlid: Bool };
  /** A place that a mesh hides from a threat. It serves walkers too. */
  cover(
    threat: Vec3,
    radius: Float,
    margin: Float,
    context: BuildContext,
  ): { readonly spot: Vec3; readonly isFound: Bool };
}

/** The obstacles that are meshes. */
export const MESHES = new WeakMap<Obstacle, MeshObstacle>();

export function meshesAmong(
  obstacles: readonly Obstacle[],
  isOn: (mesh: Obstacle) => Bool = () => bool(true),
): Meshes | undefined {
  const meshes = [...new Set(obstacles)].flatMap((obstacle) => {
    const mesh = MESHES.get(obstacle);
    return mesh ? { ...mesh, isOn: isOn(obstacle) } : [];
  });
  return meshes[0]?.together(meshes);
}

export function withoutMeshes(obstacles: readonly Obstacle[]): Obstacle[] {
  return obstacles.filter((obstacle) => !MESHES.has(obstacle));
}

/**
 * The obstacles as the walkers that this node feeds meet them: each mesh as its footprint, and without what they all walk
 * on. Those species are built later, and put the list right then, so hand a job the list itself and no copy.
 */
export function onMap(obstacles: readonly Obstacle[], context: BuildContext): Obstacle[] {
  const heights: Float[] = [];
  const walkers: OnFoot[] = [];
  const all = obstacles.map((obstacle) => MESHES.get(obstacle)?.footprint(heights) ?? obstacle);
  const met = [...all];
  if (obstacles.length === 0) return met;
  context.impose({
    fitTo(walker) {
      walkers.push(walker);
      heights.push(walker.height);
      met.length = 0;
      for (const [index, obstacle] of obstacles.entries())
        if (!walkers.every(({ walksOn }) => walksOn.includes(obstacle))) met.push(all[index]!);
      for (const loose of new Set(walkers.flatMap((each) => each.loose))) {
        if (!loose.from.some((part) => obstacles.includes(part) && !met.includes(part))) continue;
        loose.heed();
        met.push(loose.obstacle);
      }
    },
  });
  return met;
}

/** The table that `index` makes of the obstacles: for a flier without the meshes, and for a walker with their footprints. */
export function indexByMovement(
  obstacles: readonly Obstacle[],
  context: BuildContext,
  index: (obstacles: readonly Obstacle[], isOnLevel: boolean) => Job,
): Rows {
  const others = withoutMeshes(obstacles);
  const onFoot = index(onMap(obstacles, context), context.hasFloors);
  const isSame = others.length === obstacles.length && !context.hasFloors;
  return isSame ? onFoot : index(others, false).where(self.isFlier, onFoot);
}

/** The job that warns of agents who start where a mesh may have been misread. `lift` is from their position to their middle. */
export function watchStarts(
  rules: readonly MotionRule[],
  start: Vec3,
  lift: Float,
  context: BuildContext,
): Job | undefined {
  const heeded = new Set(rules.flatMap(({ heeds }) => heeds?.obstacles ?? []));
  for (const floor of rules.flatMap(({ walksOn }) => walksOn ?? [])) heeded.delete(floor);
  const guessed = [...heeded].flatMap((obstacle) => MESHES.get(obstacle) ?? []).filter(({ startsJob }) => startsJob);
  if (guessed.length === 0) return undefined;
  const job = context.liveJob(guessed[0]!.startsJob!, { meshes: guessed.map(({ shaped }) => shaped), lift }, 0);
  context.report(job, 'start', vec3(0), start);
  return job;
}
