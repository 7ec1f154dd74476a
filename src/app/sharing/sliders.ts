import * as v from 'valibot';
import { setInput } from '../../document/edits';
import { getOwn, type GraphDocument, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import type { NodeLibrary } from '../../sdk/node';
import { idsWithRole } from '../../sdk/roles';

/** The part of an address that carries the player's sliders to the editor. */
export const SLIDERS = 'sliders';

const NUMBER = v.pipe(v.number(), v.finite());
const VALUES = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.tuple([v.string(), v.union([NUMBER, v.strictTuple([NUMBER, NUMBER, NUMBER]), v.boolean()])])),
);

function valueOf(document: GraphDocument, id: string): Json | undefined {
  return getOwn(getOwn(document.nodes, id)?.inputs, 'value');
}

/** The sliders and switches that have been moved, as text. `undefined` where none has. */
export function movedSliders(given: GraphDocument, now: GraphDocument, library: NodeLibrary): string | undefined {
  const moved = idsWithRole(now, library, 'parameter').filter((id) => valueOf(now, id) !== valueOf(given, id));
  return moved.length > 0 ? JSON.stringify(moved.map((id) => [id, valueOf(now, id)])) : undefined;
}

/** Passes over whatever is not a value for one of the graph's sliders or switches. */
export function withSliders(document: GraphDocument, text: string, library: NodeLibrary): GraphDocument {
  const parameters = idsWithRole(document, library, 'parameter');
  const fits = (id: string, value: Json): boolean =>
    parameters.includes(id) &&
    !isWire(valueOf(document, id)) &&
    (typeof value === 'boolean') === (library.get(document.nodes[id]!.type)!.inputs.value!.type === 'bool');
  return v
    .parse(v.fallback(VALUES, []), text)
    .filter(([id, value]) => fits(id, value))
    .reduce((graph, [id, value]) => setInput(graph, id, 'value', value), document);
}
