import { input, sampleGround, self, vec3, world } from '../../../src/sdk';
import type { Block, BuildContext, Float, Obstacle, Rows, Solids, Vec3 } from '../../../src/sdk';
import { cellRow, forEachListed } from '../maths/cell-lists';
import { solidInput } from './heeded-solids';
import { packSolid, readSolid, type Convex, type Room } from './kernel-solid';
import { packPrism, readTriangle, TRIANGLE_ROWS } from './kernel-triangle';
import { indexByMovement } from './meshes';
import { nearbyJob } from './nearby-job';
import { MOST_LISTED, roomOf } from './solid-index';

// A sense measures, so it meets a polygon as its triangles, and not as the boxes that stand in for it in steering.

export const SENSE_INPUTS = {
  obstacles: input.many('obstacle', { help: 'Any kind. A Terrain brings its trees and buildings.' }),
  from: input.optional('vec3', { unit: 'm', rate: 'agent', help: 'Unwired, from where the agent is.' }),
  edges: input.bool(false, {
    rate: 'constant',
    whenIdle: 'Only a world whose edges bounce has walls.',
    help: "Whether it senses the world's own walls too.",
  }),
  solid: solidInput(),
};

interface Sensed {
  readonly obstacles: readonly Solids[];
  readonly reach: number;
  readonly room: Room;
}

const solidsJob = nearbyJob<Sensed>('sensed solids', ({ solids, filled }, { reach, room }) =>
  filled ? [] : solids.map((solid) => packSolid(solid, room, reach)),
);

const trianglesJob = nearbyJob<Sensed>('sensed triangles', (obstacle, { reach }) => packPrism(obstacle, reach));

/** Visits each piece that lies within the index's reach of a point, or within `further`, and perhaps more. */
export type EachSensed = (
  block: Block,
  point: Vec3,
  visit: (block: Block, piece: Convex) => void,
  further?: Float,
) => void;

export function indexForSensing(obstacles: readonly Obstacle[], reach: Float, context: BuildContext): EachSensed {
  if (obstacles.length === 0) return () => {};
  const tableOf = (job: typeof solidsJob): Rows =>
    indexByMovement(obstacles, context, (met, isOnLevel) =>
      context.job(job, { obstacles: met, reach, room: roomOf(context, isOnLevel) }),
    );
  const kinds = [
    { table: tableOf(solidsJob), read: readSolid, rows: 2 },
    { table: tableOf(trianglesJob), read: readTriangle, rows: TRIANGLE_ROWS },
  ];
  return (block, point, visit, further) => {
    for (const { table, read, rows } of kinds) {
      forEachListed(
        block,
        cellRow(table, point, further),
        MOST_LISTED,
        (body, row) => visit(body, read(table, row)),
        rows,
      );
    }
  };
}

export interface WorldWall {
  readonly distance: Float;
  /** Into the world. For the floor and the ceiling it is zero to an agent that cannot leave the ground. */
  readonly normal: Vec3;
}

/** The six walls of a world that bounces, as a point sees them. The floor is first, and sinks with ground that lies below 0. */
export function wallsAround(point: Vec3, { ground }: BuildContext): WorldWall[] {
  const { x, y, z } = point;
  const half = world.size.mul(0.5);
  return [
    {
      distance: ground ? y.sub(sampleGround(ground.field, point).height.min(0)) : y,
      normal: vec3(0, self.freedom.y, 0),
    },
    { distance: world.size.y.sub(y), normal: vec3(0, self.freedom.y.neg(), 0) },
    { distance: half.x.add(x), normal: vec3(1, 0, 0) },
    { distance: half.x.sub(x), normal: vec3(-1, 0, 0) },
    { distance: half.z.add(z), normal: vec3(0, 0, 1) },
    { distance: half.z.sub(z), normal: vec3(0, 0, -1) },
  ];
}
