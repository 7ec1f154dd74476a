import { putNode } from '../document/edits';
import { newId } from '../document/grouping';
import { formatCount } from '../document/limits';
import { emptyDocument, type GraphDocument, type Triple } from '../document/types';
import type { ImportedScene } from '../formats/scenes/import-scene';
import { centringMove, worldHolding } from '../geometry/world-fit';
import type { NodeDefinition } from '../sdk/node';

const brief = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 4 });

export function describeScene({ triangles, textures, bounds: { low, high } }: ImportedScene): string {
  const [width, height, depth] = high.map((side, axis) => brief(side - low[axis]!));
  const painted = textures === 0 ? '' : ` and ${textures} ${textures === 1 ? 'texture' : 'textures'}`;
  const count = `${formatCount(triangles)} ${triangles === 1 ? 'triangle' : 'triangles'}`;
  return `It has ${count}${painted}, and is ${width} × ${depth} m, and ${height} m high.`;
}

/** The type of the node that holds a mesh. */
export function meshType(definitions: ReadonlyMap<string, NodeDefinition>): string {
  return [...definitions.values()].find(({ inputs }) => inputs.file?.holds === 'mesh')!.type;
}

/** Adds a scene to a document, at its own place unless `centre`. With none, it makes a world that holds it. */
export function placeScene(
  { file, bounds }: ImportedScene,
  into: GraphDocument | undefined,
  definitions: ReadonlyMap<string, NodeDefinition>,
  centre = false,
): { document: GraphDocument; id: string } {
  const position: Triple = centre ? centringMove(bounds) : [0, 0, 0];
  const moved = ([x, y, z]: Triple): Triple => [x + position[0], y + position[1], z + position[2]];
  const size = worldHolding({ low: moved(bounds.low), high: moved(bounds.high) });
  const document = into ?? {
    ...emptyDocument(),
    title: file.name.replace(/\.[^.]*$/, ''),
    world: { dimensions: 3, size, edges: 'bounce' },
  };
  const type = meshType(definitions);
  const id = newId(document, type);
  return { id, document: putNode(document, id, { type, inputs: { file, ...(centre && { position }) } }) };
}
