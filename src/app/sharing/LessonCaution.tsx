import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { goalsOf, readLesson } from '../../document/lesson';
import { orElse } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { faultyLessons, soundLessons, writtenLessons } from '../known-lessons';
import { noteShared } from './shared-versions';

function cautionFor(open: GraphDocument): string | undefined {
  if (!writtenLessons.has(open) || soundLessons.has(open) || goalsOf(readLesson(open)!).length === 0) return undefined;
  if (faultyLessons.has(open)) return 'The check of this lesson found faults.';
  return 'This version of the lesson has not been tried on wrong answers.';
}

/** Tells a lesson's writer that its goals have not passed a check. */
export function LessonCaution({ open, onCheck }: { open: GraphDocument; onCheck: () => void }): JSX.Element | null {
  const caution = useMemo(
    () =>
      orElse(
        () => cautionFor(open),
        () => undefined,
      ),
    [open],
  );
  if (caution === undefined) return null;
  return (
    <p class="warning">
      {caution} <Button label="Check this lesson" class="chip" onClick={onCheck} />
    </p>
  );
}

/** Tells a lesson's writer that a change does not reach the students who have it already. */
export function VersionCaution({ open }: { open: GraphDocument }): JSX.Element | null {
  const hasOlder = useMemo(
    () =>
      orElse(
        () => writtenLessons.has(open) && noteShared(open),
        () => false,
      ),
    [open],
  );
  if (!hasOlder) return null;
  return (
    <p class="warning">
      This lesson has changed since it was first shared. Links and files that you already sent hold the older version.
      Send the new link, and keep a file of each version to mark against.
    </p>
  );
}
