import type { GraphBuild } from '../compiler/build';
import type { FlatGraph, FlatNode } from '../compiler/expand';
import type { Problem } from '../document/problems';

const gives = (node: FlatNode, type: string): boolean => Object.values(node.primitive?.outputs ?? {})[0] === type;

/** A feature that reaches no Terrain is no fault, but it shows nothing, and nothing else would say why. */
export function unwiredFeatures(graph: FlatGraph, build: GraphBuild): Problem[] {
  const nodes = [...graph.nodes.values()];
  const terrains = nodes.filter((node) => gives(node, 'terrain'));
  const used = new Set(build.upstreamOf([...terrains, ...nodes.filter((node) => gives(node, 'species'))]));
  const message =
    terrains.length > 0 ? 'Wire it into the Terrain to see it.' : 'Add a Terrain node and wire this into it to see it.';
  return nodes
    .filter((node) => gives(node, 'feature') && !used.has(node) && build.hasBuilt(node))
    .map(({ path }) => ({ severity: 'warning', code: 'bad-wire', message, path }));
}
