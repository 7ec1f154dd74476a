import { INSIDES } from '../../../src/geometry/meshes/conventions';
import { bool, float, FOOTINGS, input, OnDemand, procedure, self, vec3, world } from '../../../src/sdk';
import type { BuildContext, Job, JobDefinition, JobResult, LiveJobDefinition, Solids } from '../../../src/sdk';
import { FAR, type SurfaceDistance } from '../solids/kernel-solid';
import { MESHES, type Meshes, type MeshTables, type ShapedMesh } from '../solids/meshes';
import { KernelMeshes } from './kernel-meshes';
import { justAbove } from './kernel-tree';
import { coverBehind } from './mesh-cover';
import { isLineOpen, outlookOn } from './mesh-sight';
import { stopAtMeshes, wayOutOfMeshes } from './mesh-stop';
import type { FootprintInput, ShapeInput, StartsInput } from './solid-jobs';

export const MESH_SOLIDS = new OnDemand(() => import('./solid-jobs'));

export const INSIDE_INPUT = input.choice(INSIDES, {
  help: 'Auto fills each closed part that faces outwards. Solid fills every part, and shuts its doors and windows. Hollow fills none, so that agents can stay in any.',
});

const shapeJob: JobDefinition<ShapeInput, ShapedMesh> = {
  name: 'mesh shape',
  run: (given) => MESH_SOLIDS.code.shapeMesh(given),
};
const treeJob: JobDefinition<ShapedMesh, JobResult> = {
  name: 'mesh tree',
  run: (shaped) => MESH_SOLIDS.code.treeTable(shaped),
};
const gridJob: JobDefinition<ShapedMesh, JobResult> = {
  name: 'mesh grid',
  demand: ({ shape }) => ({ effort: Math.min(Math.max(shape.tree.numbers.length * 8, 2 ** 13), 2 ** 19) * 1000 }),
  run: (shaped) => MESH_SOLIDS.code.gridTable(shaped),
};
const footprintJob: JobDefinition<FootprintInput, Solids> = {
  name: 'mesh footprint',
  demand: (given) => MESH_SOLIDS.code.footprintDemand(given),
  run: (given) => MESH_SOLIDS.code.footprintOf(given),
};

const footingJob: JobDefinition<ShapeInput, JobResult & { footing: () => unknown }> = {
  name: 'mesh footing',
  run: (given) => MESH_SOLIDS.code.lazyFooting(given),
};
const startsJob: LiveJobDefinition<StartsInput> = {
  name: 'starts in meshes',
  run: (given, census) => MESH_SOLIDS.code.judgeStarts(given, census),
};

/** Makes a job's mesh an obstacle. Each further job runs only if some agent needs it. */
export function meshObstacle(placed: Job<Solids>, inside: ShapeInput['inside'], context: BuildContext): Job<Solids> {
  const ground = context.ground?.field;
  const given = { placed, inside, ground, size: world.size };
  const shaped = context.job(shapeJob, given);
  context.show(FOOTINGS.of(context.job(footingJob, given)));
  MESHES.set(placed, {
    shaped,
    tree: context.job(treeJob, shaped),
    grid: context.job(gridJob, shaped),
    footprint: (heights, warns = false) =>
      context.job(footprintJob, { shaped, ground, size: world.size, heights, warns }),
    together,
    startsJob: inside === 'auto' ? startsJob : undefined,
  });
  return placed;
}

function forFliers({ distance, normal }: SurfaceDistance, otherwise = float(FAR)): SurfaceDistance {
  return { distance: self.isFlier.select(distance, otherwise), normal: self.isFlier.select(normal, vec3(0)) };
}

function together(tables: readonly MeshTables[]): Meshes {
  const meshes = new KernelMeshes(tables);
  return {
    outlook(lookAhead, gap, contact) {
      const { urgency, swerve, push, ...nearest } = procedure((block) => {
        const { nearest: surface, ...steering } = outlookOn(block, meshes, lookAhead, gap, contact);
        return { ...steering, ...surface };
      });
      return {
        urgency: self.isFlier.select(urgency, 0),
        swerve: self.isFlier.select(swerve, vec3(0)),
        push: self.isFlier.select(push, vec3(0)),
        nearest: forFliers(nearest),
      };
    },
    nearest: (point, range) =>
      forFliers(
        procedure((block) => {
          const isInside = meshes.isInside(block, point);
          const { distance, normal } = meshes.nearest(block, point, isInside.select(1e18, range));
          const side = isInside.select(-1, 1);
          return { distance: distance.mul(side), normal: normal.mul(side) };
        }),
      ),
    cast: (from, direction, length) =>
      forFliers(
        procedure((block) => ({ ...meshes.cast(block, from, direction, length) })),
        length,
      ),
    isOpen(from, to, clearance) {
      const { isOpen } = procedure((block) => ({ isOpen: isLineOpen(block, meshes, from, to, clearance) }));
      return self.isFlier.select(isOpen, bool(true));
    },
    isInside(point, isThorough) {
      const { isInside } = procedure((block) => ({ isInside: meshes.isInside(block, justAbove(point), isThorough) }));
      return self.isFlier.select(isInside, bool(false));
    },
    wayOut: (block, from, isBarred) => wayOutOfMeshes(block, meshes, justAbove(from), isBarred),
    stop: (block, from, to, hasRoom) => stopAtMeshes(block, meshes, from, to, hasRoom),
    cover: (threat, radius, margin, context) => coverBehind(meshes, threat, radius, margin, context),
  };
}
