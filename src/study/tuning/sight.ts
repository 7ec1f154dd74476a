// A rule with no Neighbours node sees a fixed distance. A search lends it one, so that its sight can be tuned.
import { library } from '../../../nodes';
import type { InputPlace } from '../../compiler/override';
import { putNode, setInput, unusedName } from '../../document/edits';
import { getOwn, type GraphDocument } from '../../document/types';
import { definitionWithRole } from '../../sdk/roles';
import { ALL_SPECIES } from '../../sdk/whole-species';
import type { LookName } from './looks';
import { liveSpecies, rulesOf, seesOtherSpecies } from './rules';

/** A Neighbours node that the graph does not have yet. */
export interface Sight {
  readonly id: string;
  readonly takers: readonly InputPlace[];
  /** If not, it changes nothing until one of its values moves. */
  readonly seesAll: boolean;
}

/** Streams of two species form lanes only by keeping clear of each other, so for that look such rules see everyone. */
export function sightsFor(document: GraphDocument, look?: LookName): Sight[] {
  const mustMeet = look === 'lanes' && liveSpecies(document).length > 1 && !seesOtherSpecies(document);
  const blind = [...rulesOf(document)].flatMap(([node, { inputs }]) =>
    Object.entries(inputs).flatMap(([input, { type, isNeeded }]) => {
      if (type !== 'neighbours' || isNeeded || getOwn(document.nodes[node]!.inputs, input) !== undefined) return [];
      return { node, input, seesAll: mustMeet && Object.values(inputs).some(({ seenWithin }) => seenWithin === input) };
    }),
  );
  return [false, true].flatMap((seesAll) => {
    const takers = blind.filter((each) => each.seesAll === seesAll);
    const id = unusedName(document.nodes, seesAll ? 'everyone' : 'neighbours');
    return takers.length > 0 ? { id, takers, seesAll } : [];
  });
}

/** One that the graph has been given already stays as it is. */
export function withSights(given: GraphDocument, sights: readonly Sight[]): GraphDocument {
  const { type } = definitionWithRole(library, 'neighbours');
  let document = given;
  for (const { id, takers, seesAll } of sights.filter((each) => !getOwn(given.nodes, each.id))) {
    document = putNode(
      document,
      id,
      seesAll ? { type, title: 'Everyone', inputs: { species: ALL_SPECIES } } : { type },
    );
    for (const { node, input } of takers) {
      const taker = getOwn(document.nodes, node);
      if (taker && getOwn(taker.inputs, input) === undefined) document = setInput(document, node, input, { from: id });
    }
  }
  return document;
}
