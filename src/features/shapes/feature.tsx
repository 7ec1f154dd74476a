import { Image } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Feature, FeatureProps, LayerProps } from '../../app/feature';
import { Lazy } from '../../app/Lazy';
import { chooseFiles } from '../../app/sharing/files';
import { getOwn } from '../../document/types';
import { awaitsPicture, holdsPicture } from './takers';

const PICTURE = /\.(png|jpe?g|webp|gif|avif|bmp)$/i;

function give(file: File, props: FeatureProps): void {
  import('./drop')
    .then(({ givePicture }) => givePicture(file, props))
    .catch((error: unknown) =>
      props.workspace.notices.showError('picture', `${file.name} could not be imported`, error),
    );
}

function SelectedShapes(props: LayerProps): JSX.Element | null {
  const { store, editable } = props;
  const { nodes } = store.open.value.graph;
  const isShape = (id: string): boolean => {
    const node = getOwn(nodes, id);
    return node !== undefined && Object.values(store.definitionOf(node)?.outputs ?? {}).includes('shape');
  };
  return editable && [...store.selection.value].some(isShape) ? (
    <Lazy load={() => import('./Preview')} props={props} isQuiet />
  ) : null;
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Picture…',
      hint: 'A logo or a photograph, for agents to form',
      icon: Image,
      rank: 35,
      run: (props) => chooseFiles(([file]) => give(file!, props), { accept: 'image/*' }),
    },
  ],
  Layer: SelectedShapes,
  nodeTools: () => ({ fields: { lines: (props) => <Lazy load={() => import('./LinesField')} props={props} /> } }),
  fileKinds: () => ({
    image: { accept: 'image/*', read: async (file) => (await import('./read-image')).readImage(file) },
  }),
  awaitsFiles: ({ store }) => awaitsPicture(store),
  // A picture that comes with other files is a texture, or a map with its scale.
  takeFiles(files, props) {
    const isTaken = files.length === 1 && PICTURE.test(files[0]!.name) && props.store.offered.peek().some(holdsPicture);
    if (isTaken) give(files[0]!, props);
    return isTaken;
  },
} satisfies Feature;
