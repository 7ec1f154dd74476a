import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { goalsOf, readLesson } from '../../document/lesson';
import { orElse } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { faultyLessons, soundLessons, writtenLessons } from '../known-lessons';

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
