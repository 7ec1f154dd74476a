import type { JSX } from 'preact';
import type { Source } from '../sharing/source';
import { Loaded, TOOL_DIALOGS } from '../tools';
import type { ToolProps } from '../tools/tool';
import { Dialog } from './Dialog';
import { Gallery } from './Gallery';
import { KeySheet } from './KeySheet';
import { Recent } from './Recent';
import { Share } from './Share';

export function Dialogs(tools: ToolProps): JSX.Element | null {
  const { workspace, layout } = tools;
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
          <button type="button" class="button" onClick={() => answer(true)}>
            Discard changes
          </button>
          <button type="button" class="button" onClick={() => answer(false)}>
            Cancel
          </button>
          <button type="button" class="button primary" onClick={saveAndLeave}>
            Save as a file
          </button>
        </div>
      </Dialog>
    );
  }

  const name = layout.dialog.value;
  const dialog = TOOL_DIALOGS.get(name ?? '');
  if (dialog) {
    return (
      <Dialog key={name} title={dialog.title} isWide={dialog.isWide} onClose={onClose}>
        <Loaded load={dialog.load} props={{ ...tools, onClose }} />
      </Dialog>
    );
  }

  switch (name) {
    case 'examples':
      return (
        <Dialog title="Examples" isWide onClose={onClose}>
          <Gallery onChoose={(name) => open({ kind: 'example', name })} />
        </Dialog>
      );
    case 'recent':
      return (
        <Dialog title="Recent graphs" onClose={onClose}>
          <Recent workspace={workspace} onChoose={(draft) => open({ kind: 'draft', draft })} />
        </Dialog>
      );
    case 'share':
      return (
        <Dialog title="Share this graph" onClose={onClose}>
          <Share workspace={workspace} />
        </Dialog>
      );
    case 'keys':
      return (
        <Dialog title="Keys and gestures" isWide onClose={onClose}>
          <KeySheet />
        </Dialog>
      );
    default:
      return null;
  }
}
