import type { JSX } from 'preact';
import { parseDocument } from '../../document/parse';
import { orElse } from '../../document/problems';
import { emptyDocument } from '../../document/types';
import { Alert, Button, Select } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { describeGoal } from '../../study/goal-text';
import { chooseFile, displayTitle } from '../../app/sharing/files';
import type { Candidate, MarkingState } from './marking-state';

/** Says which lesson is marked against, and offers the others. */
export function LessonChoice({ marking }: { marking: MarkingState }): JSX.Element {
  const scheme = marking.scheme.value;
  const lesson = marking.lesson.value;
  const lessons = marking.lessons.value;
  const doubted = marking.doubted.value;
  const open = marking.otherOpen.value;
  const titles = lessons.map(
    ({ table, text }) => [table, displayTitle(orElse(() => parseDocument(text), emptyDocument))] as const,
  );
  return (
    <>
      <div class="results-bar">
        <p>
          {doubted ? (
            'Which lesson should the hand-ins be marked against?'
          ) : scheme && lesson ? (
            <>
              Against <strong>{displayTitle(scheme.start)}</strong>: {countOf(scheme.goals.length, 'goal')} and{' '}
              {countOf(scheme.questions.length, 'question')}. <span class="muted">Taken from {lesson.from}.</span>
            </>
          ) : (
            'Open your lesson first, or choose its file. The goals come from there.'
          )}
        </p>
        {!doubted && lessons.length > (lesson ? 1 : 0) && (
          <Select
            label="Lesson to mark against"
            value={lesson?.table ?? ''}
            options={lesson ? titles : [['', 'An earlier lesson…'], ...titles]}
            onChange={(chosen) => marking.turnTo(lessons.find(({ table }) => table === chosen)!)}
          />
        )}
        <Button
          label="Choose the lesson’s file"
          onClick={() => chooseFile((file) => marking.useFile(file), '.json,.html,.txt')}
        />
      </div>
      <Alert text={marking.fault.value} />
      {doubted && <Doubt {...{ marking, doubted }} />}
      {open && scheme && !doubted && !marking.isReading.value && (
        <div class="results-bar">
          <p class="warning">
            The open lesson, “{displayTitle(open.scheme.start)}”, is not the one that is marked against.
          </p>
          <Button label="Mark against the open lesson" onClick={() => marking.offer(open)} />
        </div>
      )}
    </>
  );
}

function Doubt({ marking, doubted }: { marking: MarkingState; doubted: Candidate }): JSX.Element {
  const { scheme, from, worker } = doubted;
  const lesson = marking.lesson.value;
  const last = marking.scheme.value;
  return (
    <div class="marking-doubt">
      <p class="warning" role="alert">
        “{displayTitle(scheme.start)}”, from {from}, holds the work of {worker || 'someone with no name'}. A student
        could have changed its goals or its starting graph, so choose your own file unless this is yours. Its goals are:
      </p>
      <ul>
        {scheme.goals.map((goal, index) => (
          <li key={index}>{describeGoal({ ...goal, text: undefined })}</li>
        ))}
      </ul>
      <div class="dialog-actions">
        {lesson && last && (
          <Button label={`Keep to “${displayTitle(last.start)}” as before`} onClick={() => marking.turnTo(lesson)} />
        )}
        <Button label="It is mine: mark against it" onClick={() => marking.use(doubted)} />
      </div>
    </div>
  );
}
