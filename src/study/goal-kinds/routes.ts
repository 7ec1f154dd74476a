import { literalKey, outputKey, type FlatGraph, type FlatNode } from '../../compiler/expand';

/** Counts the ways in which a node's outputs reach the steering of a species. A built-in group counts as one node. */
export function routesToSteering({ nodes }: FlatGraph, species: FlatNode): (key: string) => number {
  const ends = new Map<string, { node: FlatNode; input: string }[]>();
  for (const node of nodes.values()) {
    if (node.isFixed) continue;
    for (const [input, wires] of node.wires) {
      for (const wire of wires) {
        const key = literalKey(wire.node, wire.output);
        (ends.get(key) ?? ends.set(key, []).get(key)!).push({ node, input });
      }
    }
  }
  const known = new Map<string, number>();
  const fromOutput = (key: string): number => {
    if (known.has(key)) return known.get(key)!;
    // A delayed wire may lead back here.
    known.set(key, 0);
    const count = (ends.get(key) ?? []).reduce((sum, { node, input }) => sum + fromInput(node, input), 0);
    known.set(key, count);
    return count;
  };
  const fromInput = (node: FlatNode, input: string): number => {
    if (node.primitive?.role === 'species') return +(node === species && input === 'steering');
    const isWhole = node.primitive !== undefined || nodes.get(outputKey(node.key))?.isFixed;
    return isWhole ? fromNode(node.key) : fromOutput(literalKey(node.key, input));
  };
  const fromNode = (key: string): number => {
    const from = nodes.has(outputKey(key)) ? outputKey(key) : key;
    return Object.keys(nodes.get(key)!.outputs).reduce((sum, name) => sum + fromOutput(literalKey(from, name)), 0);
  };
  return fromNode;
}
