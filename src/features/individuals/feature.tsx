import { Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { chooseFile, fileNameFor, saveBlob } from '../../app/sharing/files';
import { Lazy } from '../../app/Lazy';
import type { Feature, FeatureProps } from '../../app/feature';
import { idsWithRole } from '../../sdk/roles';

function bringIn(file: File, props: FeatureProps): void {
  import('./import-file')
    .then(({ importFile }) => importFile(file, props))
    .catch((error: unknown) =>
      props.workspace.notices.showError('agents', `${file.name} could not be imported`, error),
    );
}

async function saveAgents({ store, engine, workspace: { notices } }: FeatureProps): Promise<void> {
  try {
    const text = await engine.service('individuals').csv();
    if (text === undefined) throw new Error('The graph has no Species that runs.');
    saveBlob(
      new Blob([text], { type: 'text/csv' }),
      fileNameFor(`${store.document.peek().title ?? ''} agents`, '.csv'),
    );
  } catch (error) {
    notices.showError('agents', 'The agents could not be saved', error);
  }
}

function Inspector(props: FeatureProps): JSX.Element | null {
  const { store, engine } = props;
  const isSelected = idsWithRole(store.document.value, store.library, 'individuals').some((id) =>
    store.selection.value.has(id),
  );
  return engine.picked.value || isSelected ? (
    <Lazy isQuiet load={() => import('./PersonFields')} props={props} />
  ) : null;
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Agents…',
      hint: 'A CSV with x and z, and any velocities, goals, sizes, colours and values',
      icon: Users,
      rank: 40,
      run: (props) => chooseFile((file) => bringIn(file, props), '.csv,.tsv,.txt,text/csv'),
    },
    {
      menu: 'Export',
      label: 'Agents as CSV',
      hint: 'Each agent as it is now, with its values. The file can start a run',
      icon: Users,
      rank: 34,
      run: (props) => void saveAgents(props),
    },
  ],
  Inspector,
  Layer: (props) =>
    props.editable && props.engine.picked.value ? (
      <Lazy isQuiet load={() => import('./PersonMarks')} props={props} />
    ) : null,
  takeFiles(files, props) {
    const isTable = files.length === 1 && /\.[ct]sv$/i.test(files[0]!.name);
    if (isTable) bringIn(files[0]!, props);
    return isTable;
  },
} satisfies Feature;
