import { getOwn, type Graph, type InputEntry } from './types';
import { referencesOf, resolveReference } from './wires';

/** The ids of the nodes that are wired into an input. */
export function sourcesOf(graph: Graph, entry: InputEntry | undefined): string[] {
  return referencesOf(entry).map((reference) => resolveReference(graph, reference).node);
}

/** The nodes given and all that feed them, by way of those inputs that `follows` lets through. */
export function upstream(
  graph: Graph,
  ids: Iterable<string>,
  follows: (id: string, input: string) => boolean = () => true,
): Set<string> {
  const found = new Set(ids);
  for (const id of found) {
    for (const [input, entry] of Object.entries(getOwn(graph.nodes, id)?.inputs ?? {}))
      if (follows(id, input)) for (const source of sourcesOf(graph, entry)) found.add(source);
  }
  return new Set([...found].filter((id) => getOwn(graph.nodes, id)));
}
