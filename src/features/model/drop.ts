import { setInput } from '../../document/edits';
import { getOwn } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import type { FeatureProps } from '../../app/feature';
import { convertModel } from './convert';

/** The selected nodes that take a model, or else the only one in the graph. */
function takersIn(store: EditorStore): string[] {
  const { graph, isEditable } = store.open.peek();
  const all = Object.entries(isEditable ? graph.nodes : {})
    .filter(([, node]) => store.definitionOf(node)?.inputs.model?.holds === 'model')
    .map(([id]) => id);
  const selected = all.filter((id) => store.selection.peek().has(id));
  return selected.length === 0 && all.length === 1 ? all : selected;
}

/** Gives a model to the nodes that it is meant for, or says why not. */
export async function giveModel(file: File, { store, workspace: { notices } }: FeatureProps): Promise<void> {
  const title = file.name;
  const takers = takersIn(store);
  const loads = store.loads.peek();
  const trail = store.trail.peek();
  if (takers.length === 0) {
    const text = 'Select the Species or the Forest that it is for, and then bring it in again.';
    return notices.show({ topic: 'model', tone: 'warning', title, text });
  }
  const { model, losses } = await convertModel(file);
  if (store.loads.peek() !== loads || String(store.trail.peek()) !== String(trail)) return;
  store.editGraph((graph) =>
    takers.reduce((edited, id) => (getOwn(edited.nodes, id) ? setInput(edited, id, 'model', model) : edited), graph),
  );
  const text = [`It is now the model of ${takers.join(' and ')}.`, ...losses].join(' ');
  notices.show({ topic: 'model', tone: losses.length > 0 ? 'warning' : 'info', title, text });
}
