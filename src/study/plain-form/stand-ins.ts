import type { Definitions } from '../../compiler/definitions';
import { putNode } from '../../document/edits';
import { getOwn, type Graph } from '../../document/types';
import { renamed, wiredFrom, Wiring } from './wiring';

/** The given nodes that a lesson knows by their ids. */
export interface KnownNodes {
  /** Of the starting graph. */
  readonly given: Wiring;
  readonly ids: readonly string[];
  readonly setsTask: (type: string) => boolean;
  readonly isKept: (id: string) => boolean;
  readonly isFixed: (id: string, input: string) => boolean;
}

/** Where a student has wired a duplicate in a given node's place, the duplicate is taken for that node. */
export function withStandIns<G extends Graph>(graph: G, definitions: Definitions, known: KnownNodes): G {
  let result = graph;
  // One duplicate may be fed by another.
  for (let before; before !== result;) {
    before = result;
    for (const id of known.ids) result = withStandIn(result, id, new Wiring(result, definitions, known.isKept), known);
  }
  return result;
}

function withStandIn<G extends Graph>(graph: G, id: string, wiring: Wiring, known: KnownNodes): G {
  const { given, isKept, isFixed, setsTask } = known;
  const { type } = given.graph.nodes[id]!;
  const original = getOwn(graph.nodes, id);
  const namesakes = Object.keys(graph.nodes).filter(
    (each) => graph.nodes[each]!.type === type && getOwn(given.graph.nodes, each)?.type !== type,
  );
  if (namesakes.length === 0 || (original && original.type !== type)) return graph;
  const used = wiredFrom(graph);
  const inputsOf = (each: string): string[] => given.inputsOf(id, graph.nodes[each]);
  const copies = namesakes.filter(
    (each) =>
      (used.has(each) || !original) &&
      inputsOf(each).every((input) => !isFixed(id, input) || wiring.keyAt(each, input) === given.keyAt(id, input)),
  );
  if (!used.has(id) && (copies.length === 1 || (copies.length > 0 && isKept(id))))
    return renamed(graph, copies[0]!, id);
  if (!original || !isKept(id)) return graph;

  // Beside the node itself it must be the same in every way, and must not count twice.
  const feedsBoth = (copy: string): boolean =>
    Object.keys(graph.nodes).some((taker) =>
      Object.keys(graph.nodes[taker]!.inputs ?? {}).some((input) => {
        const sources = wiring.feedsOf(taker, input).map(({ source }) => source?.node);
        return sources.includes(id) && sources.includes(copy);
      }),
    );
  // One that leads nowhere is left over from duplicating again. One that sets the task may need no wire to act.
  const idle = setsTask(type) ? [] : namesakes.filter((each) => !used.has(each));
  const twin = [...copies, ...idle].find(
    (each) =>
      !graph.nodes[each]!.muted === !original.muted &&
      inputsOf(each).every((input) => wiring.keyAt(each, input) === wiring.keyAt(id, input)) &&
      !feedsBoth(each),
  );
  return twin === undefined ? graph : renamed(putNode(graph, twin, original), twin, id);
}
