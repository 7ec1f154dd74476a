// A mesh is moved, turned and scaled by the middle of its bottom, wherever its file's origin lies.
import { setInput } from '../../document/edits';
import { getOwn, type GraphDocument, type Pair, type Triple } from '../../document/types';
import { isWire } from '../../document/wires';
import { toCentimetres } from '../../editor/sizing';
import { blend, minus, movedAlong, plus, yawed } from '../../geometry/vectors';
import { bottomOf, placedPoint, type Box, type Placement } from '../../geometry/world-fit';
import { surfaceAt, type Field } from '../../ir/scene';
import type { SceneLayout } from '../../worker/protocol';

export interface MeshPose extends Placement {
  readonly box: Box;
  /** Its inputs that no wire feeds. */
  readonly free: readonly ('turn' | 'scale')[];
}

const DEGREE = Math.PI / 180;
/** In metres: a mesh that is further above the ground than this is meant to be in the air. */
const HOVER = 0.5;

/** Typed values are newer than the picture's. */
export function poseOf(
  { nodes }: GraphDocument,
  { node, box, ...drawn }: SceneLayout['meshes'][number],
  position: Triple,
): MeshPose {
  const inputs = getOwn(nodes, node)?.inputs;
  const free = (['turn', 'scale'] as const).filter((input) => !isWire(inputs?.[input]));
  const yaw = typeof inputs?.turn === 'number' ? inputs.turn * DEGREE : drawn.yaw;
  return { box, free, position, yaw, scale: typeof inputs?.scale === 'number' ? inputs.scale : drawn.scale };
}

export function cornersOf(pose: MeshPose): Triple[] {
  return bottomOf(pose.box).map((corner) => placedPoint(corner, pose));
}

export function pivotOf(pose: MeshPose): Triple {
  const [first, , opposite] = cornersOf(pose);
  return blend(first!, opposite!, 0.5);
}

/** The pivot of a mesh that stands on the land, or in it. */
export function footOnLand(pose: MeshPose | undefined, ground: Field | undefined): Triple | undefined {
  const pivot = pose && pivotOf(pose);
  return pivot && ground && pivot[1] <= surfaceAt(ground, pivot[0], pivot[2]) + HOVER ? pivot : undefined;
}

/** The handles that turn and scale it stand so many metres from its pivot, since a level's own corners are often out of sight. */
export function gripsOf(pose: MeshPose, reach: number): Record<'point' | 'turn' | 'scale', Triple> {
  const point = pivotOf(pose);
  const along = (axis: Triple): Triple => movedAlong(point, yawed(axis, pose.yaw), reach);
  return { point, turn: along([-1, 0, 0]), scale: along([Math.SQRT1_2, 0, Math.SQRT1_2]) };
}

/** With the handle that turns it, or the one that scales it, taken from one point on the map to another. */
export function reposed(
  document: GraphDocument,
  id: string,
  pose: MeshPose,
  input: 'turn' | 'scale',
  [from, to]: readonly [Pair, Pair],
): GraphDocument {
  const pivot = pivotOf(pose);
  const angleOf = ([x, z]: Pair): number => Math.atan2(pivot[2] - z, x - pivot[0]);
  const reachOf = ([x, z]: Pair): number => Math.max(Math.hypot(x - pivot[0], z - pivot[2]), 1e-3);
  const degrees = Math.round((pose.yaw + angleOf(to) - angleOf(from)) / DEGREE);
  const turn = degrees - 360 * Math.round(degrees / 360);
  const scale = Math.max(Number(((pose.scale * reachOf(to)) / reachOf(from)).toPrecision(3)), 1e-6);
  const changed = input === 'turn' ? { ...pose, yaw: turn * DEGREE } : { ...pose, scale };
  const position = plus(pose.position, minus(pivot, pivotOf(changed))).map(toCentimetres);
  return setInput(setInput(document, id, input, input === 'turn' ? turn : scale), id, 'position', position);
}
