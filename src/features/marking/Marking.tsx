import { Download, FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { fail, messageOf } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import type { Skipped } from '../../study/marking/pile';
import { LESSON_IN_DOUBT, MarkSheet, type Row } from '../../study/marking/sheet';
import { chooseFiles, displayTitle, saveCsv } from '../../app/sharing/files';
import '../../app/styles/results.css';
import type { DialogProps } from '../../app/feature';
import type { KeptHandIn } from './kept-marking';
import { LessonChoice } from './LessonChoice';
import { MarkingState } from './marking-state';
import './marking.css';
import { MarkTable } from './MarkTable';
import { visit } from './visit';

const NOT_STORED =
  'This browser did not store the hand-ins, so a reload will lose them. Save the CSV before you leave.';

export default function Marking(editor: DialogProps): JSX.Element {
  const marking = editor.stateOf(MarkingState);
  useLayoutEffect(() => marking.refresh(), [editor.store.loads.value]);
  const [removed, setRemoved] = useState<readonly KeptHandIn[]>([]);
  const scheme = marking.doubted.value ? undefined : marking.scheme.value;
  const handIns = scheme ? marking.handIns.value : [];
  const waiting = marking.waiting.value;
  const job = marking.job.value;
  const isReading = marking.isReading.value;
  const marked = new Map(
    handIns.flatMap((handIn) => {
      const mark = marking.marks.value.get(handIn.id);
      return mark ? [[mark, handIn] as const] : [];
    }),
  );
  const sheet = scheme && new MarkSheet(scheme, [...marked.keys()]);
  const rows = sheet?.rows ?? [];
  const unmarked = handIns.length - marked.size;
  const isBusy = isReading || job !== undefined;

  const choose = (webkitdirectory: boolean): void => chooseFiles((chosen) => marking.take(chosen), { webkitdirectory });
  const open = async (row: Row): Promise<void> => {
    const { id, content } = marked.get(row.mark)!;
    marking.lastShown = id;
    try {
      await visit(editor, typeof content === 'string' ? fail('format', content) : content, scheme!, row);
    } catch (error) {
      marking.fault.value = `${row.mark.file} cannot be opened. ${messageOf(error)}`;
    }
  };
  const remove = (some: readonly KeptHandIn[]): void => {
    marking.remove(some);
    setRemoved(some);
  };
  const clear = (): void => {
    marking.cancel();
    marking.skipped.value = [];
    remove([...handIns, ...waiting]);
  };
  const restore = (): void => {
    marking.restore(removed);
    setRemoved([]);
  };
  const status = (): string => {
    if (isReading) return 'Reading…';
    if (job) return `Marked ${marked.size} of ${handIns.length}`;
    if (waiting.length > 0) return `${countOf(waiting.length, 'file')} to mark`;
    return [rows.length > 0 && sheet!.summary, unmarked > 0 && `${unmarked} were not marked.`]
      .filter(Boolean)
      .join(' ');
  };

  return (
    <div class="marking">
      <LessonChoice marking={marking} />
      <Alert class="warning" text={!isBusy && sheet?.isLessonInDoubt ? LESSON_IN_DOUBT : undefined} />
      <Alert class="warning" text={marking.isStored.value ? undefined : NOT_STORED} />
      {scheme && rows.length > 0 ? (
        <MarkTable
          {...{ scheme, rows }}
          current={rows.find(({ mark }) => marked.get(mark)!.id === marking.lastShown)}
          onOpen={(row) => void open(row)}
          onRemove={({ mark }) => remove([marked.get(mark)!])}
        />
      ) : (
        !marking.doubted.value && (
          <p class="marking-drop">
            {job ? 'Marking…' : 'Drop the hand-ins here, or the folder or the zip that holds them.'}
          </p>
        )
      )}
      <SkippedList skipped={[...marking.skipped.value, ...(sheet?.skipped ?? [])]} />
      <div class="results-bar">
        <Button label="Choose files" onClick={() => choose(false)} />
        <Button icon={FolderOpen} label="Choose a folder" onClick={() => choose(true)} />
        <p role="status">{status()}</p>
        {job && <progress aria-label="Marking" value={marked.size} max={handIns.length} />}
        {job && <Button label="Cancel" onClick={() => marking.cancel()} />}
        {!isBusy && unmarked > 0 && <Button label="Mark the rest" onClick={() => marking.mark()} />}
        {removed.length > 0 && <Button label={`Put ${countOf(removed.length, 'file')} back`} onClick={restore} />}
        {!isBusy && handIns.length + waiting.length > 0 && <Button label="Clear the table" onClick={clear} />}
        <Button
          icon={Download}
          label="Save as CSV"
          class="button primary"
          disabled={rows.length === 0 || isBusy}
          onClick={() => saveCsv(sheet!.table(), `${displayTitle(scheme!.start)} marks`)}
        />
      </div>
    </div>
  );
}

function SkippedList({ skipped }: { skipped: readonly Skipped[] }): JSX.Element {
  const faults = skipped.filter(({ isFault }) => isFault);
  const others = skipped.filter(({ isFault }) => !isFault);
  return (
    <>
      <Alert text={faults.map(({ file, why }) => `${file} was not opened. ${why}`).join(' ')} />
      {others.length > 0 && (
        <details class="marking-skipped">
          <summary>Skipped {countOf(others.length, 'file')}</summary>
          <dl tabIndex={0} role="group" aria-label="Skipped files">
            {[...new Set(others.map(({ why }) => why))].map((why) => (
              <div key={why}>
                <dt>{why}</dt>
                <dd class="muted">{others.flatMap((each) => (each.why === why ? each.file : [])).join(', ')}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
    </>
  );
}
