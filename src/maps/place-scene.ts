import { putNode, setInput } from '../document/edits';
import { newId } from '../document/grouping';
import { formatCount } from '../document/limits';
import { emptyDocument, settingsOf, type GraphDocument, type Triple } from '../document/types';
import type { ImportedScene } from '../formats/scenes/import-scene';
import { blend, minus } from '../geometry/vectors';
import { centringMove, liesOutside, placedBox, sticksOut, worldHolding, type Box } from '../geometry/world-fit';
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
}

/** By the values that are typed in. */
function boxOf({ nodes }: GraphDocument, { id, bounds }: SceneNode, isMoved = true): Box {
  const { position, turn, scale } = nodes[id]!.inputs!;
  return placedBox(bounds, {
    position: isMoved && Array.isArray(position) ? (position as unknown as Triple) : [0, 0, 0],
    yaw: typeof turn === 'number' ? (turn * Math.PI) / 180 : 0,
    scale: typeof scale === 'number' ? scale : 1,
  });
}

/** With the scene standing on the middle of the floor. */
export function centred(document: GraphDocument, scene: SceneNode): GraphDocument {
  return setInput(document, scene.id, 'position', centringMove(boxOf(document, scene, false)));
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
  readonly remedies: readonly ('grow' | 'centre' | 'scale')[];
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
  if (box.low[1] < -Math.max(SUNKEN.metres, sides[1] * SUNKEN.share) && !sticksOut(box, size))
    return {
      message: `It reaches ${brief(-box.low[1])} m below the floor, which hides that part.`,
      remedies: ['centre'],
    };
  if (liesOutside(box, size) || sticksOut(box, size)) {
    const [width, height, depth] = world.size.map(brief);
    const room = `${width} × ${depth} m${world.dimensions === 2 ? '' : `, and ${height} m high`}`;
    const part = liesOutside(box, size) ? 'It lies' : 'Part of it lies';
    return { message: `${part} outside the world, which is ${room}.`, remedies: ['grow', move] };
  }
  const isSpeck = Math.max(...sides) < Math.max(size[0], size[2]) * SPECK;
  return isSpeck ? { message: 'It is very small beside the world.', remedies: ['scale'] } : undefined;
}
