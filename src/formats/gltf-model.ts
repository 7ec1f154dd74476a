import { Primitive, type Document, type Node, type Texture } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import { formatCount, LIMITS } from '../document/limits';
import { CORNER_FLOATS } from '../document/packed-model';
import { pictureHeader } from '../document/picture-header';
import { fail } from '../document/problems';
import { linearFromSrgb, srgbFromLinear } from './colour';

const MOST_TRIANGLES = 500_000;
const SAMPLED_SIDE = 512;

/** Four bytes a pixel, from the top left. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

/** Decodes an image file to at most so many pixels a side. Nothing, if it cannot. */
export type Decode = (bytes: Uint8Array, side: number) => Promise<Picture | undefined>;

/** Each primitive that has triangles, with each node that shows it. */
export function piecesIn(document: Document): { node: Node; primitive: Primitive }[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes: Node[] = scene ? [] : root.listNodes();
  scene?.traverse((node) => void nodes.push(node));
  const pieces = [];
  let count = 0;
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (trianglesIn(primitive) > 0) pieces.push({ node, primitive });
      count += trianglesIn(primitive);
      if (count > MOST_TRIANGLES)
        fail('limit', `It has more than the limit of ${formatCount(MOST_TRIANGLES)} triangles. Decimate it first.`);
    }
  }
  if (count === 0) fail('format', 'It has no triangles. Points, lines, lights and cameras cannot be a model.');
  return pieces;
}

/**
 * The triangles of a glTF file's scene in its rest pose, `CORNER_FLOATS` for each corner, in the file's own space. A texture
 * is reduced to a colour at each corner.
 */
export async function readGltfModel(document: Document, decode: Decode, remarks: string[]): Promise<Float32Array> {
  const pieces = piecesIn(document);
  const pictures = new Map<Texture, Picture | undefined>();
  const corners = new Float32Array(
    pieces.reduce((sum, { primitive }) => sum + trianglesIn(primitive), 0) * 3 * CORNER_FLOATS,
  );
  let at = 0;
  let pixels = 0;
  for (const { node, primitive } of pieces) {
    const texture = primitive.getMaterial()?.getBaseColorTexture();
    if (texture && !pictures.has(texture)) {
      pixels += pixelsIn(texture);
      const fits = pixels <= LIMITS.meshPixels && pixelsIn(texture) <= LIMITS.textureSide ** 2;
      pictures.set(texture, fits ? await decode(texture.getImage() ?? new Uint8Array(), SAMPLED_SIDE) : undefined);
    }
    const placeOf = placer(node, primitive);
    const paintOf = painter(primitive, texture ? pictures.get(texture) : undefined);
    for (let triangle = 0, end = trianglesIn(primitive); triangle < end; triangle++) {
      const vertices = verticesOf(primitive, triangle);
      for (const vertex of vertices) {
        corners.set(placeOf(vertex), at);
        corners.set(paintOf(vertex, vertices), at + 3);
        at += CORNER_FLOATS;
      }
    }
  }
  if (!corners.every(Number.isFinite)) fail('format', 'Some of its vertices are missing or are not numbers.');
  if ([...pictures.values()].includes(undefined) && !remarks.some((remark) => remark.startsWith('Textures ')))
    remarks.push('A texture could not be decoded, so its colours are left out.');
  return corners;
}

function pixelsIn(texture: Texture): number {
  const { width = 0, height = 0 } = pictureHeader(texture.getImage() ?? new Uint8Array()) ?? {};
  return width * height;
}

export function trianglesIn(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const count = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return Math.floor(count / 3);
  return mode === Primitive.Mode.TRIANGLE_STRIP || mode === Primitive.Mode.TRIANGLE_FAN ? Math.max(count - 2, 0) : 0;
}

export function verticesOf(primitive: Primitive, triangle: number): number[] {
  const mode = primitive.getMode();
  const indices = primitive.getIndices();
  const first = mode === Primitive.Mode.TRIANGLES ? triangle * 3 : triangle;
  const three = [mode === Primitive.Mode.TRIANGLE_FAN ? 0 : first, first + 1, first + 2];
  return indices ? three.map((index) => indices.getScalar(index)) : three;
}

type Place = [number, number, number];

/** A skinned vertex follows its joints and not its node. */
function placer(node: Node, primitive: Primitive): (vertex: number) => Place {
  const [positions, joints, weights] = ['POSITION', 'JOINTS_0', 'WEIGHTS_0'].map((name) =>
    primitive.getAttribute(name),
  );
  const own = (vertex: number): Place => positions!.getElement(vertex, [0, 0, 0] as Place);
  const skin = node.getSkin();
  if (!skin || !joints || !weights) {
    const matrix = node.getWorldMatrix();
    return (vertex) => vec3.transformMat4([0, 0, 0], own(vertex), matrix) as Place;
  }
  const bones = skin.listJoints();
  const poses = new Map<number, mat4>();
  const poseOf = (joint: number): mat4 => {
    if (!poses.has(joint)) {
      const unbind = skin.getInverseBindMatrices()?.getElement(joint, [] as number[]) ?? mat4.create();
      poses.set(joint, mat4.multiply(mat4.create(), bones[joint]!.getWorldMatrix(), unbind as mat4));
    }
    return poses.get(joint)!;
  };
  return (vertex) => {
    const place = [0, 0, 0] as Place;
    const pulls = weights.getElement(vertex, [] as number[]);
    const total = pulls.reduce((sum, pull) => sum + pull) || 1;
    joints.getElement(vertex, [] as number[]).forEach((joint, at) => {
      if (pulls[at] === 0) return;
      vec3.scaleAndAdd(place, place, vec3.transformMat4([0, 0, 0], own(vertex), poseOf(joint)), pulls[at]! / total);
    });
    return place;
  };
}

/** What has no colour of its own is left for the node to colour. */
function painter(primitive: Primitive, picture: Picture | undefined): (vertex: number, triangle: number[]) => number[] {
  const material = primitive.getMaterial();
  const factor = (material?.getBaseColorFactor() ?? [1, 1, 1]).slice(0, 3);
  const colours = primitive.getAttribute('COLOR_0');
  const places = primitive.getAttribute(`TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`);
  const texelAt = (vertex: number, triangle: number[]): number[] | undefined => {
    if (!picture || !places) return undefined;
    // Halfway to the triangle's middle, since a corner often lies on the border between two patches of colour.
    const around = [vertex, vertex, vertex, ...triangle].map((each) => places.getElement(each, [] as number[]));
    const [column, row] = [picture.width, picture.height].map((side, axis) => {
      const along = around.reduce((sum, place) => sum + place[axis]!, 0) / around.length;
      return Math.min(Math.floor((along - Math.floor(along)) * side), side - 1);
    }) as [number, number];
    return [0, 1, 2].map((channel) =>
      linearFromSrgb(picture.data[(row * picture.width + column) * 4 + channel]! / 255),
    );
  };
  return (vertex, triangle) => {
    const own = colours?.getElement(vertex, [] as number[]);
    const texel = texelAt(vertex, triangle);
    const linear = factor.map((part, channel) => part * (own?.[channel] ?? 1) * (texel?.[channel] ?? 1));
    return [...linear.map((part) => srgbFromLinear(Math.min(Math.max(part, 0), 1))), +!!(material || colours)];
  };
}
