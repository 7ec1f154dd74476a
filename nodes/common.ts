import type { NodeDefinition } from '../src/sdk';
import { libraryOf } from './library';

/** The nodes that a flock needs. The runtime fetches the others only for a graph that has one. */
export const library = libraryOf(
  import.meta.glob<NodeDefinition>(
    [
      './*/*.ts',
      '!./{shared,terrain,routes,crowds}/*',
      // These bring in the geometry of outlines, or mean nothing without a terrain.
      '!./*/{wall,polygon,distance-to-feature,*-region,swim,terrain-pace}.ts',
      // These are large, and few graphs have them.
      '!./*/{flight,food}.ts',
    ],
    {
      eager: true,
      import: 'default',
    },
  ),
);
