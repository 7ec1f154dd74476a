import type { NodeDefinition } from '../../sdk/node';

/** In the canvas's own units. */
export const THUMBNAIL = { width: 156, height: 68 } as const;

export function hasThumbnail(definition: NodeDefinition | undefined): boolean {
  if (!definition || definition.type.startsWith('group-')) return false;
  return Object.values(definition.outputs).some((type) => type === 'feature' || type === 'terrain');
}
