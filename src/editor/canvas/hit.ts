import { type Pair } from '../../document/types';
import { gapBetween } from '../../geometry/segments';
import { grown, holdsPoint } from './geometry';
import { pathOf, type Port, type CanvasScene, type SceneAnnotation, type SceneNode, type SceneWire } from './scene';
import { fieldsOf, FOLD_BUTTON, MORE_BUTTON, portTypeOf, type InputRow } from './shape';
import { distanceToWire } from './wire-path';

export const FRAME_TITLE_HEIGHT = 26;
const CORNER = 14;

/** One box that edits a value. `axis` is 0 unless the value is a vector. */
export interface FieldHit {
  readonly node: SceneNode;
  readonly row: InputRow;
  readonly axis: number;
}

export type Hit =
  | { readonly on: 'port'; readonly node: SceneNode; readonly port: Port }
  | ({ readonly on: 'field' } & FieldHit)
  | { readonly on: 'node' | 'fold' | 'more'; readonly node: SceneNode }
  | { readonly on: 'wire'; readonly wire: SceneWire }
  | { readonly on: 'annotation' | 'corner'; readonly annotation: SceneAnnotation }
  | { readonly on: 'canvas' };

/** What lies at a point of the graph. `reach` is how far from a port or a wire still counts. */
export function hitAt(scene: CanvasScene, point: Pair, reach: number): Hit {
  const node = (scene.getNodeOnPos(...point) ?? scene.getNodeOnPos(...point, undefined, reach)) as SceneNode | null;
  const onNode = node && hitOnNode(node, point, reach);
  if (onNode) return onNode;
  const wire = wireNear(scene.wires.values(), point, reach * 0.7);
  if (wire) return { on: 'wire', wire };
  for (const annotation of scene.annotations.toReversed()) {
    const { box, kind } = annotation;
    if (gapBetween(point, [box.x + box.width - 4, box.y + box.height - 4]) < CORNER) {
      return { on: 'corner', annotation };
    }
    // The inside of a frame is canvas, so that nodes can be added and box-selected there.
    if (holdsPoint(kind === 'frames' ? { ...box, height: FRAME_TITLE_HEIGHT } : box, point)) {
      return { on: 'annotation', annotation };
    }
  }
  return { on: 'canvas' };
}

export function wireNear(wires: Iterable<SceneWire>, point: Pair, reach: number): SceneWire | undefined {
  let nearest: SceneWire | undefined;
  for (const wire of wires) {
    const distance = distanceToWire(pathOf(wire), point, reach);
    if (distance < reach) {
      nearest = wire;
      reach = distance;
    }
  }
  return nearest;
}

function hitOnNode(node: SceneNode, point: Pair, reach: number): Hit | undefined {
  const { box, shape, nodeId } = node;
  const local: Pair = [point[0] - box.x, point[1] - box.y];
  const side = local[0] < box.width / 2 ? 'in' : 'out';
  const rows = side === 'in' ? shape.inputs.filter((row) => portTypeOf(row.spec)) : shape.outputs;
  const away = ({ y }: { y: number }): number => gapBetween(local, [side === 'in' ? 0 : box.width, y]);
  const [nearest] = rows.toSorted((a, b) => away(a) - away(b));
  if (nearest && away(nearest) <= reach && !holdsPoint({ ...grown(box, -9), y: box.y, height: box.height }, point)) {
    return { on: 'port', node, port: { node: nodeId, side, name: nearest.name } };
  }
  if (!holdsPoint(box, point)) return undefined;
  if (node.definition?.role === 'reroute') return { on: 'node', node };
  if (holdsPoint(FOLD_BUTTON, local)) return { on: 'fold', node };
  if (shape.more > 0 && holdsPoint(MORE_BUTTON, local)) return { on: 'more', node };
  for (const row of shape.inputs) {
    const axis = fieldsOf(row).findIndex((field) => holdsPoint(grown(field, 1), local));
    if (axis >= 0) return { on: 'field', node, row, axis };
  }
  return { on: 'node', node };
}
