import { library } from '../../nodes';
import { putNode, removeNodes, setInput, updateNode } from '../document/edits';
import { isBoundary } from '../document/fragments';
import { withoutAbandonedGroups } from '../document/grouping';
import { getOwn, groupOf, groupsUsedBy, type Graph, type GraphDocument, type GraphNode } from '../document/types';
import { isWire } from '../document/wires';
import type { GroupDefinition } from '../sdk/node';
import { mapGraphs, type Place } from './plain-form/origins';
import { asRule } from './plain-form/copies';

/** A change of the student's that does not count, by where it is in their own document. */
export type Fault = { readonly note: string } & (
  | { readonly kind: 'setting' }
  | { readonly kind: 'added'; readonly places: readonly Place[] }
  | { readonly kind: 'copy'; readonly place: Place; readonly type: string }
  | { readonly kind: 'group'; readonly name: string }
  | { readonly kind: 'deleted'; readonly id: string; readonly node: GraphNode }
  /** With no `input`, it was muted or unmuted. */
  | { readonly kind: 'changed'; readonly id: string; readonly places: readonly Place[]; readonly input?: string }
);

/** Takes those changes back, and leaves the rest as the student arranged it. */
export function withoutFaults(work: GraphDocument, start: GraphDocument, faults: readonly Fault[]): GraphDocument {
  const mended = faults.reduce((document, fault) => withoutFault(document, start, fault), work);
  const wanted = [...groupsUsedBy(start, Object.values(mended.nodes))].filter(([name]) => !getOwn(mended.groups, name));
  const whole = wanted.length > 0 ? { ...mended, groups: { ...mended.groups, ...Object.fromEntries(wanted) } } : mended;
  const isGiven = (name: string): boolean => getOwn(start.groups, name) !== undefined;
  return withoutAbandonedGroups(work, withoutEmptied(work, whole), isGiven);
}

function withoutFault(work: GraphDocument, start: GraphDocument, fault: Fault): GraphDocument {
  const at = (places: readonly Place[], change: <G extends Graph>(graph: G, place: Place) => G): GraphDocument =>
    mapGraphs(work, (graph, group) =>
      places.reduce(
        (result, place) => (place.group === group && getOwn(result.nodes, place.id) ? change(result, place) : result),
        graph,
      ),
    );
  switch (fault.kind) {
    case 'setting':
      return { ...work, seed: start.seed, timeStep: start.timeStep, world: start.world };
    case 'added':
      return at(fault.places, (graph, { id }) => removeNodes(graph, [id]));
    case 'copy':
      return at([fault.place], (graph, { id }) => {
        const copy = groupOf(work, graph.nodes[id]!);
        return copy ? asRule(graph, id, copy, library.get(fault.type) as GroupDefinition) : graph;
      });
    case 'group':
      return { ...work, groups: { ...work.groups, [fault.name]: start.groups![fault.name]! } };
    case 'deleted':
      return putNode(work, fault.id, fault.node);
    case 'changed': {
      const { muted, inputs } = start.nodes[fault.id]!;
      const { input } = fault;
      return at(fault.places.length === 1 ? fault.places : [], (graph, { group, id }) => {
        if (input === undefined) return updateNode(graph, id, { muted });
        const entry = getOwn(inputs, input);
        // A wire cannot cross the edge of a group.
        return group !== undefined && isWire(entry) ? graph : setInput(graph, id, input, entry);
      });
    }
  }
}

/** A group of which nothing is left goes too. */
function withoutEmptied(before: GraphDocument, after: GraphDocument): GraphDocument {
  const isEmptyIn = (document: GraphDocument, node: GraphNode): boolean => {
    const group = groupOf(document, node);
    return group !== undefined && Object.values(group.nodes).every(isBoundary);
  };
  let isSame = true;
  const next = mapGraphs(after, (graph) => {
    const ids = Object.entries(graph.nodes).flatMap(([id, node]) =>
      isEmptyIn(after, node) && !isEmptyIn(before, node) ? [id] : [],
    );
    isSame &&= ids.length === 0;
    return ids.length > 0 ? removeNodes(graph, ids) : graph;
  });
  return isSame ? after : withoutEmptied(before, next);
}
