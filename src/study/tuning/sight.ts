// Neighbours nodes that a search lends to a graph, so that what its rules see can be tuned.
import { library } from '../../../nodes';
import type { InputPlace } from '../../compiler/override';
import { putNode, setInput, unusedName } from '../../document/edits';
import { groupBy } from '../../document/group-by';
import { getOwn, type GraphDocument, type GraphNode } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import type { NodeDefinition } from '../../sdk/node';
import { definitionWithRole, roleOf } from '../../sdk/roles';
import type { LookName } from './looks';
import { liveSpecies, rulesOf, seesOtherSpecies } from './rules';
import { valueOf } from './scale';

/** `neighbours` is for rules that have none, `nearby` for those that align, and `everyone` for those that keep clear. */
type Kind = 'neighbours' | 'nearby' | 'everyone';

/** A Neighbours node that the graph does not have yet. Only `everyone` changes a run before its values move. */
export interface Sight {
  readonly kind: Kind;
  readonly id: string;
  readonly node: GraphNode;
  readonly takers: readonly InputPlace[];
  /** The node that they see by now, of which this is a copy. */
  readonly source: string | undefined;
}

const TITLES = { nearby: 'Nearby', everyone: 'Everyone' };

/**
 * A ring forms where agents align with the nearest few and are drawn to many more. Lanes form only where two streams
 * keep clear of each other.
 */
export function sightsFor(document: GraphDocument, look?: LookName): Sight[] {
  const mustMeet = look === 'lanes' && liveSpecies(document).length > 1 && !seesOtherSpecies(document);
  const seers = [...rulesOf(document)].flatMap(([node, definition]) =>
    Object.entries(definition.inputs).flatMap(([input, { type, isNeeded }]) => {
      if (type !== 'neighbours' || isNeeded) return [];
      const [source] = sourcesOf(document, getOwn(document.nodes[node]!.inputs, input));
      const isPlain = source === undefined || roleOf(getOwn(document.nodes, source), library) === 'neighbours';
      const keepsClear = Object.values(definition.inputs).some(({ seenWithin }) => seenWithin === input);
      return isPlain ? { node, input, source, keepsClear, aligns: !keepsClear && aligns(definition) } : [];
    }),
  );
  const kindOf = (seer: (typeof seers)[number]): Kind | undefined => {
    if (mustMeet && seer.keepsClear) return 'everyone';
    const isShared = seers.some((other) => !other.aligns && other.source === seer.source);
    if (look === 'milling-ring' && seer.aligns && isShared) return 'nearby';
    return seer.source === undefined ? 'neighbours' : undefined;
  };
  const taken: Record<string, unknown> = { ...document.nodes };
  const groups = groupBy(seers.filter(kindOf), (seer) => JSON.stringify([kindOf(seer), seer.source]));
  return [...groups.values()].map((takers) => {
    const kind = kindOf(takers[0]!)!;
    const { source } = takers[0]!;
    const id = unusedName(taken, kind);
    taken[id] = true;
    return { kind, id, takers, source, node: nodeFor(document, kind, source) };
  });
}

function aligns({ inputs }: NodeDefinition): boolean {
  return inputs.weight?.scalesAs === '/s';
}

function nodeFor(document: GraphDocument, kind: Kind, source: string | undefined): GraphNode {
  const { type } = definitionWithRole(library, 'neighbours');
  if (kind === 'neighbours') return { type };
  const inputs = { ...getOwn(document.nodes, source ?? '')?.inputs };
  // The copy's radius must be able to move alone, and so leaves any slider.
  const radius = source === undefined ? undefined : valueOf(document, `${source}.radius`);
  if (radius !== undefined) inputs.radius = radius;
  if (kind === 'everyone') inputs.species = 'all';
  return { type, title: TITLES[kind], inputs };
}

/** One that the graph has been given already stays as it is, and so does a rule that has been rewired. */
export function withSights(given: GraphDocument, sights: readonly Sight[]): GraphDocument {
  let document = given;
  for (const sight of sights.filter(({ id }) => !getOwn(given.nodes, id))) {
    document = putNode(document, sight.id, sight.node);
    for (const { node, input } of sight.takers) {
      const taker = getOwn(document.nodes, node);
      if (taker && sourcesOf(document, getOwn(taker.inputs, input))[0] === sight.source)
        document = setInput(document, node, input, { from: sight.id });
    }
  }
  return document;
}
