import { literalKey, type FlatGraph, type FlatNode, type FlatWire } from './expand';

/** One of the forces that add up to a species' steering. */
export interface Rule {
  /** That of the output which makes the force, by `literalKey`. */
  readonly key: string;
  readonly wire: FlatWire;
  /** Of the node that stands for it: the outermost group that gives this force alone. */
  readonly path: readonly string[];
  /** The sums on its way, each of which scales it. */
  readonly sums: readonly FlatNode[];
}

/** Past this many wires, sums are no longer taken apart. It also ends a cycle. */
const MOST_WIRES = 256;

/** Follows a species' steering back through reroutes, groups and sums. */
export function rulesOf({ nodes }: FlatGraph, species: string): Rule[] {
  let followed = 0;
  const behind = (wire: FlatWire, sums: readonly FlatNode[]): Rule[] => {
    const node = nodes.get(wire.node);
    if (!node) return [];
    const { isGroupOutput } = node;
    const path = isGroupOutput ? node.path.slice(0, -1) : node.path;
    const isSum = node.primitive?.role === 'sum';
    const sources = isSum ? node.wires.get('forces') : node.primitive ? undefined : node.wires.get(wire.output);
    if (!sources || followed++ > MOST_WIRES) return [{ key: literalKey(wire.node, wire.output), wire, path, sums }];
    const parts = sources.flatMap((source) => behind(source, isSum ? [...sums, node] : sums));
    return isGroupOutput && parts.length === 1 ? [{ ...parts[0]!, path }] : parts;
  };
  return (nodes.get(species)?.wires.get('steering') ?? []).flatMap((wire) => behind(wire, []));
}
