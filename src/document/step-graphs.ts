// A hand-in keeps the graph as each step left it, so that a lecturer's own can stand for the solution of each.
import { readProgress, startOf, withoutLesson } from './lesson';
import { parseDocument } from './parse';
import { fail, orElse, quote } from './problems';
import { getOwn, isRecord, type GraphDocument } from './types';

/** In characters. A step that takes in a heightmap is not worth a second copy. */
const MOST_SIZE = 100_000;

type Entries = Readonly<Record<string, unknown>>;

/** What a step's graph has in place of the starting graph's nodes and groups. `null` stands for one that is gone. */
export interface StepGraph {
  readonly nodes?: Entries;
  readonly groups?: Entries;
}

/** The same text for entries that differ only in where their nodes stand. */
export function meaningOf(entry: unknown): string {
  const isIdle = (key: string, value: unknown): boolean =>
    (key === 'inputs' && isRecord(value) && Object.keys(value).length === 0) ||
    (key === 'position' && Array.isArray(value) && value.length === 2) ||
    (key === 'folded' && typeof value === 'boolean');
  const sorted = (value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, value[key]]),
        )
      : value;
  return JSON.stringify(entry ?? null, (key, value: unknown) => (isIdle(key, value) ? undefined : sorted(value)));
}

function changesIn(given: Entries = {}, now: Entries = {}): Entries | undefined {
  const changed = Object.keys({ ...given, ...now }).filter(
    (key) => meaningOf(getOwn(given, key)) !== meaningOf(getOwn(now, key)),
  );
  return changed.length > 0 ? Object.fromEntries(changed.map((key) => [key, getOwn(now, key) ?? null])) : undefined;
}

/** A document's `progress.graphs`, with its present graph as that of a step. */
export function graphsWithStep(document: GraphDocument, step: string): Entries {
  const start = startOf(document);
  const graph: StepGraph = {
    nodes: changesIn(start.nodes, document.nodes),
    groups: changesIn(start.groups, document.groups),
  };
  return { ...readProgress(document).graphs, [step]: JSON.stringify(graph).length > MOST_SIZE ? undefined : graph };
}

/** The graph that a hand-in kept for a step, if any. `given` stands in where it lacks its own starting graph. */
export function graphOfStep(handIn: GraphDocument, step: string, given: GraphDocument): GraphDocument | undefined {
  const { graphs, start: kept } = readProgress(handIn);
  const changes = getOwn(graphs, step);
  if (!isRecord(changes)) return undefined;
  const start = withoutLesson(kept === undefined ? given : startOf(handIn));
  const changed = (entries: Entries = {}, change: unknown): Entries =>
    Object.fromEntries(
      Object.entries({ ...entries, ...(isRecord(change) && change) }).filter(([, entry]) => entry !== null),
    );
  const graph = { ...start, nodes: changed(start.nodes, changes.nodes), groups: changed(start.groups, changes.groups) };
  return orElse(
    () => parseDocument(JSON.stringify(graph)),
    ({ message }) => fail('format', `The graph of the step ${quote(step)}, under "progress", is damaged: ${message}`),
  );
}
