// A mesh is moved, turned and scaled by the middle of its bottom, wherever its file's origin lies.
import { setInput } from '../../document/edits';
import { getOwn, type GraphDocument, type Pair, type Triple } from '../../document/types';
import { isWire } from '../../document/wires';
import { toCentimetres } from '../../editor/sizing';
import { blend, minus, plus } from '../../geometry/vectors';
import { bottomOf, placedPoint, type Box, type Placement } from '../../geometry/world-fit';
import type { SceneLayout } from '../../worker/protocol';

export interface MeshPose extends Placement {
  readonly box: Box;
  /** Its inputs that no wire feeds. */
  readonly free: readonly ('turn' | 'scale')[];
}

const DEGREE = Math.PI / 180;
/** How far out the handle that turns it stands, as a share of the way to its side. */
const TURN_REACH = 1.15;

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

export function gripsOf(pose: MeshPose): Record<'point' | 'turn' | 'scale', Triple> {
  const [first, , scale, last] = cornersOf(pose) as [Triple, Triple, Triple, Triple];
  const point = blend(first, scale, 0.5);
  return { point, scale, turn: blend(point, last, TURN_REACH) };
}

/** With the handle that turns it, or the one that scales it, taken from one point on the map to another. */
export function reposed(
  document: GraphDocument,
  id: string,
  pose: MeshPose,
  input: 'turn' | 'scale',
  [from, to]: readonly [Pair, Pair],
): GraphDocument {
  const pivot = gripsOf(pose).point;
  const angleOf = ([x, z]: Pair): number => Math.atan2(pivot[2] - z, x - pivot[0]);
  const reachOf = ([x, z]: Pair): number => Math.max(Math.hypot(x - pivot[0], z - pivot[2]), 1e-3);
  const degrees = Math.round((pose.yaw + angleOf(to) - angleOf(from)) / DEGREE);
  const turn = degrees - 360 * Math.round(degrees / 360);
  const scale = Math.max(Number(((pose.scale * reachOf(to)) / reachOf(from)).toPrecision(3)), 1e-6);
  const changed = input === 'turn' ? { ...pose, yaw: turn * DEGREE } : { ...pose, scale };
  const position = plus(pose.position, minus(pivot, gripsOf(changed).point)).map(toCentimetres);
  return setInput(setInput(document, id, input, input === 'turn' ? turn : scale), id, 'position', position);
}
