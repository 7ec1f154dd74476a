import { TIMELINE_BOUNDS, type Timeline } from '../../bake/timeline';
import { readLiteral } from '../../compiler/literals';
import { setInput } from '../../document/edits';
import { isKeys, type Key } from '../../document/keyframes';
import { orElse } from '../../document/problems';
import { getOwn, type Graph, type GraphDocument, type Json } from '../../document/types';
import { nameIn } from '../../editor/node-names';
import type { EditorStore } from '../../editor/store';
import { clamp } from '../../geometry/clamp';

/** The keys of one node. */
export interface Track {
  /** The document's group that holds the node, if one does. */
  readonly group: string | undefined;
  readonly id: string;
  readonly input: string;
  readonly title: string;
  readonly keys: readonly Key[];
  readonly loops: boolean;
}

export function tracksOf(store: EditorStore): Track[] {
  const document = store.document.value;
  const graphs: [string | undefined, Graph][] = [[undefined, document], ...Object.entries(document.groups ?? {})];
  return graphs.flatMap(([group, graph]) =>
    Object.entries(graph.nodes).flatMap(([id, node]) => {
      const definition = store.library.has(node.type) && !node.muted ? store.definitionOf(node) : undefined;
      return Object.entries(definition?.inputs ?? {}).flatMap(([input, spec]): Track[] => {
        if (!isKeys(spec.type)) return [];
        const read = (): unknown => readLiteral(spec, getOwn(node.inputs, input) ?? spec.default, {});
        const keys = orElse(read, () => undefined) as Key[] | undefined;
        const loops = (node.inputs?.loop ?? true) === true;
        return keys ? [{ group, id, input, title: nameIn(graph, id, store.definitions.value), keys, loops }] : [];
      });
    }),
  );
}

/** A key stops at its neighbours, so that the keys keep their order. */
export function withKeyMoved(document: GraphDocument, track: Track, index: number, time: number): GraphDocument {
  const { group, id, input, keys } = track;
  const [, ...rest] = keys[index]!;
  const between = clamp(time, keys[index - 1]?.[0] ?? -Infinity, keys[index + 1]?.[0] ?? Infinity);
  if (between === keys[index]![0]) return document;
  const moved = keys.with(index, [between, ...rest]) as unknown as Json;
  if (group === undefined) return setInput(document, id, input, moved);
  return { ...document, groups: { ...document.groups, [group]: setInput(document.groups![group]!, id, input, moved) } };
}

/** The frame of the latest key, or the last that a range can have. */
export function lastKeyFrame(tracks: readonly Track[], { preRoll, fps }: Timeline): number {
  const latest = tracks.reduce((most, { keys }) => Math.max(most, keys.at(-1)![0]), 0);
  return Math.min(Math.ceil((latest - preRoll) * fps - 1e-2), TIMELINE_BOUNDS.lastFrame.max!);
}
