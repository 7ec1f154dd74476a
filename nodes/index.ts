import type { NodeDefinition } from '../src/sdk';
import { libraryOf } from './library';

/** Every built-in node. */
export const library = libraryOf(
  import.meta.glob<NodeDefinition>(['./*/*.ts', '!./shared/*'], { eager: true, import: 'default' }),
);
