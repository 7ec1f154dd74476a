import { library } from '../../../nodes';
import { mapNodes, putNode, rewire, setInput, unusedName, updateNode } from '../../document/edits';
import { getOwn, type Graph, type GraphDocument } from '../../document/types';
import { referencesOf, resolveReference } from '../../document/wires';
import { definitionWithRole } from '../../sdk/roles';
import { editAround, type Site } from './sites';

const NUMBERS: readonly (string | undefined)[] = ['float', 'vec3', 'number'];

/** The wires that leave a site, as its graph spells them. */
export function wiresFrom(graph: Graph, { id }: Site): string[] {
  const references = Object.values(graph.nodes).flatMap(({ inputs = {} }) =>
    Object.values(inputs).flatMap(referencesOf),
  );
  return [...new Set(references)].filter((reference) => resolveReference(graph, reference).node === id);
}

export function carriesNumbers(graph: Graph, { definition: { outputs } }: Site, wire: string): boolean {
  return NUMBERS.includes(getOwn(outputs, resolveReference(graph, wire).output ?? Object.keys(outputs)[0]!));
}

/**
 * The document in which a node gives nothing. Muting would not do: it brings back the defaults that the node's wires
 * cover, and takes away what the node does at any weight, such as making obstacles solid.
 */
export function zeroed(document: GraphDocument, site: Site): GraphDocument {
  return editAround(document, site, (graph) => {
    if (site.definition.role === 'neighbours') return setInput(graph, site.id, 'radius', 0);
    const wires = wiresFrom(graph, site);
    if (!wires.some((wire) => carriesNumbers(graph, site, wire))) return updateNode(graph, site.id, { muted: true });
    const { type } = definitionWithRole(library, 'product');
    return wires.reduce((result, wire) => {
      const zero = carriesNumbers(graph, site, wire) ? unusedName(result.nodes, 'zero') : undefined;
      const led = mapNodes(result, (node) => rewire(node, (reference) => (reference === wire ? zero : reference)));
      return zero === undefined ? led : putNode(led, zero, { type, inputs: { a: { from: wire }, b: 0 } });
    }, graph);
  });
}
