import * as v from 'valibot';
import type { Definitions } from '../../compiler/definitions';
import { putNode, withInput, without } from '../../document/edits';
import { GROUP_INPUT, GROUP_PREFIX, getOwn, isRecord } from '../../document/types';
import type { Graph, GraphDocument, GraphNode } from '../../document/types';
import { isWire, referencesOf, resolveReference } from '../../document/wires';
import { isGroup, type NodeDefinition } from '../../sdk/node';

/** A node's `silenced` holds one for each input that is switched to 0, and under `WHOLE` one for the node itself. */
const NOTE = v.object({ weight: v.optional(v.pipe(v.number(), v.finite())), bySolo: v.optional(v.boolean()) });
const WHOLE = '*';

/** What silences a rule: muting its node, or inside a built-in node, turning the input that weighs it to 0. */
export interface RuleSwitch {
  /** The document's group that holds the node. Left out at the top level. */
  readonly group: string | undefined;
  readonly id: string;
  /** `whenOn` is the weight that it has, or had before it was switched off, or else its default. */
  readonly weight?: { readonly input: string; readonly whenOn: number };
  readonly isOff: boolean;
  readonly isOffBySolo: boolean;
}

export type SwitchState = 'on' | 'off' | 'off by solo';

export function switchFor(
  document: GraphDocument,
  definitions: Definitions,
  path: readonly string[],
): RuleSwitch | undefined {
  let graph: Graph | undefined = document;
  let group: string | undefined;
  for (const [depth, id] of path.entries()) {
    const node: GraphNode | undefined = getOwn(graph?.nodes, id);
    if (!node) return undefined;
    const inner = path.slice(depth + 1);
    const definition = definitions.get(node.type);
    const input = inner.length === 1 && !node.muted ? inputThatWeighs(node, definition, inner[0]!) : undefined;
    const usual = input === undefined ? 0 : Number(definition!.inputs[input]!.default);
    const value = input === undefined ? 0 : Number(getOwn(node.inputs, input) ?? usual);
    const note = noteOn(node, input ?? WHOLE);
    // A weight that was switched off before its node was made editable is still what brings the rule back.
    const isWeightOff = input !== undefined && value === 0 && note !== undefined;
    if (inner.length > 0 && !node.muted && node.type.startsWith(GROUP_PREFIX) && !isWeightOff) {
      group = node.type.slice(GROUP_PREFIX.length);
      graph = getOwn(document.groups, group);
      continue;
    }
    const isOff = input === undefined ? node.muted === true : value === 0;
    const weight = input === undefined ? undefined : { input, whenOn: value || note?.weight || usual };
    return { group, id, weight, isOff, isOffBySolo: isOff && note?.bySolo === true };
  }
  return undefined;
}

/** The input of a group's node whose typed value is the weight of a rule inside. */
function inputThatWeighs(node: GraphNode, definition: NodeDefinition | undefined, rule: string): string | undefined {
  if (!definition || !isGroup(definition)) return undefined;
  const [reference] = referencesOf(getOwn(getOwn(definition.nodes, rule)?.inputs, 'weight'));
  const source = reference === undefined ? undefined : resolveReference(definition, reference);
  const input = source && getOwn(definition.nodes, source.node)?.type === GROUP_INPUT ? source.output : undefined;
  return input !== undefined && getOwn(definition.inputs, input) && !isWire(getOwn(node.inputs, input))
    ? input
    : undefined;
}

function noteOn({ silenced }: GraphNode, key: string): v.InferOutput<typeof NOTE> | undefined {
  const note = isRecord(silenced) ? getOwn(silenced, key) : undefined;
  return v.is(NOTE, note) ? note : undefined;
}

export function nameOfSwitch({ group, id, weight }: RuleSwitch): string {
  return JSON.stringify([group, id, weight?.input]);
}

/** The way back is written on the node, so that it lasts wherever the graph goes. */
export function withSwitch(document: GraphDocument, flipped: RuleSwitch, state: SwitchState): GraphDocument {
  const { group, id, weight } = flipped;
  const isOff = state !== 'on';
  if (isOff === flipped.isOff) return document;
  const change = <G extends Graph>(graph: G): G => {
    const { silenced: before, muted: _muted, ...bare } = graph.nodes[id]!;
    const key = weight?.input ?? WHOLE;
    const note = { ...(weight && { weight: weight.whenOn }), ...(state === 'off by solo' && { bySolo: true }) };
    const others = without(isRecord(before) ? before : {}, key);
    const silenced = isOff && Object.keys(note).length > 0 ? { ...others, [key]: note } : others;
    const node: GraphNode = Object.keys(silenced).length > 0 ? { ...bare, silenced } : bare;
    if (weight) return putNode(graph, id, withInput(node, weight.input, isOff ? 0 : weight.whenOn || 1));
    return putNode(graph, id, isOff ? { ...node, muted: true } : node);
  };
  return group === undefined
    ? change(document)
    : { ...document, groups: { ...document.groups, [group]: change(document.groups![group]!) } };
}
