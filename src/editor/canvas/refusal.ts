import { formatCount, LIMITS } from '../../document/limits';
import type { Problem, ProblemCode } from '../../document/problems';
import { countNodes, type GraphDocument } from '../../document/types';
import type { EditorStore } from '../store';

const WIRING_FAULTS: readonly ProblemCode[] = ['wrong-type', 'wrong-rate', 'cycle', 'limit'];

/** Why a changed document cannot work, in the compiler's words. Faults that the open one has already do not count. */
export function refusalOf(store: EditorStore, document: GraphDocument, faults = WIRING_FAULTS): string | undefined {
  if (countNodes(document) > LIMITS.nodes)
    return `That would pass the limit of ${formatCount(LIMITS.nodes)} nodes in a file.`;
  // A formula shows one error at a time, so a wire that mends one may bring the next to light.
  const unsound = new Set(store.analysis.peek().problems.flatMap(({ span, path }) => (span ? String(path) : [])));
  const messagesOf = (problems: readonly Problem[]): string[] =>
    problems
      .filter(({ code, span, path }) => faults.includes(code) && !(span && unsound.has(String(path))))
      .map(({ message }) => message);
  const known = new Map<string, number>();
  for (const message of messagesOf(store.analysis.peek().problems)) known.set(message, (known.get(message) ?? 0) + 1);
  return messagesOf(store.tryOut(document).problems).find((message) => {
    const count = known.get(message) ?? 0;
    known.set(message, count - 1);
    return count <= 0;
  });
}
