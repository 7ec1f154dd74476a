import type { NodeDefinition, NodeLibrary } from '../src/sdk';
import { libraryOf } from './library-of';

/** Every built-in node. */
export const library: NodeLibrary = libraryOf(
  import.meta.glob<NodeDefinition>(['./*/*.ts', '!./shared/*'], { eager: true, import: 'default' }),
);
