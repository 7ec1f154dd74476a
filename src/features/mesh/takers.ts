import type { EditorStore } from '../../editor/store';

/** The nodes of the open graph that could take a glTF file as their model. */
export function modelTakersIn(store: EditorStore): string[] {
  const { graph, isEditable } = store.open.peek();
  return Object.entries(isEditable ? graph.nodes : {})
    .filter(([, node]) => store.definitionOf(node)?.inputs.model?.holds === 'model')
    .map(([id]) => id);
}
