import { library } from '../../../nodes';
import { compile } from '../../compiler/compile';
import { expand, keyOf, literalKey } from '../../compiler/expand';
import type { InputPlace } from '../../compiler/override';
import type { GraphDocument } from '../../document/types';

/** A slider that is being dragged changes no structure, and so costs no compile. */
let last: { structure: string; read: ReadonlySet<string> | undefined } | undefined;

/** Tells the values that no run reads. Of a graph that does not compile, none is known. */
export function idleTest(document: GraphDocument): (place: InputPlace) => boolean {
  const flat = expand(document, library);
  const { structure, compiledIn, literals } = flat;
  if (last?.structure !== structure || !last.read) last = { structure, read: compile(flat).compiled?.review.literals };
  const { read } = last;
  return ({ node, input }) => {
    const key = literalKey(keyOf([node]), input);
    return read !== undefined && literals.has(key) && !read.has(key) && !compiledIn.has(key);
  };
}
