import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatCount } from '../../document/limits';
import { Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import type { DialogProps } from '../feature';
import { download } from '../sharing/files';
import { LessonCaution, VersionCaution } from '../sharing/LessonCaution';
import { encodeFragment, LONGEST_LINK } from '../sharing/link';
import { useShared } from '../sharing/use-shared';
import { useLoaded } from '../use-loaded';

/** Past this, some chat programs cut a message. */
const CHAT_LIMIT = 2000;

export default function Share({ workspace, layout }: DialogProps): JSX.Element {
  const open = workspace.store.document.value;
  const { shared, workSwitch } = useShared(open);
  const { value: fragment, error } = useLoaded(async () => encodeFragment(shared()), shared);
  const page = location.href.replace(/[?#].*/, '');
  const player = `${page}?view=player${fragment}`;
  const isLocal = ['localhost', '127.0.0.1', '[::1]', ''].includes(location.hostname);

  return (
    <div class="share">
      <LessonCaution open={open} onCheck={() => (layout.dialog.value = 'check-lesson')} />
      <VersionCaution open={open} />
      {workSwitch}
      {error !== undefined && <p role="alert">The link could not be made: {error}</p>}
      {fragment && player.length > LONGEST_LINK && (
        <p role="alert">
          This graph is too large for a link: it needs {countOf(player.length, 'character')}, and the limit is{' '}
          {formatCount(LONGEST_LINK)}. Send the file instead.
        </p>
      )}
      {fragment && player.length <= LONGEST_LINK && (
        <>
          <p class="muted">The whole graph travels inside the link. Nothing is uploaded.</p>
          <Copyable
            label="Editor link"
            hint={open.lesson ? 'Opens the lesson' : 'Opens a copy to change'}
            text={page + fragment}
          />
          <Copyable label="Player link" hint="Only the viewport and the blackboard’s sliders" text={player} />
          <Copyable
            label="Embed code"
            hint="The player, for a web page"
            text={`<iframe src="${player}" title="Flockwright" width="800" height="500" style="border:0"></iframe>`}
          />
          {player.length > CHAT_LIMIT && (
            <p class="muted">
              At {countOf(player.length, 'character')}, some chat programs will cut this link. The file always works.
            </p>
          )}
          {isLocal && (
            <p class="muted">
              These links point at this computer. Someone who runs their own Flockwright can paste one onto its canvas.
              For anyone else, <strong>Export › Web page</strong> makes a file that needs only a browser.
            </p>
          )}
        </>
      )}
      <div class="dialog-actions">
        <Button
          icon={Download}
          label="Save as a file"

          onClick={() => (shared() === open ? workspace.saveFile() : download(shared()))}
        />
      </div>
    </div>
  );
}

function Copyable({ label, hint, text }: { label: string; hint: string; text: string }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const copy = async (): Promise<void> => {
    box.current!.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      // Pages served over plain HTTP have no clipboard.
      setOutcome('Selected: now copy it with the keyboard');
    }
  };
  return (
    <div class="copyable">
      <strong>{label}</strong>
      <span class={outcome ? 'success' : 'muted'} role="status">
        {outcome ?? hint}
      </span>
      <span class="typed">
        <input ref={box} readOnly aria-label={label} value={text} onFocus={(event) => event.currentTarget.select()} />
      </span>
      <Button label="Copy" aria-label={`Copy ${label.toLowerCase()}`} onClick={() => void copy()} />
    </div>
  );
}
