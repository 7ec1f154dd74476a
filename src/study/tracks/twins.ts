// Which Tracks nodes belong together, and which species is to match each.
import { library } from '../../../nodes';
import { removeNodes } from '../../document/edits';
import { fail, quote } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { idsWithRole } from '../../sdk/roles';
import { speciesIn } from '../rosters';

export function tracksIn(document: GraphDocument): string[] {
  return idsWithRole(document, library, 'ghosts').filter((id) => !document.nodes[id]!.muted);
}

/** This node, and those that were measured together with it. */
export function recordedWith(document: GraphDocument, id: string): string[] {
  const nameOf = (each: string): unknown => document.nodes[each]!.inputs?.recording;
  return nameOf(id) ? tracksIn(document).filter((each) => nameOf(each) === nameOf(id)) : [id];
}

/** Each Tracks node with the Species that is wired into it, or with the only one. Throws a `GraphError` if that is unclear. */
export function pairsOf(document: GraphDocument, ids: readonly string[]): { tracks: string; species: string }[] {
  const all = speciesIn(document);
  if (ids.length === 0) fail('format', 'The graph has no Tracks node.');
  if (all.length === 0) fail('format', 'The graph has no Species to match the tracks. Add one, with the rules to try.');
  const pairs = ids.flatMap((tracks) => {
    const { muted, inputs } = document.nodes[tracks]!;
    if (muted) fail('format', `${quote(tracks)} is muted, so it has no ghosts.`);
    const wired = sourcesOf(document, inputs?.species).filter((id) => all.includes(id));
    const twins = wired.length === 0 && all.length === 1 && ids.length === 1 ? all : wired;
    return twins.map((species) => ({ tracks, species }));
  });
  if (pairs.length === 0)
    fail(
      'format',
      `The graph has several species. Wire the one that is to match into the species of ${quote(ids[0])}.`,
    );
  if (new Set(pairs.map(({ species }) => species)).size < pairs.length)
    fail('format', 'One species is to match several Tracks nodes. Mute all but one of them.');
  return pairs;
}

/** Without the Tracks nodes that feed nothing, unless some wanted column needs them. They would only slow a run down. */
export function withoutIdleGhosts(
  document: GraphDocument,
  wants: readonly { readonly measure: string }[],
): GraphDocument {
  const ghosts = tracksIn(document);
  const species = speciesIn(document);
  // A lone species has no columns of its own.
  const needed = species.length > 1 ? ghosts : [...ghosts, ...species];
  if (ghosts.length === 0 || species.length === 0) return document;
  if (wants.some(({ measure }) => needed.some((id) => measure.startsWith(`${id}.`)))) return document;
  const entries = Object.values(document.nodes).flatMap(({ inputs = {} }) => Object.values(inputs));
  // In a file, a bare name may stand for a wire from a species.
  const named = new Set(entries.flatMap((entry): unknown[] => [...sourcesOf(document, entry), ...[entry].flat()]));
  const isIdle = (id: string): boolean => recordedWith(document, id).every((each) => !named.has(each));
  return removeNodes(document, ghosts.filter(isIdle));
}
