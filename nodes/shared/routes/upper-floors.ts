// Grid Planner and a walker's Roadmap plan over one flat map. These say so where a graph has more floors than that.
import { tripleAt } from '../../../src/geometry/vectors';
import { groundHeight, vec3 } from '../../../src/sdk';
import type { BuildContext, Field, Float, LiveJobDefinition, Obstacle, Vec3 } from '../../../src/sdk';
import { warnIfOnLevel } from './on-level';
import { MESHES, type ShapedMesh } from '../solids/meshes';

const CENSUS_SECONDS = 2;
const MOST_ASKED = 64;
/** In metres: a floor is an upper one if it is this far up, and a goal is on it if it is within this of it. */
const STOREY = 1;

const UPSTAIRS =
  'A goal is on an upper floor, but this plans over the ground, and leads to the place beneath it. Use a Level Planner.';

const upstairsJob: LiveJobDefinition<{ meshes: readonly ShapedMesh[]; ground: Field | undefined }> = {
  name: 'goals upstairs',
  run({ meshes, ground }, census, before) {
    const goals = (census?.species ?? []).flatMap(({ ids, reports }) =>
      Array.from(ids.subarray(0, MOST_ASKED), (_, agent) => tripleAt(reports.goal!, agent * 3)),
    );
    const isUpstairs = goals.some(([x, y, z]) =>
      meshes.some(({ shape }) => {
        const hit = shape.tree.cast([x, y + STOREY / 2, z], [0, -1, 0], STOREY * 1.5);
        return hit !== undefined && hit.point[1] > groundHeight(ground, x, z) + STOREY;
      }),
    );
    const warning = isUpstairs ? UPSTAIRS : undefined;
    return before && before.warning === warning ? before : { warning };
  },
};

export function warnOfUpperFloors(
  obstacles: readonly Obstacle[],
  goal: { centre: Vec3; height: Float },
  context: BuildContext,
): void {
  warnIfOnLevel('plans over one flat map. Use a Level Planner in its place.', context);
  const meshes = obstacles.flatMap((obstacle) => MESHES.get(obstacle)?.shaped ?? []);
  if (meshes.length === 0) return;
  const job = context.liveJob(upstairsJob, { meshes, ground: context.ground?.field }, CENSUS_SECONDS);
  const place = vec3(goal.centre.x, goal.height, goal.centre.z);
  context.report(job, 'goal', place, place);
}
