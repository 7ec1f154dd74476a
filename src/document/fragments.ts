import { addAnnotation, annotationsOf, type Annotation, type AnnotationPlace } from './annotations';
import { mapNodes, rewire, unusedName } from './edits';
import { LIMITS } from './limits';
import { serialiseDocument } from './serialise';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, groupNameOf, groupsUsedBy } from './types';
import type { Graph, GraphDocument, GraphNode, Group, Pair } from './types';
import { FORMAT_VERSION } from './version';
import { referenceTo, resolveReference } from './wires';

/** What the clipboard holds: a graph file with a mark, so that it is pasted into a graph and not opened. */
export interface Fragment extends GraphDocument {
  readonly fragment: true;
}

export function isFragment(document: GraphDocument): document is Fragment {
  return (document as Partial<Fragment>).fragment === true;
}

export function isBoundary({ type }: GraphNode): boolean {
  return type === GROUP_INPUT || type === GROUP_OUTPUT;
}

export interface Part {
  readonly ids: Iterable<string>;
  readonly annotations: readonly (Annotation & AnnotationPlace)[];
  /** For a duplicate, which stays in the same graph and is fed by the same nodes. */
  readonly keepsIncomingWires?: boolean;
}

/** Copies a part of one of a document's graphs, with every group that it uses. */
export function copyFragment(document: GraphDocument, graph: Graph, part: Part): Fragment {
  const ids = new Set([...part.ids].filter((id) => getOwn(graph.nodes, id) && !isBoundary(graph.nodes[id]!)));
  const keep = (reference: string): string | undefined =>
    part.keepsIncomingWires || ids.has(resolveReference(graph, reference).node) ? reference : undefined;
  const nodes = Object.fromEntries([...ids].map((id) => [id, rewire(graph.nodes[id]!, keep)]));

  const groups = groupsUsedBy(document, Object.values(nodes));
  const fragment: Fragment = {
    flockwright: FORMAT_VERSION,
    fragment: true,
    nodes,
    ...(groups.size > 0 && { groups: Object.fromEntries(groups) }),
  };
  return part.annotations.reduce((result, annotation) => addAnnotation(result, annotation.kind, annotation), fragment);
}

/** Brings a fragment's groups into a document. One that is there already is shared, and a namesake is renamed. */
export function adoptGroups(document: GraphDocument, fragment: Fragment): { document: GraphDocument; graph: Graph } {
  let groups = document.groups;
  const names = new Map<string, string>();
  const textOf = (group: Group): string => serialiseDocument({ flockwright: FORMAT_VERSION, ...group });

  function retyped<G extends Graph>(graph: G, depth: number): G {
    return mapNodes(graph, (node) => {
      const name = groupNameOf(node);
      return name === undefined ? node : { ...node, type: GROUP_PREFIX + adopt(name, depth + 1) };
    });
  }

  function adopt(name: string, depth: number): string {
    const incoming = getOwn(fragment.groups, name);
    if (!incoming || names.has(name)) return names.get(name) ?? name;
    // What has been taken by now is already too deep, and the compiler says so.
    if (depth > LIMITS.groupDepth + 1) return name;
    names.set(name, name);
    const group = retyped(incoming, depth);
    const text = textOf(group);
    const twin = Object.entries(groups ?? {}).find(
      ([other, known]) => other.startsWith(name) && textOf(known) === text,
    );
    const chosen = twin?.[0] ?? unusedName(groups ?? {}, name);
    if (!twin) groups = { ...groups, [chosen]: group };
    names.set(name, chosen);
    return chosen;
  }

  const graph = retyped(fragment, 0);
  return { document: groups === document.groups ? document : { ...document, groups }, graph };
}

/** An id for each incoming node: its own where that is free. */
export function idsFor(graph: Graph, incoming: Graph): Map<string, string> {
  const taken: Record<string, unknown> = Object.assign(Object.create(null), graph.nodes, incoming.nodes);
  return new Map(
    Object.keys(incoming.nodes).map((id) => {
      const fresh = getOwn(graph.nodes, id) ? unusedName(taken, id.replace(/-\d+$/, '')) : id;
      taken[fresh] = true;
      return [id, fresh];
    }),
  );
}

export function pasteGraph<G extends Graph>(graph: G, incoming: Graph, [dx, dy]: Pair): G {
  const ids = idsFor(graph, incoming);
  const moved = ([x, y]: Pair): Pair => [Math.round(x + dx), Math.round(y + dy)];
  const redirect = (reference: string): string => {
    const source = resolveReference(incoming, reference);
    return referenceTo({ ...source, node: ids.get(source.node) ?? source.node });
  };
  const nodes = Object.entries(incoming.nodes).map(([id, node]) => {
    const copy = { ...rewire(node, redirect), position: node.position && moved(node.position) };
    // A second copy of a group needs random numbers of its own.
    return [ids.get(id)!, ids.get(id) === id ? copy : { ...copy, inline: undefined }];
  });
  return annotationsOf(incoming).reduce<G>(
    (result, annotation) =>
      addAnnotation(result, annotation.kind, { ...annotation, position: moved(annotation.position) }),
    { ...graph, nodes: { ...graph.nodes, ...Object.fromEntries(nodes) } },
  );
}
