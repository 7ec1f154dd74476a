// How the viewport gets at the code that draws meshes, which only a graph that has one fetches.
import type { MeshScenery, ModelFile, Scenery } from '../../ir/scene';
import type { PreparedMesh, ShownMesh } from './batches';
import { isSelected } from '../scene';
import type { PlacedScenery, View } from '../types';

type Drawing = typeof import('./drawing');

let drawing: Drawing | undefined;
const prepared = new WeakMap<ModelFile, PreparedMesh>();

export function isShownMesh<Item extends Scenery>(item: Item): item is Item & MeshScenery {
  return item.kind === 'mesh' && !item.isHidden && item.file.data !== '';
}

export function isSunkenMesh(item: Scenery): boolean {
  return isShownMesh(item) && item.position[1] + item.box.low[1] * item.scale < -0.01;
}

/** Fetches and decodes what a scene's meshes need before they can be drawn. Returns whether any were new. */
export async function prepareMeshes(scenery: readonly Scenery[]): Promise<boolean> {
  const files = new Set(scenery.filter(isShownMesh).flatMap(({ file }) => (prepared.has(file) ? [] : file)));
  for (const file of files) {
    drawing ??= await import('./drawing');
    prepared.set(file, await drawing.prepare(file));
  }
  return files.size > 0;
}

/** Undefined until the first mesh has been prepared. */
export function meshDrawing(): Drawing | undefined {
  return drawing;
}

export function shownMeshes(scenery: readonly PlacedScenery[], selection: View['selection']): ShownMesh[] {
  return scenery.filter(isShownMesh).flatMap((item) => {
    const mesh = prepared.get(item.file);
    return mesh ? { mesh, placement: item, isSelected: isSelected(item, selection) } : [];
  });
}
