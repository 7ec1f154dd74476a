// Whatever moves a model's vertices, as one list of bones and one of morph targets.

import type { Accessor, Node, Primitive, Skin } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { formatCount } from '../../document/limits';
import { fail } from '../../document/problems';
import { INFLUENCES, MATRIX_FLOATS, RIG_LIMITS } from '../../document/rigs/rig';
import { morphsAt, placesAt, REST, type Take } from './tracks';

/** A primitive as one node shows it. */
export interface Piece {
  readonly node: Node;
  readonly primitive: Primitive;
}

interface Bone {
  readonly node: Node;
  /** From the vertices as they are stored to the node's own space. */
  readonly bind: mat4;
}

/** The vertices of one skin, or of one rigid node, are stored within −1 to 1 whatever their units. */
interface Space {
  readonly low: number[];
  readonly high: number[];
  readonly bones: Map<number, number>;
}

const elementOf = (accessor: Accessor | null | undefined, index: number): number[] =>
  accessor?.getElement(index, [] as number[]) ?? [];

function skinOf({ node, primitive }: Piece): Skin | null {
  return primitive.getAttribute('JOINTS_0') && primitive.getAttribute('WEIGHTS_0') ? node.getSkin() : null;
}

export class Skeleton {
  readonly bones: Bone[] = [];
  /** Those that some clip changes. The others are worked into the vertices. */
  readonly targets: { readonly node: Node; readonly index: number }[] = [];
  hasDroppedInfluences = false;
  private readonly spaces = new Map<Skin | Node, Space>();

  constructor(pieces: readonly Piece[], takes: readonly Take[]) {
    for (const piece of pieces) {
      const { low, high } = this.spaceOf(piece);
      const positions = piece.primitive.getAttribute('POSITION')!;
      positions.getMinNormalized([]).forEach((part, axis) => (low[axis] = Math.min(low[axis]!, part)));
      positions.getMaxNormalized([]).forEach((part, axis) => (high[axis] = Math.max(high[axis]!, part)));
    }
    for (const node of new Set(pieces.map((piece) => piece.node))) {
      if (!takes.some(({ tracks }) => tracks.get(node)?.weights)) continue;
      const count = node.getMesh()!.listPrimitives()[0]!.listTargets().length;
      if (this.targets.length + count > RIG_LIMITS.targets)
        fail('limit', `It has more than the limit of ${RIG_LIMITS.targets} animated morph targets.`);
      for (let index = 0; index < count; index++) this.targets.push({ node, index });
    }
  }

  private spaceOf(piece: Piece): Space {
    const owner = skinOf(piece) ?? piece.node;
    if (!this.spaces.has(owner))
      this.spaces.set(owner, { low: Array(3).fill(Infinity), high: Array(3).fill(-Infinity), bones: new Map() });
    return this.spaces.get(owner)!;
  }

  /** Reads the vertices of a piece. */
  readerOf(piece: Piece): VertexReader {
    const { node, primitive } = piece;
    const { low, high, bones } = this.spaceOf(piece);
    const middle = low.map((part, axis) => (part + high[axis]!) / 2);
    const reach = Math.max(...high.map((part, axis) => part - middle[axis]!)) || 1;
    const skin = skinOf(piece);
    const joints = skin?.listJoints();
    const boneOf = (joint: number): number => {
      if (bones.has(joint)) return bones.get(joint)!;
      const unbind = skin?.getInverseBindMatrices();
      const bind = mat4.translate([], unbind ? elementOf(unbind, joint) : mat4.identity([]), middle);
      if (this.bones.length === RIG_LIMITS.bones)
        fail('limit', `It has more than the limit of ${formatCount(RIG_LIMITS.bones)} bones and separate parts.`);
      this.bones.push({ node: joints ? joints[joint]! : node, bind: mat4.scale(bind, bind, [reach, reach, reach]) });
      return bones.set(joint, this.bones.length - 1).get(joint)!;
    };
    const positions = primitive.getAttribute('POSITION');
    const shapes = primitive.listTargets().map((target) => target.getAttribute('POSITION'));
    const firstTarget = this.targets.findIndex((target) => target.node === node);
    const settled = firstTarget < 0 ? [...morphsAt(REST, 0, node).entries()].filter(([, weight]) => weight !== 0) : [];
    const sets = [0, 1].map((set) => ['JOINTS', 'WEIGHTS'].map((name) => primitive.getAttribute(`${name}_${set}`)));
    return {
      firstTarget,
      position(vertex) {
        const place = elementOf(positions, vertex);
        for (const [shape, weight] of settled)
          elementOf(shapes[shape], vertex).forEach((part, axis) => (place[axis]! += part * weight));
        return [0, 1, 2].map((axis) => (place[axis]! - middle[axis]!) / reach);
      },
      offsets: (vertex) =>
        firstTarget < 0 ? [] : shapes.map((shape) => elementOf(shape, vertex).map((part) => part / reach)),
      pulls: (vertex) => {
        if (!skin) return [[boneOf(0), 1]];
        const pulls = sets
          .flatMap(([named, weights]) => {
            const strengths = elementOf(weights, vertex);
            return elementOf(named, vertex).map((joint, at) => [joint, strengths[at] ?? 0] as const);
          })
          .filter(([, weight]) => weight > 0)
          .sort((a, b) => b[1] - a[1]);
        this.hasDroppedInfluences ||= pulls.splice(INFLUENCES).length > 0;
        const total = pulls.reduce((sum, [, weight]) => sum + weight, 0);
        return total > 0 ? pulls.map(([joint, weight]) => [boneOf(joint), weight / total]) : [[boneOf(0), 1]];
      },
    };
  }

  /** Writes one frame, of the bones that the vertices read so far follow. */
  pose(take: Take, time: number, frame: number, into: { matrices: Float32Array; morphs: Float32Array }): void {
    const placeOf = placesAt(take, time);
    this.bones.forEach(({ node, bind }, bone) => {
      const rows = mat4.transpose([], mat4.multiply([], placeOf(node), bind)) as number[];
      into.matrices.set(rows.slice(0, MATRIX_FLOATS), (frame * this.bones.length + bone) * MATRIX_FLOATS);
    });
    let weights: number[] = [];
    this.targets.forEach(({ node, index }, target) => {
      if (index === 0) weights = morphsAt(take, time, node);
      into.morphs[frame * this.targets.length + target] = weights[index] ?? 0;
    });
  }
}

export interface VertexReader {
  /** Where the piece's morph targets start among the skeleton's, or −1. */
  readonly firstTarget: number;
  position(vertex: number): number[];
  offsets(vertex: number): number[][];
  /** The strongest first. They add up to 1. */
  pulls(vertex: number): (readonly [bone: number, weight: number])[];
}
