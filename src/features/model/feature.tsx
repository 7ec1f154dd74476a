import { Bird, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { setInput } from '../../document/edits';
import { isEmbedded } from '../../document/embedded';
import { getOwn } from '../../document/types';
import { chooseFile } from '../../app/sharing/files';
import type { Feature, FeatureProps } from '../../app/feature';

const ACCEPT = '.glb,.gltf';

function give(file: File, props: FeatureProps): void {
  import('./drop')
    .then(({ giveModel }) => giveModel(file, props))
    .catch((error: unknown) => props.workspace.notices.showError('model', `${file.name} could not be imported`, error));
}

/** Many models face another way than glTF says that they should. */
function TurnButton({ store, workspace: { notices } }: FeatureProps): JSX.Element | null {
  const [id = '', ...others] = store.selection.value;
  const model = getOwn(store.open.value.graph.nodes, id)?.inputs?.model;
  if (others.length > 0 || !isEmbedded(model) || !model.data) return null;
  const turn = async (): Promise<void> => {
    const turned = (await import('./convert')).turnModel(model);
    store.editGraph((graph) =>
      getOwn(graph.nodes, id)?.inputs?.model === model ? setInput(graph, id, 'model', turned) : graph,
    );
  };
  const report = (error: unknown): void => notices.showError('model', 'The model could not be turned', error);
  return (
    <button type="button" class="chip" style="margin: 8px 12px 0" onClick={() => void turn().catch(report)}>
      <RotateCcw size={14} aria-hidden /> Turn the model a quarter
    </button>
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
      run: (props) => chooseFile((file) => give(file, props), ACCEPT),
    },
  ],
  Inspector: TurnButton,
  fileKinds: () => ({
    model: { accept: ACCEPT, read: async (file) => (await (await import('./convert')).convertModel(file)).model },
  }),
  takeFiles(files, props) {
    const file = files.find(({ name }) => /\.(glb|gltf)$/i.test(name));
    if (file) give(file, props);
    return file !== undefined;
  },
} satisfies Feature;
