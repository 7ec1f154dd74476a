import { dot, plus, scaled, tripleAt, type Point3 } from '../vectors';
import { closedPartsOf, type ClosedPart } from './closed-parts';
import { SKYWARD, type INSIDES } from './conventions';
import { areaVector, rayToTriangle, TRIANGLE_FLOATS } from './triangle';
import { buildTree, type Triangles, type TriangleTree } from './triangle-tree';

const CAVITY_SAMPLES = 16;

export interface ShapeOptions {
  readonly inside?: (typeof INSIDES)[number];
  readonly groundAt?: (x: number, z: number) => number;
  /** Makes the largest closed part a room, whichever way it faces. */
  readonly isLargestHollow?: boolean;
}

/** A mesh, ready to be measured. Parts that overlap count as one. */
export class MeshShape {
  /** By a triangle's number, each sign is 1 if it faces out of a solid, or out of a sealed room, −1 if it faces in, and else 0. */
  constructor(
    readonly tree: TriangleTree,
    readonly solidSigns: Int8Array,
    private readonly roomSigns: Int8Array,
  ) {}

  isInside(point: Point3): boolean {
    return windingOf(this.tree, this.solidSigns, point) > 0;
  }

  /** Whether it is in a closed part that is taken to be hollow. */
  isInRoom(point: Point3): boolean {
    return windingOf(this.tree, this.roomSigns, point) > 0;
  }
}

/** How many more surfaces a ray from the point leaves than it enters. */
function windingOf(tree: TriangleTree, signs: Int8Array, point: Point3): number {
  let winding = 0;
  tree.along(point, SKYWARD, Infinity, 0, (slot) => {
    const sign = signs[tree.numbers[slot]!]!;
    if (sign !== 0 && rayToTriangle(tree.corners, slot * TRIANGLE_FLOATS, point, SKYWARD, 0) < Infinity)
      winding += sign * Math.sign(dot(areaVector(tree.corners, slot * TRIANGLE_FLOATS), SKYWARD));
    return Infinity;
  });
  return winding;
}

const trees = new WeakMap<Triangles, TriangleTree>();
const usualShapes = new WeakMap<Triangles, MeshShape>();

/** It is made once for each mesh. */
export function* treeOfMesh(mesh: Triangles): Generator<void, TriangleTree> {
  if (!trees.has(mesh)) trees.set(mesh, yield* buildTree(mesh));
  return trees.get(mesh)!;
}

/** With no options, it is made once for each mesh. Triangles that cover holes are numbered after the mesh's own. */
export function* shapeOfMesh(mesh: Triangles, options?: ShapeOptions): Generator<void, MeshShape> {
  if (!options) {
    if (!usualShapes.has(mesh)) usualShapes.set(mesh, yield* shapeOfMesh(mesh, {}));
    return usualShapes.get(mesh)!;
  }
  const { inside = 'auto', groundAt = () => 0, isLargestHollow = false } = options;
  const tree = yield* treeOfMesh(mesh);
  const count = Math.floor(mesh.indices.length / 3);
  if (inside === 'hollow') return new MeshShape(tree, new Int8Array(count), new Int8Array(count));

  const { parts, facing } = yield* closedPartsOf(tree, { groundAt, coversAll: inside === 'solid' });
  const largest = isLargestHollow ? parts.reduce((most, { volume }) => Math.max(most, volume), 0) : 0;
  const isSolid = ({ volume }: ClosedPart): boolean => inside === 'solid' || (volume > 0 && volume !== largest);
  const solids = parts.filter(isSolid);
  const covers = solids.flatMap((part) => part.covers);
  const solidSigns = new Int8Array(count + covers.length / TRIANGLE_FLOATS);
  const roomSigns = new Int8Array(solidSigns.length);
  const mark = (signs: Int8Array, { triangles }: ClosedPart, sign: number): void =>
    triangles.forEach((slot) => (signs[tree.numbers[slot]!] = facing[slot]! * sign));
  let covered = count;
  for (const part of solids) {
    mark(solidSigns, part, Math.sign(part.volume));
    solidSigns.fill(Math.sign(part.volume), covered, (covered += part.covers.length / TRIANGLE_FLOATS));
  }
  const whole = covers.length > 0 ? yield* buildTree(withCovers(mesh, covers)) : tree;

  const cavities = new Set<ClosedPart>();
  const hollow = parts.filter((part) => !isSolid(part));
  for (const part of hollow) {
    const isBuried = samplesOf(tree, part).every((point) => windingOf(whole, solidSigns, point) > 0);
    if (isBuried && part.covers.length === 0) cavities.add(part);
    yield;
  }
  for (const part of hollow) {
    if (cavities.has(part)) mark(solidSigns, part, 1);
    else mark(roomSigns, part, Math.sign(part.volume));
  }
  return new MeshShape(whole, solidSigns, roomSigns);
}

function withCovers({ positions, indices }: Triangles, covers: readonly number[]): Triangles {
  const own = indices.length - (indices.length % 3);
  const all = {
    positions: new Float32Array(positions.length + covers.length),
    indices: new Uint32Array(own + covers.length / 3).map((_, at) => indices[at] ?? positions.length / 3 + at - own),
  };
  all.positions.set(positions);
  all.positions.set(covers, positions.length);
  return all;
}

/** The middles of some of its triangles, drawn in a little, since a hall's floor may lie in the underside of its shell. */
function samplesOf({ corners }: TriangleTree, { triangles }: ClosedPart): Point3[] {
  const count = Math.min(triangles.length, CAVITY_SAMPLES);
  const middles = Array.from({ length: count }, (_, sample) => {
    const at = triangles[Math.floor((sample * triangles.length) / count)]! * TRIANGLE_FLOATS;
    return scaled([0, 3, 6].map((corner) => tripleAt(corners, at + corner)).reduce(plus), 1 / 3);
  });
  const centre = scaled(middles.reduce(plus), 1 / count);
  return middles.map((middle) => plus(scaled(middle, 0.999), scaled(centre, 0.001)));
}
