// A graph's nodes as a report lists and draws them.
import { boundaryDefinition } from '../compiler/definitions';
import { isEmbedded } from '../document/embedded';
import { formatCount } from '../document/limits';
import {
  getOwn,
  groupsUsedBy,
  GROUP_INPUT,
  GROUP_PREFIX,
  type Graph,
  type GraphNode,
  type Json,
} from '../document/types';
import { referencesOf, resolveReference } from '../document/wires';
import { labelOf } from '../editor/appearance';
import { withUnit } from '../editor/canvas/values';
import { nameIn } from '../editor/node-names';
import { shownSpec } from '../compiler/slider-spec';
import { adaptedTo, isGroup, type NodeDefinition } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';
import type { GraphNames } from './names';

const MOST_ROWS = 24;

export interface Source {
  readonly node: string;
  /** Its first, where the wire names none. */
  readonly output: string;
  /** Whether its node has other outputs. */
  readonly isOneOfSeveral: boolean;
  readonly name: string;
}

export interface ShownInput {
  readonly name: string;
  readonly label: string;
  readonly spec: InputSpec;
  readonly sources: readonly Source[];
  /** There is none where a wire takes its place. */
  readonly typed: Json | undefined;
  /** The same as text, with its unit. */
  readonly value: string | undefined;
  /** Whether the file has a value for it that is not the default. */
  readonly isSet: boolean;
}

export interface ShownNode {
  readonly id: string;
  readonly name: string;
  readonly node: GraphNode;
  readonly definition: NodeDefinition | undefined;
  readonly inputs: readonly ShownInput[];
}

export interface ShownGraph {
  /** That of a group. The top level has none. */
  readonly title?: string;
  readonly graph: Graph;
  readonly nodes: readonly ShownNode[];
}

/** The top level, and then each of the document's groups that it uses. */
export function shownGraphs({ document, definitions }: GraphNames): ShownGraph[] {
  const groups = [...groupsUsedBy(document, Object.values(document.nodes)).keys()]
    .flatMap((name) => definitions.get(GROUP_PREFIX + name) ?? [])
    .filter((definition) => isGroup(definition));
  return [undefined, ...groups].map((group) => {
    const graph = group ?? document;
    const definitionOf = (node: GraphNode): NodeDefinition | undefined =>
      boundaryDefinition(node.type, group) ?? adaptedTo(node, definitions.get(node.type));
    const sourceOf = (reference: string): Source[] => {
      const { node: id, output: named } = resolveReference(graph, reference);
      const node = getOwn(graph.nodes, id);
      if (!node) return [];
      const outputs = Object.keys(definitionOf(node)?.outputs ?? {});
      const output = named ?? outputs[0] ?? '';
      const isOneOfSeveral = outputs.length > 1 || node.type === GROUP_INPUT;
      const isPlain = !isOneOfSeveral || output === node.type;
      const name = nameIn(graph, id, definitions) + (isPlain ? '' : ` › ${labelOf(output)}`);
      return [{ node: id, output, isOneOfSeveral, name: node.muted ? `${name} (muted)` : name }];
    };
    const nodes = Object.entries(graph.nodes).map(([id, node]) => {
      const definition = definitionOf(node);
      const inputs = Object.entries(definition?.inputs ?? {}).flatMap(([name, given]): ShownInput[] => {
        const spec = shownSpec(node, definition, name, given);
        const entry = getOwn(node.inputs, name);
        const sources = referencesOf(entry).flatMap(sourceOf);
        const typed = referencesOf(entry).length > 0 ? undefined : ((entry as Json | undefined) ?? spec.default);
        const value = typed === undefined || typed === '' ? undefined : withUnit(textOf(typed), spec.unit);
        const isSet = entry !== undefined && JSON.stringify(entry) !== JSON.stringify(spec.default);
        const isShown = !spec.isForEditor && (sources.length > 0 || value !== undefined);
        return isShown ? [{ name, label: labelOf(name, spec), spec, sources, typed, value, isSet }] : [];
      });
      return { id, name: nameIn(graph, id, definitions), node, definition, inputs };
    });
    return { title: group?.title, graph, nodes };
  });
}

/** With every digit, so that it can be typed in again. */
function textOf(value: Json): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  if (isEmbedded(value)) return value.data ? value.name : 'none';
  if (!Array.isArray(value)) return JSON.stringify(value);
  const rows = value as readonly Json[];
  if (rows.every((item) => typeof item !== 'object')) return rows.length > 0 ? `(${rows.join(', ')})` : 'none';
  return rows.length > MOST_ROWS ? `${formatCount(rows.length)} rows` : rows.map(textOf).join(' ');
}
