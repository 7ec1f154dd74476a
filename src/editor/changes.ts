// Where two versions of a document differ, so that undo and redo can show it.

import { annotationsOf, type AnnotationPlace } from '../document/annotations';
import { getOwn, groupNameOf, type Graph, type GraphDocument, type GraphNode, type Pair } from '../document/types';

export interface Change {
  /** The ids of the group nodes that lead to the graph that changed. */
  readonly trail: readonly string[];
  readonly ids: readonly string[];
  readonly annotations: readonly AnnotationPlace[];
  /** Where the nodes, frames and notes stood that are gone. */
  readonly gaps: readonly Pair[];
}

/** `likely` are trails to try first, since a group with several nodes can be entered by any of them. */
export function changeBetween(
  before: GraphDocument,
  after: GraphDocument,
  likely: readonly (readonly string[])[],
): Change | undefined {
  const trails = [...likely, [], ...trailsIn(after)];
  const pairs = trails.flatMap((trail) => {
    const [was, now] = [graphAt(before, trail), graphAt(after, trail)];
    return was && now && was !== now ? [{ trail, was, now }] : [];
  });
  for (const { trail, was, now } of pairs) {
    const change = { trail, ...differences(was, now) };
    if (change.ids.length + change.annotations.length + change.gaps.length > 0) return change;
  }
  // The settings of a group or of the document, which the inspector shows while nothing is selected.
  const settings = pairs.find(({ was, now }) => differ(was, now, ['nodes', 'groups', 'frames', 'notes']));
  return settings && { trail: settings.trail, ids: [], annotations: [], gaps: [] };
}

function graphAt(document: GraphDocument, trail: readonly string[]): Graph | undefined {
  return trail.reduce<Graph | undefined>((graph, id) => {
    const name = groupNameOf(getOwn(graph?.nodes, id) ?? { type: '' });
    return name === undefined ? undefined : getOwn(document.groups, name);
  }, document);
}

/** The shortest trail to each group. */
function trailsIn(document: GraphDocument): string[][] {
  const trails = new Map<Graph, string[]>([[document, []]]);
  for (const [graph, trail] of trails) {
    for (const id of Object.keys(graph.nodes)) {
      const group = graphAt(document, [...trail, id]);
      if (group && !trails.has(group)) trails.set(group, [...trail, id]);
    }
  }
  return [...trails.values()];
}

function differ(a: object, b: object, ignored: readonly string[]): boolean {
  const [first, second] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).some(
    (key) => !ignored.includes(key) && getOwn(first, key) !== getOwn(second, key),
  );
}

/** Of the nodes, only the weightiest kind of change counts: one that is added rewires some and moves others. */
function differences(was: Graph, now: Graph): Omit<Change, 'trail'> {
  const all = Object.keys(now.nodes);
  const kept = (test: (a: GraphNode, b: GraphNode) => boolean): string[] =>
    all.filter((id) => getOwn(was.nodes, id) && test(was.nodes[id]!, now.nodes[id]!));
  const removed = Object.entries(was.nodes).filter(([id]) => !getOwn(now.nodes, id));
  const added = all.filter((id) => !getOwn(was.nodes, id));
  // The first edit writes the whole layout in, which moves and folds nothing.
  const edited = kept((a, b) => differ(a, b, a.position && b.position ? ['position'] : ['position', 'folded']));
  const moved = kept(
    (a, b) => removed.length === 0 && !!a.position && !!b.position && String(a.position) !== String(b.position),
  );
  const ids = [added, edited, moved].find((each) => each.length > 0) ?? [];

  const [older, newer] = [annotationsOf(was), annotationsOf(now)];
  const annotations = added.length + edited.length + removed.length > 0 ? [] : lacking(newer, older);
  const lost = newer.length < older.length ? lacking(older, newer) : [];
  const gaps = [...removed.map(([, node]) => node), ...lost].flatMap(({ position }): Pair[] =>
    position ? [position] : [],
  );
  return { ids, annotations, gaps };
}

type Listed = ReturnType<typeof annotationsOf>;

/** The frames and notes of one list that the other has not. A note with no position is the same wherever it is put. */
function lacking(from: Listed, among: Listed): Listed {
  const isSame = (a: Listed[number], b: Listed[number]): boolean =>
    a.kind === b.kind &&
    a.text === b.text &&
    String(a.size) === String(b.size) &&
    (a.isLoose || b.isLoose || String(a.position) === String(b.position));
  return from.filter(
    (each, index) => !(among[index] && isSame(each, among[index])) && !among.some((other) => isSame(each, other)),
  );
}
