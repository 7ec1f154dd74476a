import type { NodeDefinition } from '../src/sdk';
import { libraryOf } from './library';

/** The nodes that a flock needs. The runtime fetches the others only for a graph that has one. */
export const library = libraryOf(
  import.meta.glob<NodeDefinition>(['./*/*.ts', '!./{shared,terrain,routes,crowds}/*'], {
    eager: true,
    import: 'default',
  }),
);
