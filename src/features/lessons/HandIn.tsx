import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readProgress } from '../../document/lesson';
import { getOwn } from '../../document/types';
import { countOf } from '../../editor/panels/names';
import type { MarkScheme } from '../../study/marking';
import { displayTitle, fileNameFor } from '../../app/sharing/files';
import type { FeatureProps } from '../../app/feature';
import { nameInUse, record } from './work';

/** The form after the last step. */
export function HandIn({ store, workspace, scheme }: FeatureProps & { scheme: MarkScheme }): JSX.Element {
  const [name, setName] = useState(() => nameInUse(store));
  const [saved, setSaved] = useState<string>();
  const { answers } = readProgress(store.document.value);
  const open = scheme.questions.filter(({ id }) => !getOwn(answers, id)?.trim()).length;
  const save = (event: Event): void => {
    event.preventDefault();
    const file = fileNameFor(`${name} ${displayTitle(scheme.start)}`);
    record(store, { name });
    workspace.saveFile(file);
    setSaved(file);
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
            autocomplete="name"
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
      <p class={saved ? 'success' : 'muted'} role="status">
        {saved ? `Saved as ${saved}. Send that file to your lecturer.` : 'One file holds your graph and your answers.'}
      </p>
    </form>
  );
}
