import { setInput } from '../../document/edits';
import { getOwn, type GraphDocument, type Json, type Pair, type Triple } from '../../document/types';
import { isWire } from '../../document/wires';
import type { Definitions } from '../../compiler/definitions';
import { nameIn } from '../../editor/node-names';
import { toCentimetres } from '../../editor/sizing';
import { splineThrough } from '../../geometry/spline';
import type { NodeDefinition } from '../../sdk/node';
import { heedsNoHeightIn } from '../../sdk/on-foot';
import type { SceneLayout } from '../../worker/protocol';
import { poseOf, type MeshPose } from './mesh-handles';

/** An unwired input of a top-level node that marks one or more points in the world. */
export interface Place {
  readonly node: string;
  readonly input: string;
  readonly title: string;
  readonly shape: 'point' | 'points' | 'outline';
  /** Those of an outline have a y of 0. */
  readonly points: readonly Triple[];
  readonly fewest: number;
  readonly isTerrain: boolean;
  /** Whether its height counts for nothing, as a terrain feature's does not. */
  readonly isOnMap: boolean;
  /** Whether it is for walkers, to whom it lies on the ground at whatever height it is written. */
  readonly isOnFoot: boolean;
  /** Whether its last point is joined to its first. */
  readonly isClosed: boolean;
  /** Whether it is a spline through its points. */
  readonly isCurved: boolean;
  /** Whether it is drawn as a bare line, which only its name tells from the others. */
  readonly isBareLine: boolean;
  /** Of a round feature, unless that is wired. */
  readonly radius?: number;
  /** Of a mesh, once it is drawn. */
  readonly pose?: MeshPose;
}

const RIM_POINTS = 36;

function isNumbers(value: unknown, length: number): value is number[] {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

function pointsOf(shape: Place['shape'], value: unknown): Triple[] | undefined {
  const list: unknown = shape === 'point' ? [value] : value;
  if (!Array.isArray(list) || list.length === 0) return undefined;
  if (!list.every((item) => isNumbers(item, shape === 'outline' ? 2 : 3))) return undefined;
  return list.map(([x, y, z]): Triple => (shape === 'outline' ? [x!, 0, y!] : [x!, y!, z!]));
}

/** The input that is the centre of a round feature. */
export function discInput({ inputs, outputs }: NodeDefinition): string | undefined {
  if (!Object.values(outputs).includes('feature') || typeof inputs.radius?.default !== 'number') return undefined;
  return Object.keys(inputs).find((name) => inputs[name]!.isPlace && inputs[name]!.type === 'vec3');
}

export function placesIn(
  document: GraphDocument,
  definitions: Definitions,
  meshes: SceneLayout['meshes'] = [],
): Place[] {
  const servesWalkers = heedsNoHeightIn(document, definitions);
  return Object.entries(document.nodes).flatMap(([id, node]) => {
    const definition = definitions.get(node.type);
    if (!definition || node.muted) return [];
    const valueOf = (input: string): unknown => getOwn(node.inputs, input) ?? getOwn(definition.inputs, input)?.default;
    return Object.entries(definition.inputs).flatMap(([input, spec]): Place[] => {
      if (!spec.isPlace || isWire(getOwn(node.inputs, input))) return [];
      const shape = spec.type === 'points' || spec.type === 'outline' ? spec.type : 'point';
      const points = pointsOf(shape, valueOf(input));
      if (!points) return [];
      const fewest = shape === 'point' ? 1 : (spec.min ?? 1);
      const isTerrain = Object.values(definition.outputs).includes('feature');
      const isOnMap = shape === 'outline' || isTerrain;
      // An obstacle is seen at its height, whoever avoids it.
      const isOnFoot = !isOnMap && servesWalkers(id) && !Object.values(definition.outputs).includes('obstacle');
      const isClosed = shape !== 'point' && (fewest >= 3 || valueOf('closed') === true);
      const isCurved = valueOf('curved') === true;
      const isMarker = definition.role === 'reporter' || Object.values(definition.outputs)[0] === 'region';
      const isBareLine = shape === 'outline' && isMarker && !isWire(getOwn(node.inputs, 'region'));
      const reach = discInput(definition) === input && valueOf('radius');
      const radius = typeof reach === 'number' ? reach : undefined;
      const mesh = meshes.find((each) => each.node === id);
      return [
        {
          node: id,
          input,
          title: nameIn(document, id, definitions),
          shape,
          points,
          fewest,
          isTerrain,
          isOnMap,
          isOnFoot,
          isClosed,
          isCurved,
          isBareLine,
          radius,
          pose: mesh && poseOf(document, mesh, points[0]!),
        },
      ];
    });
  });
}

export function onMap([x, , z]: Triple): Pair {
  return [x, z];
}

/** A circle on the map. */
export function rimOf([x, z]: Pair, radius: number): Pair[] {
  return Array.from({ length: RIM_POINTS }, (_, at) => {
    const angle = (at / RIM_POINTS) * 2 * Math.PI;
    return [x + Math.cos(angle) * radius, z + Math.sin(angle) * radius];
  });
}

/** What a place covers or follows on the map: its outline, or its rim. */
export function edgeOf({ shape, points, radius, isClosed, isCurved }: Place): readonly Pair[] | undefined {
  if (radius !== undefined) return rimOf(onMap(points[0]!), radius);
  if (shape !== 'outline') return undefined;
  return isCurved ? splineThrough(points.map(onMap), isClosed) : points.map(onMap);
}

export function setPoints(document: GraphDocument, place: Place, points: readonly Triple[]): GraphDocument {
  const written: Json[] = place.shape === 'outline' ? points.map(onMap) : [...points];
  return setInput(document, place.node, place.input, place.shape === 'point' ? written[0] : written);
}

/** Moves one of a place's points, or with no index all of them. What moves is rounded to centimetres. */
export function movePlace(
  document: GraphDocument,
  place: Place,
  index: number | undefined,
  by: Triple,
  heightAt?: (point: Pair) => number,
): GraphDocument {
  const moved = (point: Triple): Triple => {
    const [x, y, z] = point.map((part, axis) => (by[axis] === 0 ? part : toCentimetres(part + by[axis]!)));
    return [x!, heightAt ? toCentimetres(heightAt([x!, z!])) : y!, z!];
  };
  const points = place.points.map((point, at) => (index === undefined || at === index ? moved(point) : point));
  return setPoints(document, place, points);
}
