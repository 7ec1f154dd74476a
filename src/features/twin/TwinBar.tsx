import type { JSX } from 'preact';
import { withGraphOf } from '../../document/edits';
import { Button } from '../../editor/panels/controls';
import { revealNode } from '../../app/reveal';
import type { FeatureProps } from '../../app/feature';
import { differencesBetween } from '../../editor/differences';
import { TwinState } from './twin-state';
import './twin.css';

const MOST_SHOWN = 12;

/** What sets B apart from A, and what to do about it. */
export default function TwinBar(editor: FeatureProps): JSX.Element | null {
  const { store, engine } = editor;
  const twins = editor.stateOf(TwinState);
  const frozen = engine.baseline.value;
  if (!frozen) return null;
  const differences = differencesBetween(frozen, store.meaning.value, store.definitions.value);
  const isSame = differences.length === 0;
  return (
    <div class="twin-bar" role="group" aria-label="Twin run">
      <ul aria-label="What differs in B">
        {isSame && <li class="muted">A and B are the same. Change a value or mute a rule.</li>}
        {differences.slice(0, MOST_SHOWN).map(({ node, text }) => (
          <li key={text}>
            <button type="button" class="chip" title={text} onClick={() => revealNode(editor, node ? [node] : [])}>
              <span class="ellipsis">{text}</span>
            </button>
          </li>
        ))}
        {differences.length > MOST_SHOWN && <li class="muted">and {differences.length - MOST_SHOWN} more</li>}
      </ul>
      <label title="Start both again after each edit, so that the edit is all that sets them apart">
        <input
          type="checkbox"
          checked={twins.restartsOnEdit.value}
          onChange={(event) => (twins.restartsOnEdit.value = event.currentTarget.checked)}
        />
        Restart on edit
      </label>
      <Button
        label="Keep B"

        hidden={isSame}
        title="Freeze the open graph as the new A"
        onClick={() => (engine.baseline.value = store.document.peek())}
      />
      <Button
        label="Back to A"

        hidden={isSame}
        title="Make the open graph A again. Undo brings B back."
        onClick={() => store.edit((present) => withGraphOf(present, frozen))}
      />
    </div>
  );
}
