// Building a floor takes about a second, so a solid that a game keeps moving is taken out of the level. It is then
// _loose_: in the way as any obstacle is, but neither walked on nor planned round.
import { distanceBetween } from '../../../src/geometry/vectors';
import type {
  BuildContext,
  Job,
  JobDefinition,
  JobResult,
  LooseSolids,
  Obstacle,
  Solid,
  Solids,
} from '../../../src/sdk';
import { isSameData } from '../solids/changed-solids';
import { MESHES } from '../solids/meshes';

/** In metres. A longer move puts a solid somewhere else in the level, as when a door is shut. */
const LONGEST_STRIDE = 1;
const MANY_CHANGES = 10;

const REBUILT = `The game has changed the level ${MANY_CHANGES} times or more, and each change builds the whole floor again. Wire what changes often into a crowd rule or Avoid instead, and use a Box or Game Obstacles for it, not a Mesh.`;
const UNHEEDED =
  'The game moves some of these obstacles, so routes do not go round them, and they push walkers aside. Wire them into a crowd rule or Avoid too, and walkers will keep out of their way.';

/** For each obstacle, the places in its list of the solids that are loose. */
type Marks = readonly (readonly number[])[];

interface Sorting extends JobResult {
  /** Nothing, if none is loose. */
  readonly saved: Marks | undefined;
  readonly kept?: { readonly obstacles: readonly Solids[]; readonly changes: number };
}

interface Sorted {
  readonly obstacles: readonly Solids[];
  readonly sorting: Sorting;
}

const sortingJob: JobDefinition<{ obstacles: readonly Solids[] }, Sorting> = {
  name: 'sorting of solids',
  run: ({ obstacles }) =>
    sortingOf(
      obstacles,
      obstacles.map((obstacle) => marksOf(obstacle, { solids: [] }, [])),
      0,
    ),
  repair({ obstacles }, { saved, kept }) {
    const before = kept?.obstacles ?? obstacles;
    const marks = obstacles.map((obstacle, at) => marksOf(obstacle, before[at] ?? obstacle, saved?.[at] ?? []));
    const isSame = obstacles.every(
      (obstacle, at) =>
        obstacle === before[at] ||
        isSameData(without(obstacle, marks[at]), without(before[at] ?? obstacle, saved?.[at])),
    );
    return sortingOf(obstacles, marks, (kept?.changes ?? 0) + (isSame ? 0 : 1));
  },
};

const fixedJob: JobDefinition<Sorted, JobResult & { obstacles: readonly Solids[] }> = {
  name: 'fixed solids',
  isPlain: true,
  run: ({ obstacles, sorting }) => ({
    obstacles: obstacles.map((obstacle, at) => without(obstacle, sorting.saved?.[at])),
  }),
};

const looseJob: JobDefinition<Sorted & { heeders: readonly boolean[] }, Solids> = {
  name: 'loose solids',
  run: ({ obstacles, sorting: { saved = [] }, heeders }) => {
    const solids = saved.flatMap((marks, at) => marks.flatMap((mark) => obstacles[at]?.solids[mark] ?? []));
    return { solids, warning: solids.length > 0 && heeders.length === 0 ? UNHEEDED : undefined };
  },
};

/** What the floor is built from, and what is loose. Only a game makes anything loose. */
export function sortSolids(
  obstacles: readonly Obstacle[],
  context: BuildContext,
): {
  fixed: Job<JobResult & { obstacles: readonly Solids[] }> | { obstacles: readonly Obstacle[] };
  loose?: LooseSolids;
} {
  if (!context.isInGame) return { fixed: { obstacles } };
  const sorted = { obstacles, sorting: context.job(sortingJob, { obstacles }) };
  const fixed = context.job(fixedJob, sorted);
  const from = obstacles.filter((obstacle) => !MESHES.has(obstacle));
  if (from.length === 0) return { fixed };
  // The nodes that steer round them add to this, after this node is built and before the job is planned.
  const heeders: boolean[] = [];
  return {
    fixed,
    loose: { from, obstacle: context.job(looseJob, { ...sorted, heeders }), heed: () => heeders.push(true) },
  };
}

function sortingOf(obstacles: readonly Solids[], marks: Marks, changes: number): Sorting {
  return {
    saved: marks.some(({ length }) => length > 0) ? marks : undefined,
    kept: { obstacles, changes },
    warning: changes >= MANY_CHANGES ? REBUILT : undefined,
  };
}

/** A game works a velocity out for any move, and one that dies away must not count as a change of the level. */
function without(obstacle: Solids, marks: readonly number[] = []): Solids {
  if (marks.length === 0 && !obstacle.solids.some(({ velocity }) => velocity)) return obstacle;
  const loose = new Set(marks);
  return {
    solids: obstacle.solids.flatMap(({ shape, centre, half, yaw }, at) =>
      loose.has(at) ? [] : { shape, centre, half, yaw },
    ),
  };
}

function marksOf(now: Solids, before: Solids, marks: readonly number[]): readonly number[] {
  if (now === before || now.mesh) return marks;
  const isStride = (a: Solid, b: Solid): boolean => distanceBetween(a.centre, b.centre) <= LONGEST_STRIDE;
  if (now.outlines) {
    const hasSlid =
      now.solids.length === before.solids.length &&
      now.solids.every((solid, at) => isStride(solid, before.solids[at]!));
    return marks.length > 0 || (hasSlid && !isSameData(now, before)) ? [...now.solids.keys()] : [];
  }
  // Solids may have changed places in the list.
  const wasLoose = new Set(marks);
  const others = [...now.solids.keys()].filter((at) => now.solids[at] !== before.solids[at]);
  const left = new Map(
    before.solids.flatMap((solid, at) => (solid === now.solids[at] ? [] : [[placeOf(solid), at] as const])),
  );
  const same = new Map(others.map((at) => [at, left.get(placeOf(now.solids[at]!))]));
  for (const at of others) left.delete(placeOf(now.solids[at]!));
  const gone = [...left.values()];
  return [...now.solids.keys()].filter((at) => {
    const stayed = same.has(at) ? same.get(at) : at;
    if (stayed !== undefined) return wasLoose.has(stayed);
    const solid = now.solids[at]!;
    const isLike = (old: number): boolean =>
      before.solids[old]!.shape === solid.shape && isSameData(before.solids[old]!.half, solid.half);
    const isLoose = (old: number): boolean =>
      isLike(old) && (wasLoose.has(old) || isStride(solid, before.solids[old]!));
    if (before.solids[at] && left.has(placeOf(before.solids[at])) && isLoose(at)) return true;
    return gone.some(isLike) ? gone.some(isLoose) : solid.velocity !== undefined;
  });
}

function placeOf({ shape, centre, half, yaw = 0 }: Solid): string {
  return [shape, centre, half, yaw].join();
}
