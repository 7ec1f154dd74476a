import * as v from 'valibot';
import { parseDocument } from '../../document/parse';
import { orElse } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { emptyDocument, type GraphDocument } from '../../document/types';
import { checksumOf } from '../../formats/page';
import { browserStorage } from '../../app/sharing/web-storage';

const KEY = 'own-solutions';
/** For all of them, so that the storage has room for other things. */
const MOST_CHARACTERS = 1_000_000;
const MOST_VERSIONS = 50;

const KEPT = v.array(v.object({ versions: v.array(v.string()), text: v.string(), file: v.optional(v.string()) }));

export interface Solution {
  readonly document: GraphDocument;
  /** Left out for work that was done here. */
  readonly file?: string;
}

/** Names a lesson by its title and steps, which a try at it shares. */
export function versionOf({ title, lesson }: GraphDocument): string {
  return checksumOf(serialiseDocument({ ...emptyDocument(), title, lesson }));
}

/** The latest first. */
function readKept(): v.InferOutput<typeof KEPT> {
  const stored = browserStorage.get(KEY);
  return v.is(KEPT, stored) ? stored : [];
}

export function keptSolution(version: string): Solution | undefined {
  const kept = readKept().find(({ versions }) => versions.includes(version));
  return orElse(
    () => kept && { document: parseDocument(kept.text), file: kept.file },
    () => undefined,
  );
}

/** Replaces the solution of each of these versions of a lesson. The oldest solutions make way. */
export function keepSolution(known: readonly string[], { document, file }: Solution): void {
  const kept = readKept();
  const replaced = kept.filter(({ versions }) => versions.some((version) => known.includes(version)));
  const versions = [...new Set([...known, ...replaced.flatMap((each) => each.versions)])].slice(0, MOST_VERSIONS);
  const all = [
    { versions, text: serialiseDocument(document), file },
    ...kept.filter((each) => !replaced.includes(each)),
  ];
  let room = MOST_CHARACTERS;
  const fitting = all.filter(({ text }) => {
    if (text.length > room) return false;
    room -= text.length;
    return true;
  });
  browserStorage.set(KEY, fitting);
}
