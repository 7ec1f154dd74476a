import { library } from '../../../nodes';
import { keyOf } from '../../compiler/expand';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT, groupNameOf, groupOf } from '../../document/types';
import type { Graph, GraphDocument, GraphNode } from '../../document/types';
import { adaptedTo, definitionOfGroup, type NodeDefinition } from '../../sdk/node';

/** One node of a document, at the top level or in one instance of the document's own groups. */
export interface Site {
  readonly id: string;
  readonly node: GraphNode;
  readonly definition: NodeDefinition;
  /** The name of the group that holds it. */
  readonly group: string | undefined;
  /** That of its node in the flat graph. */
  readonly key: string;
}

/** Every node that is not muted, nor in a muted group. The document must have been expanded without a fault. */
export function sitesIn(document: GraphDocument): Site[] {
  const within = (graph: Graph, group: string | undefined, path: readonly string[]): Site[] =>
    Object.entries(graph.nodes).flatMap(([id, node]) => {
      const inner = groupOf(document, node);
      const definition = inner ? definitionOfGroup(node.type, inner) : adaptedTo(node, library.get(node.type));
      if (!definition || node.muted || node.type === GROUP_INPUT || node.type === GROUP_OUTPUT) return [];
      const site = { id, node, definition, group, key: keyOf([...path, id]) };
      return [site, ...(inner ? within(inner, groupNameOf(node), [...path, id]) : [])];
    });
  return within(document, undefined, []);
}

/** Edits the graph that holds a site. In a group, that changes each of its instances. */
export function editAround(
  document: GraphDocument,
  { group }: Site,
  edit: <G extends Graph>(graph: G) => G,
): GraphDocument {
  if (group === undefined) return edit(document);
  return { ...document, groups: { ...document.groups, [group]: edit(getOwn(document.groups, group)!) } };
}

export function titleOfSite({ node, definition }: Site): string {
  return node.title || definition.title;
}

export function givesForce({ definition }: Site): boolean {
  return Object.hasOwn(definition.outputs, 'force');
}
