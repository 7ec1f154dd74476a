import type { Document, Node } from '@gltf-transform/core';
import { CORNER_FLOATS } from '../../document/packed-model';
import { fail } from '../../document/problems';
import { GAITS, isSpecial, kindOf } from '../../document/rigs/clip-names';
import { firstFrameOf, type Rig } from '../../document/rigs/rig';
import { skinnedAt } from '../../document/rigs/skinning';
import type { Triple } from '../../document/types';
import { piecesIn, trianglesIn, type Decode } from '../gltf-model';
import { Materials } from '../scenes/materials';
import { joinMoves, movesOf, sampled, type Moves } from './frames';
import { Skeleton, type Piece } from './skeleton';
import { measureClip, watchedVertices, type Measured } from './strides';
import { surfaceOf } from './surface';
import { cornerColoursOf, texturesOf } from './textures';
import { REST, someOf, takesIn, type Take } from './tracks';

export interface ReadRig {
  readonly rig: Rig;
  /** The model at rest, as `readGltfModel` gives one. */
  readonly corners: Float32Array;
  /** What was lost or changed on the way, in sentences. */
  readonly remarks: string[];
}

/** The nodes whose moves show. */
function moversOf(pieces: readonly Piece[]): Set<Node> {
  const owners = new Set(pieces.map(({ node }) => node));
  const skins = new Set([...owners].flatMap((node) => node.getSkin() ?? []));
  const movers = new Set([...owners, ...[...skins].flatMap((skin) => skin.listJoints())]);
  for (const node of movers) movers.add(node.getParentNode() ?? node);
  return movers;
}

function boxOf(points: Float32Array): { middle: number[]; size: Triple } {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => points.filter((_, at) => at % 3 === axis).reduce((end, part) => pick(end, part))),
  ) as [number[], number[]];
  const size = high.map((end, axis) => end - low[axis]!) as [number, number, number];
  return { middle: low.map((end, axis) => end + size[axis]! / 2), size };
}

/** The quarter turns that bring the way that it walks to +z. */
function turnsFor(names: readonly string[], measured: readonly Measured[]): number {
  const plain = [...names.keys()].filter((clip) => measured[clip]!.way && !isSpecial(names[clip]!));
  const gaits = plain.filter((clip) => GAITS.includes(kindOf(names[clip]!)!));
  const turns = (gaits.length > 0 ? gaits : plain).map(
    (clip) => (4 - Math.round(Math.atan2(...measured[clip]!.way!) / (Math.PI / 2))) % 4,
  );
  return new Set(turns).size === 1 ? turns[0]! : 0;
}

/** A model with its clips and textures. Only remarks, for one that has neither or is wanted still. */
export async function readRig(
  document: Document,
  decode: Decode,
  isStill = false,
): Promise<ReadRig | { remarks: string[] }> {
  const remarks: string[] = [];
  const pieces = piecesIn(document);
  const takes = isStill ? [] : takesIn(document.getRoot(), moversOf(pieces), remarks);
  const materials = new Materials();
  for (const { primitive } of pieces) materials.add(primitive);
  remarks.push(...materials.remarks());
  if (pieces.some(({ node }) => node.getExtension('EXT_mesh_gpu_instancing')))
    remarks.push('A part that is instanced is shown only once.');
  if (
    pieces.some(({ node }) =>
      node
        .getMesh()!
        .listPrimitives()
        .some((each) => trianglesIn(each) === 0),
    )
  )
    remarks.push('Its points and lines are left out.');
  if (isStill && document.getRoot().listAnimations().length > 0) remarks.push('Trees do not play its clips.');
  if (isStill && materials.pictures.length > 0) remarks.push('On trees, its textures become a colour at each corner.');
  if (isStill || (takes.length === 0 && materials.pictures.length === 0)) return { remarks };

  const skeleton = new Skeleton(pieces, takes);
  const surface = surfaceOf(pieces, skeleton, materials, remarks);
  if (skeleton.hasDroppedInfluences) remarks.push('Each vertex follows only its four strongest bones.');
  const bones = skeleton.bones.length;
  const targets = skeleton.targets.length;
  const standing = (take: Take): { resting: Moves; middle: number[]; size: Triple } => {
    const resting = sampled(skeleton, take, 1);
    return { resting, ...boxOf(skinnedAt({ ...surface, ...resting, bones, targets }, 0)) };
  };
  const atRest = standing(REST);
  const isInScale = (take: Take): boolean =>
    Math.abs(Math.log2(Math.max(...standing(take).size) / Math.max(...atRest.size))) < 1.5;
  // Some converters leave the rest pose in other units than the clips.
  const isRestAstray = takes.length > 0 && !takes.some(isInScale) && Math.max(...standing(takes[0]!).size) > 0;
  const { resting, middle, size } = isRestAstray ? standing(takes[0]!) : atRest;
  const taken = movesOf(skeleton, takes, Math.max(...size), remarks);
  const moves = joinMoves([resting, ...taken]);
  for (let at = 3; at < moves.matrices.length; at += 4) moves.matrices[at]! -= middle[(at >> 2) % 3]!;
  const skinned = { ...surface, ...moves, bones, targets };
  const numbers = [surface.positions, surface.uvs, surface.offsets, moves.matrices, moves.morphs];
  if (!numbers.every((values) => values.every((value) => Math.abs(value) < 1e11)))
    fail('format', 'Some of its vertices or keyframes are missing or are not numbers.');
  if (Math.max(...size) < 1e-9) fail('format', 'All of its vertices lie at one point.');

  const rest = skinnedAt(skinned, 0);
  const watched = watchedVertices(rest);
  const outlines = takes.map(({ name, start, end }, clip) => ({
    name,
    seconds: Math.max(end - start, 0) || 1,
    frames: taken[clip]!.frames,
  }));
  const measured = outlines.map((outline, clip) =>
    measureClip(skinned, outline, firstFrameOf({ clips: outlines }, clip), watched, Math.max(...size)),
  );
  const clips = outlines.map((outline, clip) => {
    const { stride, footfall, lowest } = measured[clip]!;
    return { ...outline, seconds: Math.max(outline.seconds, 1e-3), stride, footfall, lowest };
  });
  const names = clips.map(({ name }) => name);
  const unmeasured = names.filter((name, clip) => GAITS.includes(kindOf(name)!) && clips[clip]!.stride === 0);
  if (unmeasured.length > 0)
    remarks.push(`No planted foot shows a stride, so these play by time until you give one: ${someOf(unmeasured)}.`);

  const textures = await texturesOf(materials.pictures, decode, remarks);
  const colours = cornerColoursOf(surface, textures);
  const corners = new Float32Array(surface.indices.length * CORNER_FLOATS);
  const flattened = new Uint8Array(surface.twins.length * 3);
  surface.indices.forEach((vertex, corner) => {
    const colour = colours.subarray(corner * 4, corner * 4 + 4);
    corners.set(
      [...rest.subarray(vertex * 3, vertex * 3 + 3), ...Array.from(colour, (part) => part / 255)],
      corner * CORNER_FLOATS,
    );
    flattened.set(colour.subarray(0, 3), vertex * 3);
  });
  return { rig: { ...skinned, size, turns: turnsFor(names, measured), clips, flattened, textures }, corners, remarks };
}
