import { useSignalEffect } from '@preact/signals';
import { Ghost } from 'lucide-preact';
import type { JSX } from 'preact';
import { Lazy } from '../../app/Lazy';
import { chooseFile } from '../../app/sharing/files';
import { TracksInbox } from '../../app/tracks-inbox';
import type { Feature, FeatureProps } from '../../app/feature';
import { getOwn } from '../../document/types';

const IMPORT = 'import-tracks';
const ACCEPT = '.csv,.tsv,.txt,.dat';

/** It shows nothing, but lives as long as the editor does. */
function Watcher({ layout, stateOf }: FeatureProps): null {
  const { pending } = stateOf(TracksInbox);
  useSignalEffect(() => {
    if (pending.value) layout.dialog.value = IMPORT;
  });
  useSignalEffect(() => {
    if (layout.dialog.value === IMPORT) return;
    pending.peek()?.answer?.(undefined);
    pending.value = undefined;
  });
  return null;
}

function Tools(props: FeatureProps & { readonly id: string }): JSX.Element | null {
  const { store, id } = props;
  const node = getOwn(store.document.value.nodes, id);
  const isTracks = node && store.definitionOf(node)?.role === 'ghosts' && node.inputs?.file !== undefined;
  return isTracks ? <Lazy isQuiet load={() => import('./TrackTools')} props={props} /> : null;
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Tracks…',
      hint: 'Measured tracks with an id, a time and a position, to play as ghosts and tune to',
      icon: Ghost,
      rank: 45,
      run: ({ stateOf }) => chooseFile((file) => (stateOf(TracksInbox).pending.value = { file }), ACCEPT),
    },
  ],
  dialogs: { [IMPORT]: { title: 'Import tracks', isWide: true, load: () => import('./ImportDialog') } },
  Sidebar: Watcher,
  nodeTools: (props) => ({ panels: [({ id }) => <Tools {...props} id={id} />] }),
  fileKinds: ({ stateOf }) => ({
    tracks: {
      accept: ACCEPT,
      read: (file) => new Promise((answer) => (stateOf(TracksInbox).pending.value = { file, answer })),
    },
  }),
  takeFiles(files, { stateOf, layout, workspace }) {
    const [file] = files;
    const isText =
      /\.(txt|dat)$/i.test(file!.name) || (layout.dialog.peek() === IMPORT && /\.[ct]sv$/i.test(file!.name));
    if (files.length > 1 || !isText) return false;
    // A mail program may have named a graph .txt.
    const offer = async (given: File): Promise<void> => {
      const isGraph = /^\W*\{/.test(
        await given
          .slice(0, 40)
          .text()
          .catch(() => ''),
      );
      if (isGraph) await workspace.open({ kind: 'file', file: given });
      else stateOf(TracksInbox).pending.value = { file: given };
    };
    void offer(file!);
    return true;
  },
} satisfies Feature;
