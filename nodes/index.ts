import type { NodeDefinition, NodeLibrary } from '../src/sdk';

const files = import.meta.glob<NodeDefinition>(['./*/*.ts', '!./shared/*'], { eager: true, import: 'default' });

/** Every built-in node. A node's folder is its category. */
export const library: NodeLibrary = new Map(
  Object.entries(files).map(([file, definition]) => [
    definition.type,
    { ...definition, category: file.split('/')[1]! },
  ]),
);
