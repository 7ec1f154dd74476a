// How a graph of an older format version becomes one of the next. docs/format.md says how to add a migration.
import { mapAllNodes, renameInput, withInput } from './edits';
import { getOwn, isRecord, type GraphDocument, type Json } from './types';

type Change = (document: GraphDocument) => GraphDocument;

export interface Migration {
  /** The version that it leads to, from the one before. */
  readonly version: number;
  /** The graph's shape has been checked, but not its inputs' values, its lesson or its sweep. */
  readonly migrate: Change;
}

/** In order, from version 2 to `FORMAT_VERSION`. One that has been released never changes. */
export const MIGRATIONS: readonly Migration[] = [];

/** For a default that changes: writes the old one wherever the input was left out. */
export function keepDefault(type: string, input: string, old: Json): Change {
  return (document) =>
    mapAllNodes(document, (node) =>
      node.type === type && getOwn(node.inputs, input) === undefined ? withInput(node, input, old) : node,
    );
}

/** Renames an input of a type of node, and so too where a lesson or a sweep names it as `NODE.INPUT`. */
export function moveInput(type: string, name: string, newName: string): Change {
  const renamed = (graph: unknown, target: unknown): unknown => {
    const id = typeof target === 'string' && target.endsWith(`.${name}`) && target.slice(0, -name.length - 1);
    return id && field(field(field(graph, 'nodes'), id), 'type') === type ? `${id}.${newName}` : target;
  };
  return (document) => {
    // A lesson names the nodes of the graph as it was given, which a student may since have deleted.
    const inLesson = (target: unknown): unknown => renamed(field(document.progress, 'start') ?? document, target);
    const inSweep = (each: unknown): unknown =>
      isRecord(each) ? { ...each, input: renamed(document, each.input) } : each;
    return {
      ...mapAllNodes(document, (node) => (node.type === type ? renameInput(node, name, newName) : node)),
      lesson: mapList(mapList(document.lesson, 'fixed', inLesson), 'free', inLesson),
      sweep: mapList(document.sweep, 'vary', inSweep),
    };
  };
}

function field(part: unknown, key: string): unknown {
  return isRecord(part) ? getOwn(part, key) : undefined;
}

/** A damaged part is left as it is, for its own reader to report. */
function mapList(part: unknown, key: string, change: (entry: unknown) => unknown): unknown {
  return isRecord(part) && Array.isArray(part[key]) ? { ...part, [key]: part[key].map(change) } : part;
}
