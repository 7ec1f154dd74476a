// Playing a sweep's run puts its values in the graph. What they replaced is kept in the document, as `sweep.replaced`.
import * as v from 'valibot';
import { rewire, setInput, updateNode } from '../document/edits';
import { getOwn, isRecord, settingsOf, type GraphDocument, type InputEntry, type Json } from '../document/types';
import { resolveReference, unwiredValue } from '../document/wires';
import { inputNamed } from './setting';
import { documentOfRun, type Run, type Sweep } from './sweep';

const REPLACED = v.object({
  seed: v.object({ own: v.optional(v.pipe(v.number(), v.safeInteger())), played: v.number() }),
  inputs: v.array(
    v.object({
      node: v.string(),
      input: v.string(),
      own: v.optional(v.custom<InputEntry>(() => true)),
      /** The typed value that a wire covered. */
      unwired: v.optional(v.custom<Json>(() => true)),
      played: v.unknown(),
    }),
  ),
  /** The nodes that fed only a wire that was replaced. */
  muted: v.array(v.string()),
});
type Replaced = v.InferOutput<typeof REPLACED>;

const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

/** Only what still stands as it was played: a value that has been changed since is the user's own. */
function stillReplaced(document: GraphDocument): (Omit<Replaced, 'seed'> & Partial<Replaced>) | undefined {
  const kept = isRecord(document.sweep) ? document.sweep.replaced : undefined;
  if (!v.is(REPLACED, kept)) return undefined;
  const inputs = kept.inputs.filter(
    ({ node, input, own, played }) =>
      played !== undefined &&
      !isSame(own, played) &&
      isSame(getOwn(getOwn(document.nodes, node)?.inputs, input), played),
  );
  const { seed } = settingsOf(document);
  const isSeedPlayed = seed === kept.seed.played && seed !== settingsOf({ ...document, seed: kept.seed.own }).seed;
  return inputs.length > 0 || isSeedPlayed
    ? { inputs, muted: kept.muted, seed: isSeedPlayed ? kept.seed : undefined }
    : undefined;
}

export function hasPlayedValues(document: GraphDocument): boolean {
  return stillReplaced(document) !== undefined;
}

/** Takes back what playing changed, and no edit that came after. */
export function withOwnValues(document: GraphDocument): GraphDocument {
  const replaced = stillReplaced(document);
  if (!replaced) return document;
  let result: GraphDocument = { ...document, sweep: { ...(document.sweep as Sweep), replaced: undefined } };
  if (replaced.seed) result = { ...result, seed: replaced.seed.own };
  const ifThere = (wire: string): string | undefined =>
    getOwn(document.nodes, resolveReference(document, wire).node) ? wire : undefined;
  for (const { node, input, own, unwired } of replaced.inputs) {
    // A wire keeps the typed value that it covers.
    result = setInput(setInput(result, node, input, unwired), node, input, own);
    result = updateNode(result, node, rewire(result.nodes[node]!, ifThere));
  }
  for (const id of replaced.muted) if (getOwn(result.nodes, id)) result = updateNode(result, id, { muted: undefined });
  return result;
}

/** After any number of runs, the way back leads to the values from before the first. Throws a `GraphError`. */
export function withRunPlayed(document: GraphDocument, sweep: Sweep, run: Run, firstSeed: number): GraphDocument {
  const own = withOwnValues(document);
  const played = documentOfRun(own, sweep, run);
  const replaced: Replaced = {
    seed: { own: own.seed, played: run.seed },
    inputs: sweep.vary.map((varied) => {
      const { id, input } = inputNamed(own, varied.input);
      const node = own.nodes[id]!;
      return {
        node: id,
        input,
        own: getOwn(node.inputs, input),
        unwired: unwiredValue(node, input),
        played: getOwn(played.nodes[id]!.inputs, input),
      };
    }),
    muted: Object.keys(own.nodes).filter((id) => played.nodes[id]!.muted && !own.nodes[id]!.muted),
  };
  // The seed that is played must not become the next sweep's first.
  return { ...played, sweep: { firstSeed, ...((own.sweep as Sweep | undefined) ?? sweep), replaced } };
}
