import { signal } from '@preact/signals';
import { Download, FileText } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readProgress } from '../../document/lesson';
import { getOwn, type GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import type { MarkScheme } from '../../study/marking';
import { displayTitle, fileNameFor } from '../../app/sharing/files';
import type { FeatureProps } from '../../app/feature';
import { nameInUse, record } from './work';

/** It outlasts the form, so that a student who goes back to change something is told to save again. */
class LastSaved {
  readonly handIn = signal<{ file: string; load: number; contents: string } | undefined>(undefined);
}

/** All that a hand-in says, which the open step is no part of. */
function contentsOf(document: GraphDocument): string {
  const { name, answers } = readProgress(document);
  return JSON.stringify({ ...document, progress: { name, answers } });
}

/** The form after the last step. */
export function HandIn({
  store,
  workspace,
  layout,
  stateOf,
  scheme,
}: FeatureProps & { scheme: MarkScheme }): JSX.Element {
  const [name, setName] = useState(() => nameInUse(store));
  const { handIn } = stateOf(LastSaved);
  const saved = handIn.value?.load === store.loads.value ? handIn.value : undefined;
  const isCurrent = saved !== undefined && saved.contents === contentsOf(store.document.value);
  const { answers } = readProgress(store.document.value);
  const open = scheme.questions.filter(({ id }) => !getOwn(answers, id)?.trim()).length;
  const save = (event: Event): void => {
    event.preventDefault();
    const file = fileNameFor(`${name} ${displayTitle(scheme.start)}`);
    record(store, { name });
    workspace.saveFile(file);
    handIn.value = { file, load: store.loads.peek(), contents: contentsOf(store.document.peek()) };
  };

  return (
    <form class="hand-in" onSubmit={save}>
      {open > 0 && <p class="warning">{countOf(open, 'question')} still to answer.</p>}
      <label class="question">
        Your name
        <span class="typed">
          <input
            required
            pattern=".*\S.*"
            maxLength={200}
            // The browser would offer the names of all who have used this laptop.
            autocomplete="off"
            value={name}
            onInput={({ currentTarget: { value } }) => {
              setName(value);
              record(store, { name: value });
            }}
          />
        </span>
      </label>
      <button type="submit" class="button primary">
        <Download aria-hidden />
        Save the hand-in
      </button>
      <p class={isCurrent ? 'success' : saved ? 'warning' : 'muted'} role="status">
        {!saved && 'One file holds your graph and your answers.'}
        {isCurrent && `Saved as ${saved.file}. Send that file to your lecturer.`}
        {saved && !isCurrent && `Your work has changed since you saved ${saved.file}. Save it again.`}
      </p>
      <Button icon={FileText} label="Make a lab report" onClick={() => (layout.dialog.value = 'report')} />
    </form>
  );
}
