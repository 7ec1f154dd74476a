import { Castle } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { chooseFiles, isModelFile } from '../../app/sharing/files';
import { distanceInSight } from '../../app/stage/picking';
import type { Feature, FeatureProps, LayerProps } from '../../app/feature';
import type { Pair } from '../../document/types';
import { holdsMesh } from '../../sdk/ports';
import { modelTakersIn } from './takers';

const ACCEPT = '.glb,.gltf,.bin,.png,.jpg,.jpeg,.webp';

function withDrop({ workspace }: FeatureProps, use: (drop: typeof import('./drop')) => unknown): void {
  import('./drop')
    .then(use)
    .catch((error: unknown) => workspace.notices.showError('mesh', 'The scene could not be imported', error));
}

/** Selects the mesh under a click. The worker has its triangles. */
function Picker({ store, engine, editable }: LayerProps): null {
  useEffect(() => {
    const { viewpoint, picked } = engine;
    const before = viewpoint.clicked.peek();
    let made: object | undefined;
    const pick = async (pixel: Pair): Promise<void> => {
      const ray = viewpoint.lens.peek().ray(pixel);
      const [selection, agent] = [store.selection.peek(), picked.peek()];
      const node = await engine.service('mesh').pick(ray, distanceInSight(ray, viewpoint));
      if (node === undefined || store.selection.peek() !== selection || picked.peek() !== agent) return;
      store.reveal([node]);
      made = store.selection.peek();
    };
    const hasMeshes = (): boolean => editable && Boolean(viewpoint.layout.peek()?.meshes.length);
    const stops = [
      viewpoint.clicked.subscribe((pixel) => pixel && pixel !== before && hasMeshes() && void pick(pixel)),
      // An agent in front of the mesh wins, though it may be found later.
      picked.subscribe((agent) => agent && store.selection.peek() === made && store.reveal([])),
    ];
    return () => stops.forEach((stop) => stop());
  }, [engine, store, editable]);
  return null;
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Mesh…',
      hint: 'A glTF scene, such as a building or a level, to fly round or walk on',
      icon: Castle,
      rank: 25,
      run: (props) =>
        chooseFiles((files) => withDrop(props, (drop) => drop.addMeshes(files, props)), { accept: ACCEPT }),
    },
  ],
  Layer: Picker,
  fileKinds: (props) => ({
    mesh: {
      accept: ACCEPT,
      takesMany: true,
      read: async (_, files) => (await import('./drop')).readForField(files, props),
    },
  }),
  takeFiles(files, props, offerAgain) {
    const { store } = props;
    if (!files.some(isModelFile) || !store.offered.peek().some(({ inputs }) => holdsMesh(inputs))) return false;
    const { nodes } = store.open.peek().graph;
    const selected = modelTakersIn(store).filter((id) => store.selection.peek().has(id));
    const models = new Map(selected.map((id) => [id, nodes[id]!.inputs?.model]));
    withDrop(props, (drop) =>
      models.size > 0 ? drop.offerMesh(files, props, models) : drop.addMeshes(files, props, offerAgain),
    );
    return models.size === 0;
  },
} satisfies Feature;
