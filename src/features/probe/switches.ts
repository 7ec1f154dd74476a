import type { Definitions } from '../../compiler/definitions';
import { setInput, updateNode } from '../../document/edits';
import { GROUP_INPUT, GROUP_PREFIX, getOwn, type Graph, type GraphDocument } from '../../document/types';
import { isWire, referencesOf, resolveReference } from '../../document/wires';
import { isGroup } from '../../sdk/node';

/** What silences a rule: muting its node, or inside a built-in node, turning the input that weighs it to 0. */
export interface RuleSwitch {
  /** The document's group that holds the node. Left out at the top level. */
  readonly group: string | undefined;
  readonly id: string;
  readonly weight?: { readonly input: string; readonly value: number; readonly usual: number };
  readonly isOff: boolean;
}

export function switchFor(
  document: GraphDocument,
  definitions: Definitions,
  path: readonly string[],
): RuleSwitch | undefined {
  let graph: Graph | undefined = document;
  let group: string | undefined;
  for (const [depth, id] of path.entries()) {
    const node: Graph['nodes'][string] | undefined = getOwn(graph?.nodes, id);
    if (!node) return undefined;
    const inner = path.slice(depth + 1);
    if (inner.length > 0 && !node.muted && node.type.startsWith(GROUP_PREFIX)) {
      group = node.type.slice(GROUP_PREFIX.length);
      graph = getOwn(document.groups, group);
      continue;
    }
    const whole = { group, id, isOff: node.muted === true };
    const definition = definitions.get(node.type);
    if (inner.length !== 1 || node.muted || !definition || !isGroup(definition)) return whole;
    const [reference] = referencesOf(getOwn(definition.nodes[inner[0]!]?.inputs, 'weight'));
    const source = reference === undefined ? undefined : resolveReference(definition, reference);
    const input = source && definition.nodes[source.node]?.type === GROUP_INPUT ? source.output : undefined;
    if (input === undefined || isWire(getOwn(node.inputs, input))) return whole;
    const usual = Number(definition.inputs[input]!.default);
    const value = Number(getOwn(node.inputs, input) ?? usual);
    return { group, id, weight: { input, value, usual }, isOff: value === 0 };
  }
  return undefined;
}

export function nameOfSwitch({ group, id, weight }: RuleSwitch): string {
  return JSON.stringify([group, id, weight?.input]);
}

/** `before` is the weight that it had when it was turned off. */
export function withSwitch(
  document: GraphDocument,
  flipped: RuleSwitch,
  isOff: boolean,
  before?: number,
): GraphDocument {
  const { group, id, weight } = flipped;
  const change = <G extends Graph>(graph: G): G =>
    weight
      ? setInput(graph, id, weight.input, isOff ? 0 : (before ?? (weight.usual || 1)))
      : updateNode(graph, id, { muted: isOff || undefined });
  if (isOff === flipped.isOff) return document;
  return group === undefined
    ? change(document)
    : { ...document, groups: { ...document.groups, [group]: change(document.groups![group]!) } };
}
