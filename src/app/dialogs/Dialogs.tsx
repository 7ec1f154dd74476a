import type { JSX } from 'preact';
import { Button } from '../../editor/panels/controls';
import { FEATURES } from '../all-features';
import { Lazy } from '../Lazy';
import type { FeatureDialog, FeatureProps } from '../feature';
import { Dialog } from './Dialog';
import { OfferedWork } from './OfferedWork';

const DIALOGS = new Map<string, FeatureDialog>([
  ['examples', { title: 'Examples', isWide: true, load: () => import('./Gallery') }],
  ['recent', { title: 'Recent graphs', load: () => import('./Recent') }],
  ['share', { title: 'Share this graph', load: () => import('./Share') }],
  ['keys', { title: 'Keys and gestures', isWide: true, load: () => import('./KeySheet') }],
  ...FEATURES.flatMap(({ dialogs = {} }) => Object.entries(dialogs)),
]);

export function Dialogs(editor: FeatureProps): JSX.Element | null {
  const { workspace, layout } = editor;
  const onClose = (): void => void (layout.dialog.value = undefined);

  const answer = workspace.askToLeave.value;
  if (answer) {
    const saveAndLeave = (): void => {
      workspace.saveFile();
      answer(true);
    };
    return (
      <Dialog key="leave" title="Save your changes first?" onClose={() => answer(false)}>
        <p>Autosave is off, so your changes will be lost unless you save them as a file.</p>
        <div class="dialog-actions">
          <Button label="Discard changes" onClick={() => answer(true)} />
          <Button label="Cancel" onClick={() => answer(false)} />
          <Button label="Save as a file" class="button primary" onClick={saveAndLeave} />
        </div>
      </Dialog>
    );
  }

  const offered = workspace.offeredWork.value;
  if (offered) return <OfferedWork workspace={workspace} last={offered} />;

  const name = layout.dialog.value;
  const dialog = DIALOGS.get(name ?? '');
  if (!dialog) return null;
  return (
    <Dialog key={name} title={dialog.title} isWide={dialog.isWide} onClose={onClose}>
      <Lazy load={dialog.load} props={{ ...editor, onClose }} />
    </Dialog>
  );
}
