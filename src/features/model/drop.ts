import type { FeatureProps } from '../../app/feature';
import { isModelFile } from '../../app/sharing/files';
import { startTasks } from '../../app/workers';
import { setInput } from '../../document/edits';
import { checkFileSize } from '../../document/parse';
import { serialiseDocument } from '../../document/serialise';
import { describeClips } from '../../document/rigs/clip-names';
import { getOwn } from '../../document/types';
import { nameIn } from '../../editor/node-names';
import type { EditorStore } from '../../editor/store';
import type { Converted } from '../../maps/convert-model';
import type { EmbeddedFile } from '../../sdk/ports';
import { roleOf } from '../../sdk/roles';

/** The selected nodes that take a model, or else the only one in the graph. */
function takersIn(store: EditorStore): string[] {
  const { graph, isEditable } = store.open.peek();
  const all = Object.entries(isEditable ? graph.nodes : {})
    .filter(([, node]) => store.definitionOf(node)?.inputs.model?.holds === 'model')
    .map(([id]) => id);
  const selected = all.filter((id) => store.selection.peek().has(id));
  return selected.length === 0 && all.length === 1 ? all : selected;
}

/** The model among some files, whose others may be its buffers and pictures. Only agents play clips. */
function convertFor(takers: readonly string[], files: readonly File[], store: EditorStore): Promise<Converted> {
  const { nodes } = store.open.peek().graph;
  const isStill = takers.length > 0 && takers.every((id) => roleOf(nodes[id], store.definitions.peek()) !== 'species');
  // A worker of its own keeps a large file from stalling the page.
  const worker = startTasks('model');
  return worker
    .call((tasks) => tasks.convert(files.find(isModelFile) ?? files[0]!, files, isStill))
    .finally(() => worker.stop());
}

function report(lead: readonly string[], converted: Converted, { workspace }: FeatureProps): void {
  const { model, losses } = converted;
  const text = [...lead, ...describeClips(converted.clips), ...losses].join(' ');
  if (text)
    workspace.notices.show({ topic: 'model', tone: losses.length > 0 ? 'warning' : 'info', title: model.name, text });
}

/** Gives a model to the nodes that it is meant for, or says why not. */
export async function giveModel(files: readonly File[], props: FeatureProps): Promise<void> {
  const { store, workspace } = props;
  const takers = takersIn(store);
  const loads = store.loads.peek();
  const trail = store.trail.peek();
  if (takers.length === 0) {
    const text = 'Select the Species or the Forest that it is for, and then bring it in again.';
    return workspace.notices.show({
      topic: 'model',
      tone: 'warning',
      title: (files.find(isModelFile) ?? files[0]!).name,
      text,
    });
  }
  workspace.notices.show({ topic: 'model', tone: 'info', text: 'Reading the model…' });
  const converted = await convertFor(takers, files, store);
  workspace.notices.close('model');
  if (store.loads.peek() !== loads || String(store.trail.peek()) !== String(trail)) return;
  const { model } = converted;
  checkFileSize(serialiseDocument(store.document.peek()).length + model.data.length * takers.length);
  store.editGraph((graph) =>
    takers.reduce((edited, id) => (getOwn(edited.nodes, id) ? setInput(edited, id, 'model', model) : edited), graph),
  );
  const names = takers.map((id) => nameIn(store.open.peek().graph, id, store.definitions.peek()));
  report([`It is now the model of ${names.join(' and ')}.`], converted, props);
}

/** For the file chooser on a node's own input. */
export async function readForField(files: readonly File[], props: FeatureProps): Promise<EmbeddedFile> {
  const converted = await convertFor(takersIn(props.store), files, props.store);
  report([], converted, props);
  return converted.model;
}
