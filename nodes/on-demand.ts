// The library for a game, which fetches all but the commonest nodes only for a graph that uses them.

import { isGroup, type NodeDefinition, type NodeLibrary } from '../src/sdk';
import { libraryOf } from './library-of';

const USUAL = import.meta.glob<NodeDefinition>(
  [
    './agents/{level-for-walkers,self,spawn-sphere,species}.ts',
    './logic/less-than.ts',
    './maths/{add,clamp,divide,maximum,multiply,negate,subtract}.ts',
    './perception/{each-neighbour,mean,neighbours}.ts',
    './steering/{alignment,cohesion,containment,cruise,match-velocity,separation,wander}.ts',
    './values/{parameter,reroute}.ts',
    './world/game-obstacles.ts',
  ],
  { eager: true, import: 'default' },
);
/** Any new node is among these. A glob takes only literals, so the usual ones are listed again. */
const OTHERS = import.meta.glob<{ default: NodeDefinition }>([
  './*/*.ts',
  '!./shared/*',
  '!./agents/{level-for-walkers,self,spawn-sphere,species}.ts',
  '!./logic/less-than.ts',
  '!./maths/{add,clamp,divide,maximum,multiply,negate,subtract}.ts',
  '!./perception/{each-neighbour,mean,neighbours}.ts',
  '!./steering/{alignment,cohesion,containment,cruise,match-velocity,separation,wander}.ts',
  '!./values/{parameter,reroute}.ts',
  '!./world/game-obstacles.ts',
]);

/** It only grows, so that a flock can be restored from the snapshot of any other that has been loaded. */
const library = new Map(libraryOf(USUAL));

/** A node's file is named after its type. */
const typeOf = (file: string): string => file.replace(/^.*\/|\.ts$/g, '');

/** The usual nodes, and those of these types and inside them. For a type that it lacks it gives all, so that an error can suggest one. */
export async function loadLibrary(types: ReadonlySet<string>): Promise<NodeLibrary> {
  const known = new Set([...Object.keys(USUAL), ...Object.keys(OTHERS)].map(typeOf));
  const isAnyUnknown = [...types].some((type) => !known.has(type));
  const wanted = Object.entries(OTHERS).filter(([file]) => isAnyUnknown || types.has(typeOf(file)));
  const loaded = await Promise.all(wanted.map(async ([file, load]) => [file, (await load()).default] as const));
  for (const [type, definition] of libraryOf(Object.fromEntries(loaded))) library.set(type, definition);
  const inner = [...types].flatMap((type) => {
    const definition = library.get(type);
    return definition && isGroup(definition) ? Object.values(definition.nodes).map((node) => node.type) : [];
  });
  const further = new Set(inner.filter((type) => known.has(type)));
  return further.size > 0 ? loadLibrary(further) : library;
}
