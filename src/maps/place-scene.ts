import { putNode, setInput } from '../document/edits';
import { newId } from '../document/grouping';
import { formatCount } from '../document/limits';
import { readNumbers } from '../document/text';
import { emptyDocument, settingsOf, type GraphDocument, type Triple } from '../document/types';
import type { ImportedScene } from '../formats/scenes/import-scene';
import { blend, minus } from '../geometry/vectors';
import { centringMove, liesOutside, placedBox, sticksOut, worldHolding, type Box } from '../geometry/world-fit';
import { surfaceAt, type Field } from '../ir/scene';
import type { NodeDefinition } from '../sdk/node';
import { holdsMesh } from '../sdk/ports';

type Definitions = ReadonlyMap<string, NodeDefinition>;

/** From so many metres out, 32 bits no longer hold an agent's place to a quarter of a millimetre. */
const FAR = 4096;
/** A floor has a thickness, and a building has foundations. */
const SUNKEN = { metres: 0.5, share: 0.2 };
/** The share of the world that a scene takes once it is scaled to fit. */
const FITTED = 0.6;
/** Under this share of the world's width, a scene is hard to find in it. */
const SPECK = 0.01;
/** Along each side of a scene, of the land under it. */
const SAMPLES = 7;

const brief = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 4 });

export function describeScene({ triangles, textures, bounds: { low, high } }: ImportedScene): string {
  const [width, height, depth] = minus(high, low).map(brief);
  const painted = textures === 0 ? '' : ` and ${textures} ${textures === 1 ? 'texture' : 'textures'}`;
  const count = `${formatCount(triangles)} ${triangles === 1 ? 'triangle' : 'triangles'}`;
  return `It has ${count}${painted}, and is ${width} × ${depth} m, and ${height} m high.`;
}

/** A graph with nothing in it yet, named after a scene. */
export function documentFor({ file }: ImportedScene): GraphDocument {
  return { ...emptyDocument(), title: file.name.replace(/\.[^.]*$/, ''), world: { dimensions: 3, edges: 'bounce' } };
}

/** Adds a scene to a document, at its own size and place. */
export function addScene(
  document: GraphDocument,
  definitions: Definitions,
  { file }: ImportedScene,
): { document: GraphDocument; id: string } {
  const { type } = [...definitions.values()].find(({ inputs }) => holdsMesh(inputs))!;
  const id = newId(document, type);
  return { id, document: putNode(document, id, { type, inputs: { file } }) };
}

/** The node of a scene, and the box round its file's own triangles. */
export interface SceneNode {
  readonly id: string;
  readonly bounds: Box;
  /** The graph's land, where that is known. */
  readonly ground?: Field;
}

function positionOf({ nodes }: GraphDocument, { id }: SceneNode): Triple {
  return readNumbers(nodes[id]!.inputs!.position, 3) ?? [0, 0, 0];
}

/** By the values that are typed in. */
function boxOf(document: GraphDocument, scene: SceneNode, isMoved = true): Box {
  const { turn, scale } = document.nodes[scene.id]!.inputs!;
  return placedBox(scene.bounds, {
    position: isMoved ? positionOf(document, scene) : [0, 0, 0],
    yaw: typeof turn === 'number' ? (turn * Math.PI) / 180 : 0,
    scale: typeof scale === 'number' ? scale : 1,
  });
}

/** Of the land under a box. */
function heightsUnder({ low, high }: Box, ground: Field | undefined): number[] {
  const at = (axis: 0 | 2, step: number): number => low[axis] + ((high[axis] - low[axis]) * (step + 0.5)) / SAMPLES;
  const height = (index: number): number =>
    surfaceAt(ground, at(0, index % SAMPLES), at(2, Math.floor(index / SAMPLES)));
  return Array.from({ length: SAMPLES ** 2 }, (_, index) => height(index)).sort((a, b) => a - b);
}

