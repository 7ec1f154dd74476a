import { fail, quote } from '../../document/problems';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, own } from '../../document/types';
import type { Graph, GraphDocument, GraphNode } from '../../document/types';
import { isWire, referenceTo, resolveReference } from '../../document/wires';

export type Side = 'inputs' | 'outputs';

function mapValues<T>(record: Readonly<Record<string, T>>, change: (item: T, key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item, key)]));
}

/** Renames a port of one of the document's groups, and with it every wire and value that names the port. */
export function renamePort(
  document: GraphDocument,
  groupName: string,
  side: Side,
  from: string,
  to: string,
): GraphDocument {
  const ports = own(document.groups, groupName)![side];
  if (to === from) return document;
  if (to === '') fail('bad-value', 'A port needs a name.');
  if (ports.some((port) => port.name === to)) fail('bad-value', `There is already a port named ${quote(to)}.`);

  // A group's input is an input of its instances and an output of its Inputs node; an output is the other way round.
  const instance = GROUP_PREFIX + groupName;
  const rewire = <G extends Graph>(graph: G, isInside: boolean): G => {
    const taker = side === 'inputs' ? instance : isInside && GROUP_OUTPUT;
    const giver = side === 'outputs' ? instance : isInside && GROUP_INPUT;
    const follow = (reference: string): string => {
      const { node, output } = resolveReference(graph, reference);
      return output === from && own(graph.nodes, node)?.type === giver ? referenceTo({ node, output: to }) : reference;
    };
    const update = (node: GraphNode): GraphNode => {
      if (!node.inputs) return node;
      const entries = Object.entries(node.inputs).map(([name, entry]) => [
        name === from && node.type === taker ? to : name,
        isWire(entry) ? { from: typeof entry.from === 'string' ? follow(entry.from) : entry.from.map(follow) } : entry,
      ]);
      return { ...node, inputs: Object.fromEntries(entries) };
    };
    return { ...graph, nodes: mapValues(graph.nodes, update) };
  };

  const renamed = ports.map((port) => (port.name === from ? { ...port, name: to } : port));
  const groups = mapValues(document.groups!, (group, name) =>
    name === groupName ? { ...rewire(group, true), [side]: renamed } : rewire(group, false),
  );
  return { ...rewire(document, false), groups };
}
