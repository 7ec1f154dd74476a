import { putNode, removeNodes, setInput, typedValue, updateNode, withUnwiredValue } from './edits';
import { idsFor, isBoundary, pasteGraph } from './fragments';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT } from './types';
import type { Graph, Group, InputEntry, Pair } from './types';
import { isWire, referencesOf, resolveReference } from './wires';

export interface Ungrouped<G extends Graph> {
  readonly graph: G;
  /** Of the nodes that came out. */
  readonly ids: readonly string[];
}

/**
 * Puts a group's nodes in the place of the node that stands for it, moved by an offset. Nothing where a value that is
 * typed on that node would have to share an input with other wires.
 */
export function dissolveGroup<G extends Graph>(
  graph: G,
  id: string,
  group: Group,
  offset: Pair,
): Ungrouped<G> | undefined {
  const instance = graph.nodes[id]!;
  const ids = [...idsFor(graph, group).values()];
  const joined = pasteGraph(graph, group, offset);
  const typeOf = (each: string): string | undefined => (ids.includes(each) ? joined.nodes[each]!.type : undefined);
  const outputs = joined.nodes[ids.find((each) => typeOf(each) === GROUP_OUTPUT) ?? ''];

  /** The wires and typed values that an entry stands for, once the group's edge is gone. */
  const open = (entry: InputEntry | undefined, seen: readonly string[] = []): InputEntry[] => {
    if (!isWire(entry)) return entry === undefined ? [] : [entry];
    return referencesOf(entry).flatMap((reference) => {
      const { node, output } = resolveReference(joined, reference);
      if (node !== id && typeOf(node) !== GROUP_INPUT) return [{ from: reference }];
      const ports = node === id ? group.outputs : group.inputs;
      const port = ports.find(({ name }) => output === undefined || name === output);
      if (!port || seen.includes(reference)) return [];
      return open(getOwn((node === id ? outputs : instance)?.inputs, port.name) ?? port.default, [...seen, reference]);
    });
  };

  const gone = [id, ...ids.filter((each) => isBoundary(joined.nodes[each]!))];
  const isGone = (reference: string): boolean => gone.includes(resolveReference(joined, reference).node);
  let result = joined;
  for (const [each, node] of Object.entries(joined.nodes)) {
    if (gone.includes(each)) continue;
    if (instance.muted && ids.includes(each)) result = updateNode(result, each, { muted: true });
    for (const [input, entry] of Object.entries(node.inputs ?? {})) {
      if (!referencesOf(entry).some(isGone)) continue;
      const parts = open(entry);
      if (parts.length > 1 && !parts.every(isWire)) return undefined;
      result = setInput(result, each, input, parts.length > 1 ? { from: parts.flatMap(referencesOf) } : parts[0]);
      // A value that was typed on the group before its port was wired stays under that wire.
      const { node: giver, output = group.inputs[0]?.name ?? '' } = resolveReference(joined, referencesOf(entry)[0]!);
      const covered = typeOf(giver) === GROUP_INPUT && isWire(parts[0]) ? typedValue(instance, output) : undefined;
      if (covered !== undefined) result = putNode(result, each, withUnwiredValue(result.nodes[each]!, input, covered));
    }
  }
  return { graph: removeNodes(result, gone), ids: ids.filter((each) => !gone.includes(each)) };
}
