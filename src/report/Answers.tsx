import type { JSX } from 'preact';
import { getOwn } from '../document/types';
import { describeGoal, describeResult } from '../study/goal-text';
import type { LessonFindings } from './findings';

const OWN_GOALS = 'The goals are the file’s own, which whoever saved it could have changed, so this is not a mark.';

/** Each step that has a question or a goal. */
export function Answers({
  lesson,
  start,
  answers,
  results,
  ignored,
  source,
  shortcut,
  remarks,
}: LessonFindings): JSX.Element {
  const met = results.filter(({ isMet }) => isMet).length;
  let goalsBefore = 0;
  return (
    <>
      <h2>Answers and goals</h2>
      {results.length > 0 && (
        <p class="lead">
          Goals met by this graph: {met} of {results.length}.
          {ignored.length > 0 && ` The goals leave out these changes, which the charts have: ${ignored.join('; ')}.`}
        </p>
      )}
      {shortcut && (
        <p class="lead">
          <b class="missed">To review.</b> {shortcut}
        </p>
      )}
      {results.length > 0 && (
        <p>
          {source === undefined ? OWN_GOALS : `The goals are those of ${source}.`} {remarks.join(' ')}
        </p>
      )}
      {lesson.steps.map(({ id, title, question, choices, goals = [] }, index) => {
        const own = results.slice(goalsBefore, (goalsBefore += goals.length));
        const answer = getOwn(answers, id)?.trim();
        return (
          (question || goals.length > 0) && (
            <>
              <h3>
                Step {index + 1}
                {title && `: ${title}`}
              </h3>
              {question && (
                <>
                  <p class="question">
                    {choices && 'Prediction: '}
                    {question}
                  </p>
                  <blockquote class={answer ? undefined : 'note'}>{answer || 'Not answered.'}</blockquote>
                </>
              )}
              {goals.map((goal, at) => (
                <p class="goal">
                  <b class={own[at]!.isMet ? 'met' : 'missed'}>{own[at]!.isMet ? 'Met' : 'Missed'}</b>
                  <span>
                    {describeGoal(goal, start)} <span class="note">— {describeResult(goal, own[at]!)}</span>
                  </span>
                </p>
              ))}
            </>
          )
        );
      })}
    </>
  );
}
