import { without } from '../../document/edits';
import { isRecord, getOwn, type Graph, type GraphDocument, type Json } from '../../document/types';
import { individualsOf, withRoster, type Given, type Roster } from '../../study/rosters';

export function rosterOf(graph: Graph, species: string): Roster {
  const roster = getOwn(graph.nodes, individualsOf(graph, species) ?? '')?.inputs?.roster;
  return isRecord(roster) ? (roster as Roster) : {};
}

export function givenTo(graph: Graph, species: string, id: number): Given {
  const given = getOwn(rosterOf(graph, species), String(id));
  return isRecord(given) ? given : {};
}

/** `undefined` gives the agent the usual value again. */
export function withGiven(
  document: GraphDocument,
  { species, id }: { species: string; id: number },
  name: string,
  value: Json | undefined,
): GraphDocument {
  const roster = rosterOf(document, species);
  const before = givenTo(document, species, id);
  const given = value === undefined ? without(before, name) : { ...before, [name]: value };
  const isEmpty = Object.keys(given).length === 0;
  return withRoster(document, species, isEmpty ? without(roster, String(id)) : { ...roster, [id]: given });
}
