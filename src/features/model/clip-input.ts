import type { GraphNode } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import type { InputSpec } from '../../sdk/ports';

/** The input in which a node names clips, if it has one. */
export function clipInputOf(store: EditorStore, node: GraphNode | undefined): [string, InputSpec] | undefined {
  return Object.entries((node && store.definitionOf(node)?.inputs) ?? {}).find(([, spec]) => spec.names);
}
