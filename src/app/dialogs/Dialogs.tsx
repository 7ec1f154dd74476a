import type { JSX } from 'preact';
import { Button } from '../../editor/panels/controls';
import type { Draft } from '../sharing/draft';
import type { Source } from '../sharing/source';
import { FEATURE_DIALOGS } from '../all-features';
import { Lazy } from '../Lazy';
import type { FeatureProps } from '../feature';
import { Dialog } from './Dialog';

export function Dialogs(editor: FeatureProps): JSX.Element | null {
  const { workspace, layout } = editor;
  const onClose = (): void => void (layout.dialog.value = undefined);
  const open = (source: Source): void => {
    onClose();
    void workspace.open(source);
  };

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

  const name = layout.dialog.value;
  const dialog = FEATURE_DIALOGS.get(name ?? '');
  if (dialog) {
    return (
      <Dialog key={name} title={dialog.title} isWide={dialog.isWide} onClose={onClose}>
        <Lazy load={dialog.load} props={{ ...editor, onClose }} />
      </Dialog>
    );
  }

  switch (name) {
    case 'examples':
    case 'lessons':
      return (
        <Dialog key={name} title={name === 'lessons' ? 'Lessons' : 'Examples'} isWide onClose={onClose}>
          <Lazy
            load={() => import('./Gallery')}
            props={{
              onlyLessons: name === 'lessons',
              onChoose: (example: string) => open({ kind: 'example', name: example }),
            }}
          />
        </Dialog>
      );
    case 'recent':
      return (
        <Dialog key={name} title="Recent graphs" onClose={onClose}>
          <Lazy
            load={() => import('./Recent')}
            props={{ workspace, onChoose: (draft: Draft) => open({ kind: 'draft', draft }) }}
          />
        </Dialog>
      );
    case 'share':
      return (
        <Dialog key={name} title="Share this graph" onClose={onClose}>
          <Lazy load={() => import('./Share')} props={{ workspace }} />
        </Dialog>
      );
    case 'keys':
      return (
        <Dialog key={name} title="Keys and gestures" isWide onClose={onClose}>
          <Lazy load={() => import('./KeySheet')} props={{}} />
        </Dialog>
      );
    default:
      return null;
  }
}
