// The nodes that decide how species move.
import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { getOwn, type GraphDocument } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { adaptedTo, type NodeDefinition } from '../../sdk/node';
import { idsWithRole } from '../../sdk/roles';

/** The inputs of a species whose wires decide how it moves. */
const MOVING = ['steering', 'motion', 'maxSpeed', 'minSpeed', 'maxForce'];
/** Wires of these types lead on to more of its rules, and not to the scenery. */
const RULE_WIRES = ['float', 'vec3', 'number', 'bool', 'neighbours', 'motion', 'any'];

export function liveSpecies(document: GraphDocument): string[] {
  return idsWithRole(document, library, 'species').filter((id) => !document.nodes[id]!.muted);
}

/** By id. */
export function rulesOf(
  document: GraphDocument,
  species: readonly string[] = liveSpecies(document),
): Map<string, NodeDefinition> {
  const definitions = definitionsFor(document, library);
  const rules = new Map<string, NodeDefinition>();
  const addFeeders = (id: string, inputs: readonly string[]): void => {
    for (const source of inputs.flatMap((input) => sourcesOf(document, getOwn(document.nodes[id]!.inputs, input)))) {
      const node = getOwn(document.nodes, source);
      const definition = node && !node.muted && adaptedTo(node, definitions.get(node.type));
      if (definition) rules.set(source, definition);
    }
  };
  for (const id of species) addFeeders(id, MOVING);
  for (const [id, { inputs }] of rules) {
    const leading = Object.keys(inputs).filter((name) => RULE_WIRES.includes(inputs[name]!.type));
    addFeeders(id, leading);
  }
  return rules;
}

/** Whether some rule is told to look at a species by name, or at all of them. */
export function seesOtherSpecies(document: GraphDocument): boolean {
  return [...rulesOf(document)].some(([id, { inputs }]) =>
    Object.entries(inputs).some(([name, { type }]) => type === 'species' && getOwn(document.nodes[id]!.inputs, name)),
  );
}
