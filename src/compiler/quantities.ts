// Follows what vectors stand for along the wires, from the ports that declare it, through groups and maths.

import { postOrder } from '../ir/walk';
import { declaredQuantity, mayBeVector, type Quantity } from '../sdk/quantities';
import { literalKey, type FlatGraph, type FlatNode } from './expand';

/** By `literalKey`, for each output where it can be told. */
export function quantitiesIn({ nodes }: FlatGraph): Map<string, Quantity | undefined> {
  const found = new Map<string, Quantity | undefined>();
  const arriving = (node: FlatNode, inputs: readonly string[]): (Quantity | undefined)[] => {
    const quantities: (Quantity | undefined)[] = [];
    for (const input of inputs)
      for (const wire of node.wires.get(input) ?? []) quantities.push(found.get(literalKey(wire.node, wire.output)));
    return quantities;
  };
  const undelayed = ({ inputs, wires }: FlatNode): string[] =>
    [...wires.keys()].filter((name) => !inputs[name]!.delayed);
  const sourcesOf = (node: FlatNode): FlatNode[] => {
    const sources: FlatNode[] = [];
    for (const input of undelayed(node))
      for (const wire of node.wires.get(input)!) if (nodes.has(wire.node)) sources.push(nodes.get(wire.node)!);
    return sources;
  };

  postOrder(nodes.values(), sourcesOf, (node) => {
    const { key, primitive, inputs } = node;
    if (!primitive) {
      for (const [name, spec] of Object.entries(inputs))
        found.set(literalKey(key, name), declaredQuantity(name, spec) ?? arriving(node, [name])[0]);
      return;
    }
    // A port that takes a number or a vector is an operand whatever it is called, as a formula's are.
    const operands = undelayed(node).filter((name) => {
      const spec = inputs[name]!;
      return mayBeVector(spec.type) && (spec.type !== 'vec3' || !declaredQuantity(name, spec));
    });
    const passed = resultOf(arriving(node, operands), primitive.keepsPositions);
    for (const [name, type] of Object.entries(node.outputs))
      if (mayBeVector(type)) found.set(literalKey(key, name), declaredQuantity(name, { type }) ?? passed);
  });
  return found;
}

/** Maths leaves a force a force and a velocity a velocity. Where operands disagree, nothing can be told. */
function resultOf(operands: readonly (Quantity | undefined)[], keepsPositions = false): Quantity | undefined {
  // An operand that is not known might be another position, taken away.
  if (operands.includes('position')) return keepsPositions && operands.every(Boolean) ? 'position' : undefined;
  const [first, ...others] = new Set(operands.filter(Boolean));
  return others.length === 0 && (first === 'force' || first === 'velocity') ? first : undefined;
}
