import { Bird, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { setInput } from '../../document/edits';
import { isEmbedded } from '../../document/embedded';
import { isRigged } from '../../document/packed-model';
import { getOwn } from '../../document/types';
import { chooseFiles, isModelFile } from '../../app/sharing/files';
import type { Feature, FeatureProps } from '../../app/feature';
import { clipInputOf } from './clip-input';

const ACCEPT = '.glb,.gltf,.bin,.png,.jpg,.jpeg,.webp';
const loadClipList = (): Promise<typeof import('./ClipList')> => import('./ClipList');

type NodeProps = FeatureProps & { readonly id: string };

function give(files: readonly File[], props: FeatureProps): void {
  const { name } = files.find(isModelFile) ?? files[0]!;
  import('./drop')
    .then(({ giveModel }) => giveModel(files, props))
    .catch((error: unknown) => props.workspace.notices.showError('model', `${name} could not be imported`, error));
}

/** Many models face another way than glTF says that they should. */
function TurnButton({ store, id, workspace: { notices } }: NodeProps): JSX.Element | null {
  const model = getOwn(store.open.value.graph.nodes, id)?.inputs?.model;
  if (!isEmbedded(model) || !model.data) return null;
  const turn = async (): Promise<void> => {
    const turned = (await import('./convert')).turnModel(model);
    store.editGraph((graph) =>
      getOwn(graph.nodes, id)?.inputs?.model === model ? setInput(graph, id, 'model', turned) : graph,
    );
  };
  const report = (error: unknown): void => notices.showError('model', 'The model could not be turned', error);
  return (
    <button type="button" class="chip" style="align-self: start" onClick={() => void turn().catch(report)}>
      <RotateCcw size={14} aria-hidden /> Turn the model a quarter
    </button>
  );
}

function ModelTools(props: NodeProps): JSX.Element {
  const { store, id } = props;
  const node = getOwn(store.open.value.graph.nodes, id);
  const model = node?.inputs?.model;
  const hasClips = clipInputOf(store, node) !== undefined || (isEmbedded(model) && isRigged(model));
  const [list, setList] = useState<Awaited<ReturnType<typeof loadClipList>>>();
  useEffect(() => {
    // The list is only a help, so it may be missing.
    if (hasClips) loadClipList().then(setList, () => {});
  }, [hasClips]);
  return (
    <>
      {hasClips && list && <list.default {...props} />}
      <TurnButton {...props} />
    </>
  );
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Model…',
      hint: 'A glTF model for the selected Species or Forest',
      icon: Bird,
      rank: 30,
      run: (props) => chooseFiles((files) => give(files, props), { accept: ACCEPT }),
    },
  ],
  nodeTools: (props) => ({ panels: [({ id }) => <ModelTools {...props} id={id} />] }),
  fileKinds: (props) => ({
    model: {
      accept: ACCEPT,
      takesMany: true,
      read: async (_, files) => (await import('./drop')).readForField(files, props),
    },
  }),
  takeFiles(files, props) {
    if (files.some(isModelFile)) give(files, props);
    return files.some(isModelFile);
  },
} satisfies Feature;
