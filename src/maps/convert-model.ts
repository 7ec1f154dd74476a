import { formatCount } from '../document/limits';
import { CORNER_FLOATS, isRigged, MOST_MODEL_TRIANGLES, packModel, unpackModel } from '../document/packed-model';
import { fail } from '../document/problems';
import { packRig, unpackRig } from '../document/rigs/packed-rig';
import type { SideFiles } from '../formats/gltf-links';
import { readGltfModel, type Decode } from '../formats/gltf-model';
import { openGltf, unlessDamaged } from '../formats/gltf-open';
import { readRig } from '../formats/rigs/read-rig';
import { boxRound, simplifiedMesh } from '../geometry/triangles';
import type { EmbeddedFile } from '../sdk/ports';

const MOST_MEGABYTES = 64;

export interface Converted {
  readonly model: EmbeddedFile;
  /** The names of the clips that it kept. */
  readonly clips: readonly string[];
  /** What was lost or changed on the way, in sentences. */
  readonly losses: readonly string[];
}

export interface ConvertOptions {
  readonly decode: Decode;
  readonly beside?: SideFiles;
  /** For trees, which neither move nor show a texture. */
  readonly isStill?: boolean;
}

export function checkModelSize(bytes: number): void {
  if (bytes > MOST_MEGABYTES * 2 ** 20) fail('limit', `It is larger than the limit of ${MOST_MEGABYTES} MB.`);
}

/** Turns a glTF file into the compact model that a graph holds. */
export function convertGltf(
  name: string,
  bytes: Uint8Array,
  { decode, beside, isStill }: ConvertOptions,
): Promise<Converted> {
  checkModelSize(bytes.length);
  return unlessDamaged(async () => {
    const document = await openGltf(bytes, { beside, keepsAnimations: true });
    const read = await readRig(document, decode, isStill);
    const losses = read.remarks;
    const corners = 'rig' in read ? read.corners : await readGltfModel(document, decode, losses);
    const { middle, size } = boxRound(corners, CORNER_FLOATS);
    const reach = Math.max(...size) / 2;
    if (reach === 0) fail('format', 'All of its vertices lie at one point.');
    for (let at = 0; at < corners.length; at += CORNER_FLOATS)
      for (let axis = 0; axis < 3; axis++) corners[at + axis] = (corners[at + axis]! - middle[axis]!) / reach;
    let kept = simplifiedMesh(corners, CORNER_FLOATS, MOST_MODEL_TRIANGLES);
    if (kept.length === 0) fail('limit', `It cannot be simplified to ${formatCount(MOST_MODEL_TRIANGLES)} triangles.`);
    const [before, after] = [corners, kept].map(({ length }) => formatCount(length / CORNER_FLOATS / 3));
    if (kept !== corners) losses.push(`It was simplified from ${before} triangles to ${after}.`);
    // A glTF model faces along z, and a body along x.
    kept = quarterTurned(kept);
    if (!('rig' in read)) return { model: { name, data: packModel(kept) }, clips: [], losses };
    const { rig } = read;
    for (let turn = 0; turn < rig.turns; turn++) kept = quarterTurned(kept);
    if (rig.turns > 0) losses.push('It was turned to face the way that it walks.');
    const model = { name, data: packRig(packModel(kept), rig) };
    // What cannot be read back must not get into a graph.
    return { model, clips: unpackRig(model).clips.map((clip) => clip.name), losses };
  });
}

/** The model, turned a quarter anticlockwise as seen from above. */
export function turnModel(model: EmbeddedFile): EmbeddedFile {
  const still = packModel(quarterTurned(unpackModel(model)));
  const rig = isRigged(model) ? unpackRig(model) : undefined;
  return { name: model.name, data: rig ? packRig(still, { ...rig, turns: (rig.turns + 1) % 4 }) : still };
}

function quarterTurned(corners: Float32Array): Float32Array {
  return corners.map((value, at) => {
    const part = at % CORNER_FLOATS;
    return part === 0 ? corners[at + 2]! : part === 2 ? -corners[at - 2]! : value;
  });
}
