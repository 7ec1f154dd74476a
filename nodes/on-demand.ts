// The library for a game, which fetches the largest nodes and families of nodes only for a graph that uses them.

import { isGroup, type NodeDefinition, type NodeLibrary } from '../src/sdk';
import { libraryOf } from './library-of';

const USUAL = import.meta.glob<NodeDefinition>(
  [
    './*/*.ts',
    '!./{shared,crowds,fields,routes,terrain}/*',
    '!./agents/{birth-and-death,emitter,food,formation,gene,offspring,spawn-grid,spawn-ring,take-off}.ts',
    '!./maths/formula.ts',
    '!./motion/{flight,swim,terrain-pace}.ts',
    '!./perception/{feeler,nearest-obstacle,over-species,track,weigh-by-distance,whole-species}.ts',
    '!./state/{modes,timer}.ts',
    '!./steering/{attractor,avoid-agents,flow-field,follow-leader,hide,hold-altitude,interpose,offset-pursuit,path-follow,queue,stay-in-region,vortex}.ts',
    '!./values/{histogram,keyframes,table}.ts',
  ],
  {
    eager: true,
    import: 'default',
  },
);
const LARGE = import.meta.glob<NodeDefinition>(
  [
    './{crowds,fields,routes,terrain}/*.ts',
    './agents/{birth-and-death,emitter,food,formation,gene,offspring,spawn-grid,spawn-ring,take-off}.ts',
    './maths/formula.ts',
    './motion/{flight,swim,terrain-pace}.ts',
    './perception/{feeler,nearest-obstacle,over-species,track,weigh-by-distance,whole-species}.ts',
    './state/{modes,timer}.ts',
    './steering/{attractor,avoid-agents,flow-field,follow-leader,hide,hold-altitude,interpose,offset-pursuit,path-follow,queue,stay-in-region,vortex}.ts',
    './values/{histogram,keyframes,table}.ts',
  ],
  { import: 'default' },
);

/** It only grows, so that a flock can be restored from the snapshot of any other that has been loaded. */
const library = new Map(libraryOf(USUAL));

/** A node's file is named after its type. */
const typeOf = (file: string): string => file.replace(/^.*\/|\.ts$/g, '');

/** The usual nodes, and those of these types and inside them. For a type that it lacks it gives all, so that an error can suggest one. */
export async function loadLibrary(types: ReadonlySet<string>): Promise<NodeLibrary> {
  const known = new Set([...Object.keys(USUAL), ...Object.keys(LARGE)].map(typeOf));
  const isAnyUnknown = [...types].some((type) => !known.has(type));
  const wanted = Object.entries(LARGE).filter(([file]) => isAnyUnknown || types.has(typeOf(file)));
  const loaded = await Promise.all(wanted.map(async ([file, load]) => [file, await load()] as const));
  for (const [type, definition] of libraryOf(Object.fromEntries(loaded))) library.set(type, definition);
  const inner = [...types].flatMap((type) => {
    const definition = library.get(type);
    return definition && isGroup(definition) ? Object.values(definition.nodes).map((node) => node.type) : [];
  });
  const further = new Set(inner.filter((type) => known.has(type)));
  return further.size > 0 ? loadLibrary(further) : library;
}
