import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { errorsIn } from '../../document/problems';
import { getOwn, graphsIn, GROUP_INPUT, type GraphNode } from '../../document/types';
import type { WireSource } from '../../document/wires';
import type { EditorStore } from '../../editor/store';
import type { Surroundings } from '../../maths/conversion';
import { isGroup, type NodeDefinition } from '../../sdk/node';

/** Those of the open graph. */
export function surroundingsIn(store: EditorStore): Surroundings {
  const { graph, trail } = store.open.peek();
  const { facts, problems } = store.analysis.peek();
  const definitionOf = (node: GraphNode): NodeDefinition | undefined => store.definitionOf(node);
  const isEmpty = ({ node: id, output }: Required<WireSource>): boolean => {
    const node = getOwn(graph.nodes, id);
    const definition = node && definitionOf(node);
    // Only what passes a wire on can be empty, and after an error nothing is known of what it passes.
    if (!definition || !(isGroup(definition) || definition.role === 'reroute')) return false;
    const own = keyOf([...trail, id]);
    const key = node.type === GROUP_INPUT ? keyOf(trail) : isGroup(definition) ? outputKey(own) : own;
    return errorsIn(problems).length === 0 && !facts.has(literalKey(key, output));
  };
  return { graphs: graphsIn(store.document.peek()), definitionOf, isEmpty };
}
