import { useComputed } from '@preact/signals';
import { ArrowLeft, ClipboardCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import type { Feature, FeatureProps } from '../../app/feature';
import './shown-hand-in.css';
import { isModelFile } from '../../app/sharing/files';
import { shownHandIn, shownNotes } from '../../app/shown-hand-in';
import { WayBack } from './way-back';

function Sidebar(editor: FeatureProps): JSX.Element | null {
  const wayBack = editor.stateOf(WayBack);
  useEffect(() => wayBack.follow(editor), []);
  const shown = useComputed(() => shownHandIn(editor.store.document.value)).value;
  if (shown === undefined) return null;
  const notes = shownNotes(editor.store.document.value);
  return (
    <div class="shown-hand-in">
      <Button
        icon={ArrowLeft}
        label="Back to the marks"
        class="button primary"
        onClick={() => wayBack.goBack(editor)}
      />
      <p class="ellipsis" title={shown}>
        <strong>{shown}</strong>
      </p>
      {notes.length > 0 && (
        <div class="shown-notes warning" tabIndex={0} role="group" aria-label="Notes on this hand-in">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      )}
    </div>
  );
}

export default {
  Sidebar,
  commands: [
    {
      menu: 'Study',
      label: 'Mark hand-ins',
      hint: 'Try a lesson’s goals on a folder or a zip of students’ files',
      icon: ClipboardCheck,
      rank: 90,
      run: ({ layout }) => (layout.dialog.value = 'marking'),
    },
  ],
  dialogs: { marking: { title: 'Mark hand-ins', isWide: true, load: () => import('./Marking') } },
  takeFiles(files, { stateOf, layout }) {
    const graphs = files.filter(({ name }) => /\.(json|json\.txt|html?)$/i.test(name));
    const isPile = graphs.length > 1 || graphs.some(({ name }) => name.includes('/'));
    const hasZip = files.some(({ name }) => /\.zip$/i.test(name));
    if ((files.some(isModelFile) || (!isPile && !hasZip)) && layout.dialog.peek() !== 'marking') return false;
    layout.dialog.value = 'marking';
    void import('./marking-state').then(({ MarkingState }) => stateOf(MarkingState).take(files));
    return true;
  },
} satisfies Feature;
