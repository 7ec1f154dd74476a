import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { startOf } from '../../document/lesson';
import { Button } from '../../editor/panels/controls';
import type { FeatureProps } from '../../app/feature';
import { writtenLessons } from '../../app/known-lessons';
import { shownHandIn } from '../../app/shown-hand-in';
import { holdsWork, WritingMode } from './writing';

/** Tells a lesson's writer what an edit to the graph does now, and leads to the other mode. */
export function ModeBanner({ store, layout, stateOf }: FeatureProps): JSX.Element | null {
  const writing = stateOf(WritingMode);
  const document = store.document.value;
  const writes = writing.isOn.value;
  const isOwn = useMemo(() => {
    if (writes) writtenLessons.add(document);
    return writtenLessons.has(document);
  }, [document.lesson, writes]);
  const editSteps = (): void => void (layout.dialog.value = 'write-lesson');

  if (writes)
    return (
      <div class="lesson-banner lesson-writing">
        <p>You are editing the graph that students start from.</p>
        <Button label="Edit the steps" class="chip" onClick={editSteps} />
        <Button label="Try it as a student" class="chip" onClick={() => writing.tryAsStudent()} />
      </div>
    );
  if (!isOwn || shownHandIn(document)) return null;
  const write = (): void =>
    holdsWork(document) ? editSteps() : writing.start(document.progress === undefined ? undefined : startOf(document));
  return (
    <div class="lesson-banner lesson-trying">
      <p>You are trying it as a student. Edits do not change the lesson.</p>
      <Button label="Back to writing" class="chip" onClick={write} />
      <Button label="Check this lesson" class="chip" onClick={() => (layout.dialog.value = 'check-lesson')} />
    </div>
  );
}
