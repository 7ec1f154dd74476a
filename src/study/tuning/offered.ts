import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { orElse } from '../../document/problems';
import { getOwn, type GraphDocument } from '../../document/types';
import { isWire, referencesOf, resolveReference } from '../../document/wires';
import { adaptedTo, type NodeDefinition } from '../../sdk/node';
import type { InputSpec } from '../../sdk/ports';
import { idsWithRole } from '../../sdk/roles';
import { inputsFedBy, numberInput, usualRange, type Free } from './free-values';

const MOST_SUGGESTED = 6;
/** With fewer sliders than this, the author has not said which values matter. */
const ENOUGH_SLIDERS = 2;
/** The inputs of a species whose wires decide how it moves. */
const MOVING = ['steering', 'motion', 'maxSpeed', 'minSpeed', 'maxForce'];
/** Wires of these types lead on to more of its rules, and not to the scenery. */
const RULE_WIRES = ['float', 'vec3', 'number', 'bool', 'neighbours', 'motion', 'any'];

export interface Offer extends Free {
  /** Whether it is free until the user says otherwise. */
  readonly isSuggested: boolean;
}

/** Every typed-in number, with the range of its slider. Those most likely to shape the flock come first. */
export function offersIn(document: GraphDocument): Offer[] {
  const definitions = definitionsFor(document, library);
  const definitionOf = (id: string): NodeDefinition | undefined =>
    adaptedTo(document.nodes[id]!, definitions.get(document.nodes[id]!.type));
  const rules = rulesOf(document, definitionOf);
  const ranked = Object.entries(document.nodes).flatMap(([id, node]) => {
    const definition = definitionOf(id);
    if (!definition || node.muted) return [];
    return Object.entries(definition.inputs).flatMap(([name, spec]) => {
      const input = `${id}.${name}`;
      if (isWire(getOwn(node.inputs, name))) return [];
      const found = orElse(
        () => numberInput(document, input),
        () => undefined,
      );
      if (found?.own === undefined) return [];
      const [low, high] = usualRange(found);
      const isRule = rules.has(id) && !found.spec.integer;
      const isSlider = definition.role === 'parameter' && inputsFedBy(document, id).length > 0;
      const rank = !isRule ? 4 : isSlider ? 0 : rankOf(definition, name, spec);
      return low < high ? { input, low, high, rank } : [];
    });
  });
  ranked.sort((a, b) => a.rank - b.rank);
  const countUpTo = (most: number): number => ranked.filter(({ rank }) => rank <= most).length;
  const suggested = countUpTo(0) >= ENOUGH_SLIDERS ? countUpTo(0) : countUpTo(2) || countUpTo(3);
  return ranked.map(({ input, low, high }, index) => ({
    input,
    low,
    high,
    isSuggested: index < Math.min(suggested, MOST_SUGGESTED),
  }));
}

/** Whether some rule has a node that says who its neighbours are. */
export function hasSight(document: GraphDocument): boolean {
  const definitions = definitionsFor(document, library);
  const definitionOf = (id: string): NodeDefinition | undefined => definitions.get(document.nodes[id]!.type);
  return [...rulesOf(document, definitionOf)].some((id) =>
    Object.values<string>(definitionOf(id)?.outputs ?? {}).includes('neighbours'),
  );
}

/** Weights, and then how far and how widely an agent sees. */
function rankOf({ outputs }: NodeDefinition, name: string, { unit, seenWithin }: InputSpec): number {
  if (name === 'weight') return 1;
  const isSight = Object.values<string>(outputs).includes('neighbours') && (unit === 'm' || unit === '°');
  return isSight || seenWithin !== undefined ? 2 : 3;
}

/** The nodes that decide how some species moves. */
function rulesOf(document: GraphDocument, definitionOf: (id: string) => NodeDefinition | undefined): Set<string> {
  const sourcesOf = (id: string, inputs: readonly string[]): string[] =>
    inputs
      .flatMap((input) => referencesOf(getOwn(document.nodes[id]!.inputs, input)))
      .map((reference) => resolveReference(document, reference).node)
      .filter((source) => getOwn(document.nodes, source) && !document.nodes[source]!.muted);
  const rules = new Set(idsWithRole(document, library, 'species').flatMap((id) => sourcesOf(id, MOVING)));
  for (const id of rules) {
    const inputs = Object.entries(definitionOf(id)?.inputs ?? {}).filter(([, { type }]) => RULE_WIRES.includes(type));
    const names = inputs.map(([name]) => name);
    for (const source of sourcesOf(id, names)) rules.add(source);
  }
  return rules;
}
