import { setInput } from '../../document/edits';
import { own, type GraphDocument, type Json, type Triple } from '../../document/types';
import { isWire } from '../../document/wires';
import type { Definitions } from '../../compiler/definitions';

/** An unwired input of a top-level node that marks one or more points in the world. */
export interface Place {
  readonly node: string;
  readonly input: string;
  readonly title: string;
  readonly shape: 'point' | 'points' | 'outline';
  /** Those of an outline have a y of 0. */
  readonly points: readonly Triple[];
  /** Whether its height counts for nothing, as a terrain feature's does not. */
  readonly isOnMap: boolean;
  /** Whether an outline goes all the way round an area. */
  readonly isClosed: boolean;
}

function isNumbers(value: unknown, length: number): value is number[] {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

function pointsOf(shape: Place['shape'], value: unknown): Triple[] | undefined {
  const list: unknown = shape === 'point' ? [value] : value;
  if (!Array.isArray(list) || !list.every((item) => isNumbers(item, shape === 'outline' ? 2 : 3))) return undefined;
  return list.map(([x, y, z]): Triple => (shape === 'outline' ? [x!, 0, y!] : [x!, y!, z!]));
}

export function placesIn(document: GraphDocument, definitions: Definitions): Place[] {
  return Object.entries(document.nodes).flatMap(([id, node]) => {
    const definition = definitions.get(node.type);
    if (!definition || node.muted) return [];
    return Object.entries(definition.inputs).flatMap(([input, spec]): Place[] => {
      const entry = own(node.inputs, input);
      if (!spec.isPlace || isWire(entry)) return [];
      const shape = spec.type === 'points' || spec.type === 'outline' ? spec.type : 'point';
      const points = pointsOf(shape, entry ?? spec.default);
      const isOnMap = shape === 'outline' || Object.values(definition.outputs).includes('feature');
      const isClosed = shape === 'outline' && (spec.min ?? 0) >= 3;
      return points
        ? [{ node: id, input, title: node.title ?? definition.title, shape, points, isOnMap, isClosed }]
        : [];
    });
  });
}

/** Moves one of a place's points, or with no index all of them. What moves is rounded to centimetres. */
export function movePlace(document: GraphDocument, place: Place, index: number | undefined, by: Triple): GraphDocument {
  const moved = place.points.map((point, at): Json => {
    const isMoving = index === undefined || at === index;
    const [x, y, z] = point.map((part, axis) =>
      isMoving && by[axis] !== 0 ? Math.round((part + by[axis]!) * 100) / 100 + 0 : part,
    ) as [number, number, number];
    return place.shape === 'outline' ? [x, z] : [x, y, z];
  });
  return setInput(document, place.node, place.input, place.shape === 'point' ? moved[0] : moved);
}
