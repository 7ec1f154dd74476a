// What a new port can be wired to as its name is typed.
import { isPortName } from '../../../nodes/shared/formula/tokens';
import { putNode, setInput } from '../../document/edits';
import { newId } from '../../document/grouping';
import { getOwn, GROUP_INPUT, type Graph, type GraphNode } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { referenceTo } from '../../document/wires';
import { linksInto, withLinks } from '../../editor/obvious-wires';
import { titleOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { nameFrom } from '../../maths/writer';

const VALUE_TYPES = ['float', 'vec3', 'number', 'bool'];
/** Most formulas need these, so they are offered before the graph has them. */
const USUAL_TYPES = ['self', 'each-neighbour', 'time'];

export interface Source {
  /** For the port. */
  readonly name: string;
  readonly title: string;
  readonly type: string;
  /** Left out for a node that has to be added. */
  readonly id?: string;
  readonly output: string;
}

/**
 * A slider goes by its own name, and the outputs of a node that has several go by theirs. Nodes that feed the formula
 * already come first.
 */
export function sourcesFor(store: EditorStore, formula: string): Source[] {
  const { graph } = store.open.value;
  const outputsOf = (node: GraphNode, id?: string): Source[] => {
    const definition = store.definitionOf(node);
    if (!definition || node.muted) return [];
    const outputs = Object.entries(definition.outputs).filter(([, type]) => VALUE_TYPES.includes(type));
    const title = id === undefined ? `a new ${definition.title}` : titleOf(store, id);
    const from = { title, type: node.type, id };
    if (definition.role === 'parameter') return [{ ...from, name: nameFrom(title), output: outputs[0]![0] }];
    const hasSeveral = Object.keys(definition.outputs).length > 1 || node.type === GROUP_INPUT;
    return hasSeveral ? outputs.map(([output]) => ({ ...from, name: output, output })) : [];
  };
  const wired = new Set(
    Object.values(getOwn(graph.nodes, formula)?.inputs ?? {}).flatMap((entry) => sourcesOf(graph, entry)),
  );
  const nodes = Object.entries(graph.nodes).sort(([a], [b]) => +wired.has(b) - +wired.has(a));
  const fed = downstream(graph, formula);
  const offered = store.offered.peek().map(({ type }) => type);
  const missing = USUAL_TYPES.filter((type) => offered.includes(type) && nodes.every(([, node]) => node.type !== type));
  return [
    ...nodes.flatMap(([id, node]) => (fed.has(id) ? [] : outputsOf(node, id))),
    ...missing.flatMap((type) => outputsOf({ type })),
  ].filter(({ name }) => isPortName(name));
}

/** A node and all that it feeds. */
function downstream(graph: Graph, start: string): Set<string> {
  const takers = new Map(Object.keys(graph.nodes).map((id) => [id, [] as string[]]));
  for (const [id, { inputs = {} }] of Object.entries(graph.nodes))
    for (const source of Object.values(inputs).flatMap((entry) => sourcesOf(graph, entry)))
      takers.get(source)?.push(id);
  const found = new Set([start]);
  for (const id of found) for (const taker of takers.get(id) ?? []) found.add(taker);
  return found;
}

/** Wires a source to the formula, adding its node if the graph lacks it. */
export function addSource(store: EditorStore, formula: string, source: Source, gesture?: string): void {
  const { type, name, output, id = newId(store.document.peek(), type) } = source;
  store.editGraph((graph) => {
    const withNode = source.id === undefined ? withNewNode(store, graph, id, type) : graph;
    return setInput(withNode, formula, name, { from: referenceTo({ node: id, output }) });
  }, gesture);
  if (source.id === undefined) store.toShow.value = { id };
}

/** A new Each Neighbour looks at the graph's neighbours, if it has just one set of them. */
function withNewNode<G extends Graph>(store: EditorStore, graph: G, id: string, type: string): G {
  const added = putNode(graph, id, { type });
  const inputs = Object.keys(store.library.get(type)!.inputs);
  return withLinks(
    added,
    inputs.flatMap((input) => linksInto(added, store.definitions.peek(), id, input)),
  );
}
