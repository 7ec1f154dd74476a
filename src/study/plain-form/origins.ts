import { mapNodes, mapValues } from '../../document/edits';
import type { Graph, GraphDocument, GraphNode } from '../../document/types';

/** Where a node stands in the student's own document. */
export interface Place {
  /** Left out at the top level. */
  readonly group: string | undefined;
  readonly id: string;
}

/** What a node of the plain form was made from. */
export interface Origin {
  readonly places: readonly Place[];
  /** Whether it stands for a rule that the student had opened up. */
  readonly isFolded?: boolean;
  /** The type to call it by, where it is only a piece of the student's node. */
  readonly partOf?: string;
  /** Editable copies among its places whose insides were changed, each with the type that it is counted as. */
  readonly changedCopies?: readonly { readonly place: Place; readonly type: string }[];
}

/** A symbol outlasts every edit, since edits spread a node, and no file can hold one. */
const ORIGIN = Symbol('origin');
type Traced = GraphNode & { readonly [ORIGIN]?: Origin };

export function originOf(node: GraphNode): Origin {
  return (node as Traced)[ORIGIN] ?? { places: [] };
}

export function withOrigin(node: GraphNode, origin: Origin): GraphNode {
  const traced: Traced = { ...node, [ORIGIN]: origin };
  return traced;
}

/** The origin of one node that takes the place of several. */
export function jointOrigin(nodes: readonly GraphNode[]): Origin {
  const origins = nodes.map(originOf);
  return {
    places: [...new Set(origins.flatMap(({ places }) => places))],
    changedCopies: origins.flatMap(({ changedCopies = [] }) => changedCopies),
  };
}

export function mapGraphs(
  document: GraphDocument,
  change: <G extends Graph>(graph: G, group: string | undefined) => G,
): GraphDocument {
  const top = change(document, undefined);
  return top.groups ? { ...top, groups: mapValues(top.groups, change) } : top;
}

export function traced(document: GraphDocument): GraphDocument {
  return mapGraphs(document, (graph, group) =>
    mapNodes(graph, (node, id) => withOrigin(node, { places: [{ group, id }] })),
  );
}

export function untraced(document: GraphDocument): GraphDocument {
  return mapGraphs(document, (graph) => mapNodes(graph, ({ [ORIGIN]: _origin, ...node }: Traced) => node));
}
