import type { MeshShape } from '../../../src/geometry/meshes/mesh-shape';
import { tripleAt } from '../../../src/geometry/vectors';
import type { Census, JobResult, Triple } from '../../../src/sdk';
import type { ShapedMesh } from '../solids/meshes';

const STARTS_SAMPLED = 1000;
/** As a share of a species. */
const MOST = 0.7;
const FEW = 0.02;
const UP: Triple = [0, 1, 0];
const DOWN: Triple = [0, -1, 0];

export interface StartsInput {
  readonly meshes: readonly ShapedMesh[];
  /** From an agent's position up to its middle. */
  readonly lift: number;
}

/** Says where the guess at what is solid has gone against where a species starts. */
export function judgeStarts({ meshes, lift }: StartsInput, census: Census | undefined): JobResult {
  const places = census?.species[0]?.reports.start ?? new Float32Array();
  const count = Math.min(places.length / 3, STARTS_SAMPLED);
  const starts = Array.from({ length: count }, (_, sample) => {
    const [x, y, z] = tripleAt(places, Math.floor((sample * places.length) / 3 / count) * 3);
    return [x, y + lift, z] as const;
  });
  const shareIn = (test: (shape: MeshShape, start: Triple) => boolean): number =>
    starts.filter((start) => meshes.some(({ shape }) => test(shape, start))).length / count;
  if (shareIn((shape, start) => shape.isInside(start)) > MOST)
    return {
      warning:
        "Most of its agents were to start within a closed part of a mesh, which is solid, so they were put outside. If it is a room, set that Mesh's inside to hollow, and restart.",
    };
  const isOverOrUnder = ({ tree }: MeshShape, start: Triple): boolean =>
    !!(tree.cast(start, DOWN) ?? tree.cast(start, UP));
  const isBeneath = ({ tree }: MeshShape, start: Triple): boolean => !tree.cast(start, DOWN) && !!tree.cast(start, UP);
  const beneath = lift > 0 ? 0 : shareIn(isBeneath);
  if (beneath > FEW && beneath < MOST && shareIn(isOverOrUnder) > 1 - FEW)
    return {
      warning:
        'Some of its agents start under the ground of a mesh, which has no underside, and cannot come up. Wire in a spawn region that lies above it, and restart.',
    };
  const shutIn = shareIn((shape, start) => shape.isInRoom(start) && !shape.isInside(start));
  if (!(shutIn > 0 && shutIn < 1 - MOST)) return {};
  return {
    warning:
      "A few of its agents start shut in a closed part of a mesh that faces inwards, and so is taken for a room. If it is no room, set that Mesh's inside to solid, and restart.",
  };
}
