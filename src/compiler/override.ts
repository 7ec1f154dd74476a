// Setting an input from outside the editor, where a wire may feed it.

import { setInput, updateNode } from '../document/edits';
import { getOwn, GROUP_INPUT, type Graph, type GraphDocument, type Json } from '../document/types';
import { isWire, referencesOf, resolveReference } from '../document/wires';
import { isGroup, type NodeDefinition, type NodeLibrary } from '../sdk/node';
import { roleOf } from '../sdk/roles';
import { definitionsFor, type Definitions } from './definitions';

export interface InputPlace {
  readonly node: string;
  readonly input: string;
}

const NUMBERS = ['float', 'vec3', 'number', 'bool'];
/** Groups may hold each other in a circle, which is only reported later. */
const DEEPEST = 8;

/** Puts a value in place of any wire. Sums and sliders that fed only that wire are muted, so that they get no warning. */
export function overrideInput(
  document: GraphDocument,
  library: NodeLibrary,
  place: InputPlace,
  value: Json,
): GraphDocument {
  let result = setInput(document, place.node, place.input, value);
  const cutOff = sourcesOf(document, place);
  for (const id of cutOff) {
    const source = getOwn(result.nodes, id);
    if (!source || source.muted || !givesOnlyNumbers(library.get(source.type)) || wiresFrom(result, id) > 0) continue;
    result = updateNode(result, id, { muted: true });
    cutOff.push(...Object.keys(source.inputs ?? {}).flatMap((each) => sourcesOf(result, { node: id, input: each })));
  }
  return result;
}

/** Where a value for an input belongs: in the slider that feeds that input and no other, or else in the input. */
export function placeFor(document: GraphDocument, library: NodeLibrary, place: InputPlace, value: Json): InputPlace {
  const [id, ...others] = sourcesOf(document, place);
  const slider = id === undefined || others.length > 0 ? undefined : getOwn(document.nodes, id);
  if (!slider || slider.muted || roleOf(slider, library) !== 'parameter') return place;
  const held = slider.inputs?.value ?? library.get(slider.type)!.inputs.value!.default;
  if (isWire(held) || typeof held !== typeof value || wiresFrom(document, id!) > 1) return place;
  const { type } = document.nodes[place.node]!;
  return choosesCode(definitionsFor(document, library), type, place.input, 0) ? place : { node: id!, input: 'value' };
}

function givesOnlyNumbers(definition: NodeDefinition | undefined): boolean {
  if (!definition || definition.role === 'target' || definition.role === 'reporter') return false;
  return Object.values<string>(definition.outputs).every((type) => NUMBERS.includes(type));
}

function sourcesOf(graph: Graph, { node, input }: InputPlace): string[] {
  const references = referencesOf(getOwn(getOwn(graph.nodes, node)?.inputs, input));
  return references.map((reference) => resolveReference(graph, reference).node);
}

function wiresFrom(graph: Graph, id: string): number {
  return Object.values(graph.nodes)
    .flatMap(({ inputs = {}, muted }) => (muted ? [] : Object.values(inputs).flatMap(referencesOf)))
    .filter((reference) => resolveReference(graph, reference).node === id).length;
}

/** Whether a value that is typed into this input may run other code than the same value on a wire. */
function choosesCode(definitions: Definitions, type: string, input: string, depth: number): boolean {
  const definition = definitions.get(type);
  if (!definition || definition.role === 'reroute' || depth > DEEPEST) return true;
  if (!isGroup(definition)) return getOwn(definition.inputs, input)?.variant !== undefined;
  const isThisInput = (reference: string): boolean => {
    const { node, output = Object.keys(definition.inputs)[0] } = resolveReference(definition, reference);
    return output === input && getOwn(definition.nodes, node)?.type === GROUP_INPUT;
  };
  return Object.values(definition.nodes).some((inner) =>
    Object.entries(inner.inputs ?? {}).some(
      ([name, entry]) => referencesOf(entry).some(isThisInput) && choosesCode(definitions, inner.type, name, depth + 1),
    ),
  );
}
