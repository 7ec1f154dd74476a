import { warning, type Problem } from '../../document/problems';
import { declaredQuantity } from '../../sdk/quantities';
import { literalKey, type FlatGraph } from '../expand';
import { quantitiesIn } from '../quantities';

const MESSAGES: Readonly<Record<string, string>> = {
  'force position': "This takes a position, but the wire carries a force. Wire it into a Species' steering instead.",
  'position force': 'This takes a force, but the wire carries a position. Lead it through a rule that takes a target.',
};

/** A force and a position are both vectors, so one fits where the other belongs. */
export function mixedQuantities(graph: FlatGraph): Problem[] {
  const given = quantitiesIn(graph);
  return [...graph.nodes.values()].flatMap(({ isFixed, wires, inputs, path }) =>
    [...(isFixed ? [] : wires)].flatMap(([input, sources]) => {
      const wanted = declaredQuantity(input, inputs[input]!);
      const messages = sources.flatMap(
        ({ node, output }) => MESSAGES[`${given.get(literalKey(node, output))} ${wanted}`] ?? [],
      );
      return messages.slice(0, 1).map((message) => warning('wrong-quantity', message, { path, input }));
    }),
  );
}
