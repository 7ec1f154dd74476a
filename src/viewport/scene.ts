import { sampleField, type Field } from '../ir/scene';
import type { Frame, PlacedScenery, StillScene, View } from './types';

const tableNumbers = new WeakMap<object, number>();
let tables = 0;

/** Equal for two scenes that look the same. Tables and files count by identity, since an unchanged one stays the same object. */
export function fingerprint(scene: StillScene): string {
  const scenery = scene.scenery.filter(({ kind }) => kind !== 'overlay');
  return JSON.stringify({ ...scene, scenery }, (_, value: unknown) => {
    const { table, data, mesh } = (value ?? {}) as { table?: unknown; data?: unknown; mesh?: unknown };
    const bulky = ArrayBuffer.isView(table) ? table : data || mesh ? (value as object) : undefined;
    if (!bulky) return value;
    if (!tableNumbers.has(bulky)) tableNumbers.set(bulky, tables++);
    return tableNumbers.get(bulky);
  });
}

/** The same ground, with at most so many samples along a side. */
export function coarsen(field: Field, resolution: number): Field {
  const { size } = field;
  if (field.resolution <= resolution) return field;
  const at = (index: number, axis: 0 | 2): number => (index / (resolution - 1) - 0.5) * size[axis];
  const table = new Float32Array(resolution * resolution * 4).map((_, index) =>
    sampleField(field, at((index >> 2) % resolution, 0), at(Math.floor(index / 4 / resolution), 2), index & 3),
  );
  return { resolution, size, table };
}

export function isSelected({ path }: PlacedScenery, selection: View['selection']): boolean {
  return selection.some((selected) => selected.every((id, depth) => path[depth] === id));
}

export function shownIn({ isFinal }: View, scenery: StillScene['scenery']): StillScene['scenery'] {
  if (!isFinal) return scenery;
  const hasSky = scenery.some(({ kind }) => kind === 'sky');
  return scenery.filter(({ kind }) => kind !== 'target' && !(hasSky && kind === 'path'));
}

/** Differs whenever the camera or the page's settings make what stands still look different. */
export function viewKey({ view, lens }: Frame): string {
  return JSON.stringify([lens.camera, view.width, view.height, view.pixelRatio, view.theme, view.isFinal]);
}
