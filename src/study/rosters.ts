import { MOST_RECORDS } from '../compiler/record-literal';
import { putNode, setInput, unusedName } from '../document/edits';
import { formatCount } from '../document/limits';
import { fail } from '../document/problems';
import { getOwn, type Graph, type GraphDocument, type GraphNode, type Json } from '../document/types';
import { sourcesOf } from '../document/upstream';
import { definitionWithRole, idsWithRole, roleOf } from '../sdk/roles';
import { library } from '../../nodes';

export type Given = Readonly<Record<string, Json>>;
export type Roster = Readonly<Record<string, Given>>;

export function checkRosterSize(agents: number): void {
  if (agents > MOST_RECORDS) fail('limit', `A graph holds at most ${formatCount(MOST_RECORDS)} agents a species.`);
}

export function speciesIn(graph: Graph): string[] {
  return idsWithRole(graph, library, 'species').filter((id) => !graph.nodes[id]!.muted);
}

/** The id of the Individuals node that is wired into a species, perhaps through reroutes. */
export function individualsOf(graph: Graph, species: string): string | undefined {
  const seen = new Set(sourcesOf(graph, getOwn(graph.nodes, species)?.inputs?.individuals));
  for (const id of seen) {
    const node = getOwn(graph.nodes, id);
    const role = roleOf(node, library);
    if (role === 'individuals') return id;
    if (role === 'reroute') for (const source of sourcesOf(graph, node?.inputs?.value)) seen.add(source);
  }
  return undefined;
}

/** A species with no Individuals node gets one, and one that shares its node with another species gets a copy. */
export function withRoster(document: GraphDocument, species: string, roster: Roster): GraphDocument {
  const entry = Object.keys(roster).length > 0 ? roster : undefined;
  const wired = individualsOf(document, species);
  const users = speciesIn(document).filter((each) => individualsOf(document, each) === wired);
  if (wired !== undefined && users.length === 1) return setInput(document, wired, 'roster', entry);

  const id = unusedName(document.nodes, 'individuals');
  // With no position, the canvas finds it a free place.
  const { position: _, ...node }: GraphNode = getOwn(document.nodes, wired ?? '') ?? {
    type: definitionWithRole(library, 'individuals').type,
  };
  return setInput(setInput(putNode(document, id, node), id, 'roster', entry), species, 'individuals', { from: id });
}
