import type { EditorStore } from '../../editor/store';
import type { NodeDefinition } from '../../sdk/node';

export function holdsPicture(definition: NodeDefinition | undefined): boolean {
  return definition?.inputs.picture?.holds === 'image';
}

/** The nodes that a new picture goes into: those that are selected, or else one that has none yet. */
export function pictureTakersIn(store: EditorStore): string[] {
  const { graph, isEditable } = store.open.peek();
  const all = Object.keys(isEditable ? graph.nodes : {}).filter((id) =>
    holdsPicture(store.definitionOf(graph.nodes[id]!)),
  );
  const selected = all.filter((id) => store.selection.peek().has(id));
  return selected.length > 0 ? selected : all.filter((id) => !graph.nodes[id]!.inputs?.picture).slice(0, 1);
}

/** Whether a picture is more likely meant as a shape than as land. */
export function awaitsPicture(store: EditorStore): boolean {
  const definitions = Object.values(store.open.peek().graph.nodes).flatMap((node) => store.definitionOf(node) ?? []);
  const formsShapes = definitions.some(({ inputs }) => inputs.shapes?.type === 'shape');
  const hasLand = definitions.some(({ outputs }) => Object.values(outputs).includes('terrain'));
  return pictureTakersIn(store).length > 0 || (formsShapes && !hasLand);
}
