import { mapNodes, removeNodes, rewire } from '../../document/edits';
import { orElse } from '../../document/problems';
import { getOwn, type Graph } from '../../document/types';
import { upstream } from '../../document/upstream';
import { referenceTo } from '../../document/wires';
import { collapseToFormulas } from '../../maths/collapse';
import { FORMULA, type Converted, type Surroundings } from '../../maths/conversion';
import { expandFormula } from '../../maths/expand';
import { jointOrigin, originOf, withOrigin, type Origin } from './origins';
import type { Wiring } from './wiring';

/** New ids keep clear of those in `start`. Where the editor would refuse, the graph stays as it is. */
function converted(
  wiring: Wiring,
  start: Graph,
  origin: Origin,
  convert: (around: Surroundings) => Converted<Graph>,
): Graph {
  const around: Surroundings = {
    graphs: [wiring.graph, start],
    definitionOf: (node) => wiring.definitionOf(node),
    isEmpty: ({ node }) => wiring.passesOn(node) && wiring.feedsOf(node, 'value').length === 0,
  };
  return orElse(
    () => {
      const { graph, ids } = convert(around);
      return mapNodes(graph, (node, id) => (ids.includes(id) ? withOrigin(node, origin) : node));
    },
    () => wiring.graph,
  );
}

export function expanded(wiring: Wiring, id: string, start: Graph): Graph {
  const origin = { ...originOf(wiring.graph.nodes[id]!), partOf: FORMULA };
  return converted(wiring, start, origin, (around) => expandFormula(wiring.graph, id, around));
}

/** Makes as few formulas as it can. A reroute among the nodes, or an idle one that reads them, would cut one in two. */
export function collapsed(wiring: Wiring, ids: readonly string[], start: Graph): Graph {
  const { graph } = wiring;
  const isReroute = (id: string): boolean => wiring.definitionOf(getOwn(graph.nodes, id))?.role === 'reroute';
  const past = (reference: string): string => {
    const { node } = wiring.sourceOf(reference);
    const source = isReroute(node) && !graph.nodes[node]!.muted ? wiring.feedsOf(node, 'value')[0]?.source : undefined;
    return source && ids.includes(source.node) ? referenceTo(source) : reference;
  };
  const direct = mapNodes(graph, (node) => rewire(node, past));
  const all = Object.keys(graph.nodes);
  const needed = upstream(
    direct,
    all.filter((id) => getOwn(start.nodes, id) || !(ids.includes(id) || isReroute(id))),
  );
  const joined = removeNodes(
    direct,
    all.filter((id) => !needed.has(id)),
  );
  const origin = jointOrigin(ids.map((id) => graph.nodes[id]!));
  return converted(wiring, start, origin, (around) => collapseToFormulas(joined, ids, around));
}
