import { effect, untracked, useComputed } from '@preact/signals';
import { Check, ChevronLeft, ChevronRight, Flag, RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { withGraphOf } from '../../document/edits';
import { readProgress, withoutLesson, type Goal, type Step } from '../../document/lesson';
import { messageOf, orElse } from '../../document/problems';
import { getOwn } from '../../document/types';
import { Alert, Button } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { describeIgnored, MarkScheme } from '../../study/marking';
import { displayTitle } from '../../app/sharing/files';
import type { FeatureProps } from '../../app/feature';
import { writtenLessons } from '../../app/known-lessons';
import { PlayedValues } from '../../app/PlayedValues';
import { shownHandIn } from '../../app/shown-hand-in';
import { EarlierWork } from './EarlierWork';
import { Goals } from './Goals';
import { HandIn } from './HandIn';
import { JudgedRun } from './JudgedRun';
import { ModeBanner } from './ModeBanner';
import { OwnSolution } from './own-solution';
import { StepView } from './StepView';
import { useGoals } from './use-goals';
import { noteStart, noteStepLeft, record } from './work';
import { WritingMode } from './writing';

const STUDENT_HINT =
  'Edits are your own work on the lesson. To change the lesson itself, choose Study › Write a lesson.';
const WRITER_HINT = 'You can allow such changes under “Palette and rules”.';

export default function LessonPanel(editor: FeatureProps): JSX.Element {
  const { store, workspace } = editor;
  const writing = editor.stateOf(WritingMode);
  useMemo(() => writing.noteOpening(workspace), []);
  // It must see the work while that is being done.
  editor.stateOf(OwnSolution);
  const writes = writing.isOn.value;
  const lesson = useComputed(() => store.document.value.lesson).value;
  const isFresh = useComputed(() => store.document.value.progress === undefined).value;
  const start = useComputed(() => readProgress(store.document.value).start ?? store.meaning.value).value;
  const readScheme = (): MarkScheme | string => new MarkScheme(store.document.peek());
  const scheme = useMemo(() => orElse(readScheme, messageOf), [lesson, start]);
  const palette = writes || typeof scheme === 'string' ? undefined : scheme.lesson.palette;
  useLayoutEffect(() => {
    store.palette.value = palette;
    return () => void (store.palette.value = undefined);
  }, [palette]);
  // It stops at once, since the edit that starts the writing is not a student's.
  useLayoutEffect(() => effect(() => (writing.isChosen.value ? undefined : untracked(() => noteStart(store)))), []);

  return (
    <>
      {typeof scheme !== 'string' && <ModeBanner {...editor} />}
      {isFresh && !writes && <EarlierWork workspace={workspace} />}
      {typeof scheme === 'string' ? (
        <Alert class="empty error" text={scheme} />
      ) : (
        <Steps key={writes} {...{ ...editor, scheme, writes }} />
      )}
    </>
  );
}

function Steps({ scheme, writes, ...editor }: FeatureProps & { scheme: MarkScheme; writes: boolean }): JSX.Element {
  const { store, engine, workspace } = editor;
  const { steps, next } = scheme.lesson;
  const saved = useComputed(() => store.document.value.progress).value;
  const { step: savedStep, reached, answers } = useMemo(() => readProgress(store.document.peek()), [saved]);
  const [previewed, setPreviewed] = useState(0);
  const last = steps.length - +writes;
  const at = Math.min(writes ? previewed : savedStep, last);
  const step = steps[at];
  const goals = step ? (step.goals ?? []) : scheme.goals;

  const meaning = store.meaning.value;
  const { document, ignored } = useMemo(() => scheme.rules.judge(withoutLesson(meaning)), [scheme, meaning]);
  const reachedGoals = steps.slice(0, reached + 1).flatMap((each) => each.goals ?? []);
  const checked = useGoals(document, scheme, goals, reachedGoals);
  const answerTo = ({ id }: Step): string => getOwn(answers, id) ?? '';
  const isPrediction = ({ question, choices }: Step): boolean => Boolean(question && choices?.length);
  const isDone = (each: Step, index: number): boolean =>
    index <= reached &&
    (each.question ? answerTo(each).trim() !== '' : index < reached || each.goals !== undefined) &&
    (each.goals ?? []).every((goal) => checked.results.get(goal)?.isMet);
  const isMissed = (goal: Goal): boolean => checked.results.get(goal)?.isMet === false;
  const unmet = writes ? -1 : steps.slice(0, at).findIndex((each) => each.goals?.some(isMissed));
  const unpredicted = writes ? -1 : steps.findIndex((each) => isPrediction(each) && !answerTo(each));
  const furthest = unpredicted < 0 ? last : unpredicted;
  const onArrival = useMemo(() => meaning, [at]);
  const go = (index: number): void => {
    if (writes) return setPreviewed(index);
    if (step) noteStepLeft(store, step, meaning !== onArrival);
    record(store, { step: index, reached: Math.max(reached, index) });
  };
  const replaceGraph = (graph: typeof document): void => {
    store.edit((present) => withGraphOf(present, graph));
    engine.restart();
  };
  const putBack = (): void => {
    const mended = scheme.rules.putBack(store.document.peek());
    const text = 'To put that back, your own groups had to be opened out. Undo closes them again.';
    replaceGraph(mended.document);
    if (mended.isOpenedOut) workspace.notices.show({ topic: 'put-back', tone: 'warning', text });
  };
  const startAgain = (): void => {
    replaceGraph(scheme.start);
    record(store, { graphs: undefined });
  };
  const missedSeed = goals.map((goal) => checked.results.get(goal)).find((result) => result?.isMet === false)?.seed;
  const watch = (seed = missedSeed): void => {
    if (goals.length > 0) engine.showJudged(seed === undefined ? document : { ...document, seed });
    else engine.restart();
    engine.play();
  };
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current!.scrollTo(0, 0), [at]);
  const openLesson = (name: string): void => {
    editor.layout.closeDrawer();
    void workspace.open({ kind: 'example', name });
  };

  return (
    <>
      <p class="lesson-title">
        <span class="ellipsis">{displayTitle(scheme.start)}</span>
        <span class="lesson-mode" title={writes ? undefined : STUDENT_HINT}>
          {writes ? 'Writing' : 'Student'}
        </span>
      </p>
      <nav class="lesson-steps" aria-label="Steps">
        {steps.map((each, index) => (
          <button
            key={each.id}
            type="button"
            class={isDone(each, index) ? 'done' : undefined}
            aria-label={`Step ${index + 1}${isDone(each, index) ? ', done' : ''}`}
            aria-current={index === at ? 'step' : undefined}
            title={each.title}
            disabled={index > furthest}
            onClick={() => go(index)}
          >
            {isDone(each, index) && index !== at ? <Check aria-hidden /> : index + 1}
          </button>
        ))}
        {!writes && (
          <>
            <button
              type="button"
              aria-label="Hand in"
              title="Hand in"
              aria-current={step ? undefined : 'step'}
              disabled={last > furthest}
              onClick={() => go(last)}
            >
              <Flag aria-hidden />
            </button>
            <IconButton icon={RotateCcw} label="Return to the starting graph" onClick={startAgain} />
          </>
        )}
      </nav>
      <div ref={body} class="lesson-body" tabIndex={0} role="group" aria-label="This step">
        <h2>{step ? step.title || `Step ${at + 1}` : 'Hand in'}</h2>
        {step && !step.goals && unmet >= 0 && (
          <p class="warning">Step {unmet + 1} is not met yet, so this may not be true of your graph.</p>
        )}
        {step && (
          <StepView
            key={step.id}
            step={step}
            answer={answerTo(step)}
            isLocked={writes || (isPrediction(step) && reached > at && answerTo(step) !== '')}
            onAnswer={(answer) => record(store, { answers: { ...answers, [step.id]: answer } })}
          />
        )}
        {goals.length > 0 && <Goals {...{ goals, checked }} start={scheme.start} onWatch={watch} />}
        {!step && <HandIn {...{ ...editor, scheme }} />}
      </div>
      <PlayedValues {...{ store, engine }} class="lesson-ignored" />
      {/* A hand-in that is shown has this among its notes, less what came with another version. */}
      {ignored.length > 0 && !shownHandIn(store.document.peek()) && (
        <p class="lesson-ignored" role="status">
          {describeIgnored(ignored)} {writtenLessons.has(store.document.peek()) && `${WRITER_HINT} `}
          <Button
            label="Put back"

            class="chip"
            onClick={putBack}
          />
        </p>
      )}
      {goals.length > 0 && <JudgedRun {...{ engine, document }} />}
      <div class="lesson-footer">
        <IconButton icon={ChevronLeft} label="Back" disabled={at === 0} onClick={() => go(at - 1)} />
        <Button label="Watch from the start" class="command" onClick={() => watch()} />
        {step ? (
          <button
            type="button"
            class="button primary"
            title={at === unpredicted ? 'Make your prediction first' : undefined}
            disabled={at >= furthest}
            onClick={() => go(at + 1)}
          >
            Next
            <ChevronRight aria-hidden />
          </button>
        ) : (
          next && <Button label="Next lesson" onClick={() => openLesson(next)} />
        )}
      </div>
    </>
  );
}
