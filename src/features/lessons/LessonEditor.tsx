import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { unusedName } from '../../document/edits';
import { LESSON_LIMITS, readLesson, startOf, withoutLesson } from '../../document/lesson';
import type { Goal, Lesson, Step } from '../../document/lesson';
import { fail, messageOf } from '../../document/problems';
import { isRecord, type GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { IconButton } from '../../editor/panels/IconButton';
import { faultInName } from '../../study/rules';
import type { DialogProps } from '../../app/feature';
import { FIRST_GOAL, GoalFields } from './GoalFields';
import './lesson-editor.css';
import { PaletteFields, RuleFields } from './RuleFields';
import { holdsWork, WritingMode } from './writing';

/** Forgets the fixed and free names of nodes that have since been deleted. */
function lessonIn(document: GraphDocument): Lesson {
  const lesson = readLesson(document) ?? { steps: [{ id: 'step' }] };
  const present = (names?: readonly string[]): string[] | undefined =>
    names?.filter((name) => !faultInName(document, name));
  return { ...lesson, fixed: present(lesson.fixed), free: present(lesson.free) };
}

type Page = number | 'rules';

/** The dialog opens again where it was closed, until another graph is loaded. */
class LastPage {
  left: { load: number; page: Page } | undefined;
}

export default function LessonEditor(props: DialogProps): JSX.Element {
  const { store, engine } = props;
  const document = store.document.value;
  try {
    lessonIn(document);
    startOf(document);
  } catch (error) {
    return <p role="alert">{messageOf(error)} Mend that in the file, and open it again.</p>;
  }
  if (document.progress === undefined || !isRecord(document.lesson) || !holdsWork(document))
    return <Writer {...props} />;

  const writeFrom = (graph: GraphDocument): void => {
    props.stateOf(WritingMode).start(graph);
    engine.restart();
  };
  return (
    <>
      <p>This lesson has been worked on, and editing it clears the answers. Which graph should students start from?</p>
      <div class="dialog-actions">
        <Button label="The graph as it is now" onClick={() => writeFrom(document)} />
        <Button label="The graph as it was given" class="button primary" onClick={() => writeFrom(startOf(document))} />
      </div>
    </>
  );
}

function Writer({ store, workspace, layout, stateOf, onClose }: DialogProps): JSX.Element {
  const last = stateOf(LastPage);
  const load = store.loads.peek();
  const [page, setPage] = useState<Page>(last.left?.load === load ? last.left.page : 0);
  useLayoutEffect(() => void (last.left = { load, page }), [page]);
  const document = store.document.value;
  const lesson = lessonIn(document);
  const { steps } = lesson;
  // A box commits on the same press that works a button, so each change starts from the store's lesson.
  const change = (make: (before: Lesson) => Partial<Lesson>): void =>
    store.edit((before) => ({ ...before, lesson: { ...lessonIn(before), ...make(lessonIn(before)) } }));
  useLayoutEffect(() => {
    stateOf(WritingMode).start(document.progress === undefined ? undefined : document);
    if (JSON.stringify(lesson) !== JSON.stringify(readLesson(document))) change(() => ({}));
  }, []);

  const at = typeof page === 'number' ? Math.min(page, steps.length - 1) : undefined;
  const addStep = (): void => {
    const id = unusedName(Object.fromEntries(steps.map((step) => [step.id, true])), 'step');
    change((before) => ({ steps: [...before.steps, { id }] }));
    setPage(steps.length);
  };
  const move = (from: number, to: number): void => {
    change((before) => ({ steps: before.steps.with(from, before.steps[to]!).with(to, before.steps[from]!) }));
    setPage(to);
  };
  const removeLesson = (): void => {
    onClose();
    store.edit(withoutLesson);
    workspace.notices.show({ topic: 'lesson', tone: 'info', text: 'The lesson was removed. Undo brings it back.' });
  };
  const tab = (key: typeof page, label: string): JSX.Element => (
    <button key={key} type="button" class="command" aria-current={key === (at ?? page)} onClick={() => setPage(key)}>
      <span class="ellipsis">{label}</span>
    </button>
  );
  const ruleProps = { store, lesson, onChange: (part: Partial<Lesson>) => change(() => part) };

  return (
    <div class="lesson-editor">
      <nav aria-label="Parts of the lesson">
        <TypedInput
          label="Lesson title"
          placeholder="Lesson title"
          value={document.title ?? ''}
          onCommit={(title) => store.edit((before) => ({ ...before, title: title.trim() || undefined }))}
        />
        {steps.map((step, index) => tab(index, `${index + 1}. ${step.title ?? step.question ?? 'Step'}`))}
        <Button
          icon={Plus}
          label="Add a step"
          class="command"
          disabled={steps.length >= LESSON_LIMITS.steps}
          onClick={addStep}
        />
        <hr />
        {tab('rules', 'Palette and rules')}
      </nav>
      <div class="lesson-form" key={at === undefined ? 'rules' : `step ${steps[at]!.id}`}>
        {at === undefined ? (
          <>
            <Field label="Palette" hint="Marking leaves out any other node that a student adds.">
              <PaletteFields {...ruleProps} />
            </Field>
            <Field
              label="What students may change"
              hint="Marking puts back every input that is not lit, and always the seed, the time step and the world."
            >
              <RuleFields {...ruleProps} />
            </Field>
          </>
        ) : (
          <StepFields
            store={store}
            step={steps[at]!}
            onChange={(make) =>
              change((before) => ({
                steps: before.steps.with(at, { ...before.steps[at]!, ...make(before.steps[at]!) }),
              }))
            }
          >
            <IconButton icon={ArrowUp} label="Move the step up" disabled={at === 0} onClick={() => move(at, at - 1)} />
            <IconButton
              icon={ArrowDown}
              label="Move the step down"
              disabled={at === steps.length - 1}
              onClick={() => move(at, at + 1)}
            />
            <IconButton
              icon={Trash2}
              label="Delete the step"
              disabled={steps.length === 1}
              onClick={() => change((before) => ({ steps: before.steps.toSpliced(at, 1) }))}
            />
          </StepFields>
        )}
      </div>
      <div class="dialog-actions">
        <Button label="Remove the lesson" data-discards class="command error" onClick={removeLesson} />
        <Button label="Check this lesson" onClick={() => (layout.dialog.value = 'check-lesson')} />
        <Button label="Share the lesson" onClick={() => (layout.dialog.value = 'share')} />
        <Button label="Done" class="button primary" onClick={onClose} />
      </div>
    </div>
  );
}

interface StepFieldsProps extends Pick<DialogProps, 'store'> {
  readonly step: Step;
  readonly onChange: (make: (before: Step) => Partial<Step>) => void;
  /** Buttons beside the title. */
  readonly children: ComponentChildren;
}

function StepFields({ store, step, onChange, children }: StepFieldsProps): JSX.Element {
  const { goals = [], choices = [] } = step;
  const bar = useRef<HTMLDivElement>(null);
  const shown = useRef(goals.length);
  useLayoutEffect(() => {
    const form = bar.current!.parentElement!;
    if (goals.length > shown.current) form.scrollTop = form.scrollHeight;
    shown.current = goals.length;
  }, [goals.length]);
  const text = (label: string, key: 'title' | 'text' | 'question', multiline = false): JSX.Element => (
    <TypedInput
      {...{ label, multiline }}
      value={step[key] ?? ''}
      onCommit={(typed) => onChange(() => ({ [key]: typed.trim() || undefined }))}
    />
  );
  const setChoices = (typed: string): void => {
    const lines = [...new Set(typed.split('\n').map((line) => line.trim()))].filter(Boolean);
    if (lines.length > LESSON_LIMITS.choices) fail('limit', `There may be ${LESSON_LIMITS.choices} choices at most.`);
    onChange(() => ({ choices: lines.length > 0 ? lines : undefined }));
  };
  const setGoal = (index: number, goal: Goal | undefined): void =>
    onChange((before) => ({ goals: (before.goals ?? []).toSpliced(index, 1, ...(goal ? [goal] : [])) }));

  return (
    <>
      <Field label="Title">
        <div class="field">
          {text('Step title', 'title')}
          {children}
        </div>
      </Field>
      <Field label="Text" hint="A blank line starts a paragraph, and **two stars** make bold.">
        {text('Text', 'text', true)}
      </Field>
      <Field label="Question" hint="The answer goes into the hand-in.">
        {text('Question', 'question')}
      </Field>
      {step.question && (
        <Field
          label="Choices"
          hint="One a line. With choices it is a prediction, which is made before going on and then stands."
        >
          <TypedInput multiline label="Choices" value={choices.join('\n')} onCommit={setChoices} />
        </Field>
      )}
      <Field label="Goals" hint="The goals of all steps are tried on the one graph that is handed in.">
        {goals.map((goal, index) => (
          <GoalFields key={index} {...{ store, goal }} number={index + 1} onChange={(next) => setGoal(index, next)} />
        ))}
      </Field>
      <div ref={bar} class="add-goal">
        <Button
          icon={Plus}
          label="Add a goal"
          disabled={goals.length >= LESSON_LIMITS.goalsInStep}
          onClick={() => setGoal(goals.length, FIRST_GOAL)}
        />
      </div>
    </>
  );
}

function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="lesson-field">
      <p>
        <strong>{label}</strong> <span class="muted">{hint}</span>
      </p>
      {children}
    </div>
  );
}