/** With the scene standing on the land where it is. A little of it may be in a slope, so that less of it floats. */
export function raised(document: GraphDocument, scene: SceneNode): GraphDocument {
  const box = boxOf(document, scene);
  const [x, y, z] = positionOf(document, scene);
  const level = heightsUnder(box, scene.ground)[Math.floor(SAMPLES ** 2 * 0.75)]!;
  return setInput(document, scene.id, 'position', [x, Math.round((y + level - box.low[1]) * 1000) / 1000 + 0, z]);
}

/** With the scene standing on the middle of the floor. */
export function centred(document: GraphDocument, scene: SceneNode): GraphDocument {
  const moved = setInput(document, scene.id, 'position', centringMove(boxOf(document, scene, false)));
  return scene.ground ? raised(moved, scene) : moved;
}

/** With a world that holds the scene. It grows no smaller than `least`. */
export function withWorldHolding(document: GraphDocument, scene: SceneNode, least: Triple = [0, 0, 0]): GraphDocument {
  const size = worldHolding(boxOf(document, scene)).map((side, axis) => Math.max(side, least[axis]!));
  return { ...document, world: { ...document.world, size: [size[0]!, size[1]!, size[2]!] } };
}

/** With the scene in the middle of the world, and of a size that suits it. */
export function scaledToFit(document: GraphDocument, scene: SceneNode): GraphDocument {
  const { size, dimensions } = settingsOf(document).world;
  const sides = minus(scene.bounds.high, scene.bounds.low);
  const most = Math.min(...(dimensions === 2 ? [0, 2] : [0, 1, 2]).map((axis) => size[axis]! / sides[axis]!));
  const scale = Number.isFinite(most) ? Number((most * FITTED).toPrecision(2)) : 1;
  return centred(setInput(document, scene.id, 'scale', scale), scene);
}

/** A way in which a scene does not suit its world, and what would mend that. */
export interface Misfit {
  readonly message: string;
  readonly remedies: readonly ('grow' | 'centre' | 'scale' | 'raise')[];
}

export function misfitOf(document: GraphDocument, scene: SceneNode): Misfit | undefined {
  const { world } = settingsOf(document);
  const size: Triple = world.dimensions === 2 ? [world.size[0], Infinity, world.size[2]] : world.size;
  const box = boxOf(document, scene);
  const sides = minus(box.high, box.low);
  const [x, , z] = blend(box.low, box.high, 0.5);
  const distance = Math.max(Math.hypot(x, z), box.low[1]);
  const move = sides.every((side, axis) => side <= size[axis]!) ? 'centre' : 'scale';
  if (distance > Math.max(FAR, ...sides))
    return {
      message: `It lies ${brief(distance / 1000)} km from the middle of the world, where places are coarse.`,
      remedies: ['centre'],
    };
  if (liesOutside(box, size) || sticksOut(box, size)) {
    const [width, height, depth] = world.size.map(brief);
    const room = `${width} × ${depth} m${world.dimensions === 2 ? '' : `, and ${height} m high`}`;
    // No world reaches below its floor.
    if (box.high[1] < 0) return { message: 'It lies below the floor of the world.', remedies: ['raise'] };
    const part = liesOutside(box, size) ? 'It lies' : 'Part of it lies';
    return { message: `${part} outside the world, which is ${room}.`, remedies: ['grow', move] };
  }
  const depth = heightsUnder(box, scene.ground)[(SAMPLES ** 2) >> 1]! - box.low[1];
  if (depth > Math.max(SUNKEN.metres, sides[1] * SUNKEN.share)) {
    const message = `It reaches ${brief(depth)} m below the ${scene.ground ? 'ground' : 'floor of the world'}, where nothing can fly.${scene.ground ? '' : ' Walkers on a level can go there.'}`;
    return { message, remedies: ['raise'] };
  }
  const isSpeck = Math.max(...sides) < Math.max(size[0], size[2]) * SPECK;
  return isSpeck ? { message: 'It is very small beside the world.', remedies: ['scale'] } : undefined;
}
