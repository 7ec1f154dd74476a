import { warning, type Problem } from '../../document/problems';
import { declaredQuantity } from '../../sdk/quantities';
import { literalKey, type FlatGraph, type FlatWire } from '../expand';
import { quantitiesIn } from '../quantities';

const MESSAGES: Readonly<Record<string, string>> = {
  'force position': "This takes a position, but the wire carries a force. Wire it into a Species' steering instead.",
  'position force': 'This takes a force, but the wire carries a position. Lead it through a rule that takes a target.',
  'velocity position': 'This takes a position, but the wire carries a velocity. From a planner, take its waypoint.',
  'velocity force':
    'This takes a force, but the wire carries a velocity, so agents overshoot and never stop. Lead it through Match Velocity.',
};

/** Or many inputs at the end of one long chain would take quadratic time. */
const LONGEST_CHAIN = 64;

/** A force and a position are both vectors, so one fits where the other belongs. */
export function mixedQuantities(graph: FlatGraph): Problem[] {
  let given: ReturnType<typeof quantitiesIn> | undefined;
  return [...graph.nodes.values()].flatMap(({ isFixed, wires, inputs, path }) =>
    [...(isFixed ? [] : wires)].flatMap(([input, sources]) => {
      const wanted = declaredQuantity(input, inputs[input]!);
      if (!wanted) return [];
      const messages = sources.flatMap((wire) => {
        const carried = (given ??= quantitiesIn(graph)).get(literalKey(wire.node, wire.output));
        const message = MESSAGES[`${carried} ${wanted}`];
        return message && (carried !== 'velocity' || isBare(wire, graph)) ? message : [];
      });
      return messages.slice(0, 1).map((message) => warning('wrong-quantity', message, { path, input }));
    }),
  );
}

/**
 * Maths on velocities is how forces such as drag are made. So a velocity is out of place only as it left its node, or if
 * it leads to a goal and nothing else has been worked into it.
 */
function isBare(first: FlatWire, { nodes }: FlatGraph): boolean {
  let isChanged = false;
  const chain = new Set([first]);
  for (const { node, output } of chain) {
    if (chain.size > LONGEST_CHAIN) break;
    const { primitive, wires } = nodes.get(node) ?? {};
    if (primitive && declaredQuantity(output, { type: 'vec3' })) return !isChanged || primitive.role === 'navigator';
    const sources = primitive ? [...wires!.values()].flat() : wires?.get(output);
    if (sources?.length === 1 && primitive?.role !== 'formula') chain.add(sources[0]!);
    if (primitive && primitive.role !== 'reroute') isChanged = true;
  }
  return false;
}
