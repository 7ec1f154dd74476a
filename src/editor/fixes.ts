// The one obvious edit that mends a warning, where there is one.

import { disconnect, putNode, setInput, unusedName } from '../document/edits';
import type { Problem } from '../document/problems';
import { getOwn, type Graph } from '../document/types';
import { isWire, referencesOf } from '../document/wires';
import type { Definitions } from '../compiler/definitions';
import { isGroup } from '../sdk/node';
import { definitionWithRole, idsWithRole, roleOf } from '../sdk/roles';
import { labelOf } from './appearance';
import { linksFrom, linksInto, withLinks, type Link } from './obvious-wires';

export interface Fix {
  readonly label: string;
  /** Changes the graph that holds the problem's node. */
  readonly apply: <G extends Graph>(graph: G) => G;
}

/** `graph` is the one that holds the problem's node, and `nameOf` gives the name that a node of it is shown by. */
export function fixFor(
  { code, path = [], input, remedy, isMendedByReset }: Problem,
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
    const wired = wiring(`Wire it into ${namesOf(links.map(({ to }) => to))}`, links);
    return wired ?? (path.length === 1 ? addingTerrain(graph, definitions, id) : undefined);
  }
  if (code === 'unwired' && input !== undefined) {
    const links = linksInto(graph, definitions, id, input);
    return wiring(`Wire in ${namesOf(links.map(({ from }) => from))}`, links);
  }
  if (isMendedByReset && input !== undefined) {
    if (isWire(getOwn(node.inputs, input)))
      return { label: `Disconnect ${labelOf(input)}`, apply: (open) => disconnect(open, id, input) };
    return { label: `Reset ${labelOf(input)}`, apply: (open) => setInput(open, id, input, undefined) };
  }
  if (!remedy || JSON.stringify(remedy.path.slice(0, -1)) !== JSON.stringify(path.slice(0, -1))) return undefined;
  const holder = remedy.path.at(-1)!;
  const name =
    roleOf(getOwn(graph.nodes, holder), definitions) === 'parameter' ? nameOf(holder) : labelOf(remedy.input);
  return {
    label: `Set ${name} to ${remedy.value}`,
    apply: (open) => setInput(open, holder, remedy.input, remedy.value),
  };
}

/** A feature needs a Terrain, and a graph has only one. */
function addingTerrain(graph: Graph, definitions: Definitions, id: string): Fix | undefined {
  const terrain = definitionWithRole(definitions, 'terrain');
  const groups = [...definitions.values()].filter(isGroup);
  const isFeature = Object.values(definitions.get(graph.nodes[id]!.type)?.outputs ?? {})[0] === 'feature';
  if (!isFeature || [graph, ...groups].some((each) => idsWithRole(each, definitions, 'terrain').length > 0))
    return undefined;
  return {
    label: `Add a ${terrain.title}`,
    apply(open) {
      const added = unusedName(open.nodes, terrain.type);
      const withLand = putNode(open, added, { type: terrain.type });
      const masked = new Set(
        Object.values(open.nodes).flatMap(({ inputs = {} }) => Object.values(inputs).flatMap(referencesOf)),
      );
      const loose = Object.keys(open.nodes).filter((each) => !masked.has(each));
      return withLinks(
        withLand,
        loose.flatMap((each) => linksFrom(withLand, definitions, each)).filter(({ to }) => to === added),
      );
    },
  };
}

function wiring(label: string, links: readonly Link[]): Fix | undefined {
  return links.length > 0 ? { label, apply: (graph) => withLinks(graph, links) } : undefined;
}
