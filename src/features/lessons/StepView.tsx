import type { JSX } from 'preact';
import { LESSON_LIMITS, type Step } from '../../document/lesson';
import { unbroken } from '../../editor/panels/unbroken';

interface StepViewProps {
  readonly step: Step;
  readonly answer: string;
  readonly isLocked: boolean;
  readonly onAnswer: (answer: string) => void;
}

/** A step's text and its question. */
export function StepView({ step, answer, isLocked, onAnswer }: StepViewProps): JSX.Element {
  const { id, text = '', question, choices } = step;
  return (
    <>
      {text
        .split(/\r?\n\s*\n/)
        .filter(Boolean)
        .map((paragraph, index) => (
          <p key={index}>
            {paragraph.split('**').map((part, at) => (at % 2 === 1 ? <strong>{part}</strong> : unbroken(part)))}
          </p>
        ))}
      {question && choices?.length ? (
        <fieldset class="question" disabled={isLocked}>
          <legend>{unbroken(question)}</legend>
          {choices.map((choice) => (
            <label key={choice}>
              <input type="radio" name={`answer-${id}`} checked={choice === answer} onChange={() => onAnswer(choice)} />
              {choice}
            </label>
          ))}
        </fieldset>
      ) : (
        question && (
          <label class="question">
            {question}
            <span class="typed">
              <textarea
                rows={3}
                maxLength={LESSON_LIMITS.answer}
                disabled={isLocked}
                value={answer}
                onInput={(event) => onAnswer(event.currentTarget.value)}
              />
            </span>
          </label>
        )
      )}
    </>
  );
}
