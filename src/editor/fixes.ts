// The one obvious edit that mends a warning, where there is one.

import { disconnect, setInput } from '../document/edits';
import type { Problem } from '../document/problems';
import { getOwn, type Graph } from '../document/types';
import { isWire } from '../document/wires';
import type { Definitions } from '../compiler/definitions';
import { labelOf } from './appearance';
import { linksFrom, linksInto, withLinks, type Link } from './obvious-wires';

export interface Fix {
  readonly label: string;
  /** Changes the graph that holds the problem's node. */
  readonly apply: <G extends Graph>(graph: G) => G;
}

/** `graph` is the one that holds the problem's node, and `nameOf` gives the name that a node of it is shown by. */
export function fixFor(
  { code, path = [], input, remedy }: Problem,
  graph: Graph,
  definitions: Definitions,
  nameOf: (id: string) => string,
): Fix | undefined {
  const id = path.at(-1) ?? '';
  const node = getOwn(graph.nodes, id);
  if (!node) return undefined;
  const namesOf = (ids: readonly string[]): string => (ids.length === 1 ? nameOf(ids[0]!) : `${ids.length} nodes`);
  if (code === 'unused') {
    const links = linksFrom(graph, definitions, id);
    return wiring(`Wire it into ${namesOf(links.map(({ to }) => to))}`, links);
  }
  if (code === 'unwired' && input !== undefined) {
    const links = linksInto(graph, definitions, id, input);
    return wiring(`Wire in ${namesOf(links.map(({ from }) => from))}`, links);
  }
  if (code === 'no-effect' && input !== undefined) {
    if (isWire(getOwn(node.inputs, input)))
      return { label: `Disconnect ${labelOf(input)}`, apply: (open) => disconnect(open, id, input) };
    return { label: `Reset ${labelOf(input)}`, apply: (open) => setInput(open, id, input, undefined) };
  }
  if (!remedy || JSON.stringify(remedy.path.slice(0, -1)) !== JSON.stringify(path.slice(0, -1))) return undefined;
  return {
    label: `Set ${labelOf(remedy.input)} to ${remedy.value}`,
    apply: (open) => setInput(open, remedy.path.at(-1)!, remedy.input, remedy.value),
  };
}

function wiring(label: string, links: readonly Link[]): Fix | undefined {
  return links.length > 0 ? { label, apply: (graph) => withLinks(graph, links) } : undefined;
}
