import { signal } from '@preact/signals';
import type { NodeDefinition } from '../../sdk/node';

/** In the canvas's own units. */
export const THUMBNAIL = { width: 156, height: 68 } as const;

/** The pictures of terrain nodes, by node key. The app has them drawn. */
export const thumbnails = signal<ReadonlyMap<string, ImageBitmap>>(new Map());

export function hasThumbnail(definition: NodeDefinition | undefined): boolean {
  if (!definition || definition.type.startsWith('group-')) return false;
  return Object.values(definition.outputs).some((type) => type === 'feature' || type === 'terrain');
}
