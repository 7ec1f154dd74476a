import * as v from 'valibot';
import { readGoal, type Goal } from './goal';
import { LIMITS } from './limits';
import { parseDocument } from './parse';
import { fail, orElse, quote, within } from './problems';
import { ANYTHING, checked, FIELDS, list, object, refuseMisspelt, TEXT, type FieldsOf } from './schema';
import { isRecord, settingsOf, type GraphDocument } from './types';

export type { Goal };

export const LESSON_LIMITS = { steps: 100, goalsInStep: 20, choices: 20, answer: 10_000 } as const;

const STEP = {
  /** Names its answer in a hand-in, so that steps can be added after a lesson has gone out. */
  id: v.optional(TEXT),
  title: v.optional(TEXT),
  text: v.optional(TEXT),
  question: v.optional(TEXT),
  /** With choices, the question is a prediction, which is made before going on and then stands. */
  choices: v.nullish(list(TEXT, LESSON_LIMITS.choices)),
  goals: v.nullish(list(v.unknown(), LESSON_LIMITS.goalsInStep), []),
  /** The ids or types of the nodes that a check of the lesson spoils, in place of those that the step works on. */
  teaches: v.optional(list(TEXT, LIMITS.nodes)),
};

const NAMES = v.pipe(
  v.nullish(list(TEXT, LIMITS.nodes)),
  v.transform((names) => names ?? undefined),
);
const LESSON = {
  steps: v.nullish(list(v.unknown(), LESSON_LIMITS.steps), []),
  /** The node types that a student may add. All, if left out. */
  palette: NAMES,
  /** More `NODE`s and `NODE.INPUT`s that a student may not change. */
  fixed: NAMES,
  /** Those that a student may change after all. */
  free: NAMES,
  /** The name of the example that follows it in a course. */
  next: v.optional(TEXT),
};

export interface Step extends Omit<FieldsOf<typeof STEP>, 'goals'> {
  readonly id: string;
  readonly choices?: readonly string[];
  readonly goals?: readonly Goal[];
}

export interface Lesson extends FieldsOf<typeof LESSON> {
  readonly steps: readonly Step[];
}

const INDEX = v.fallback(v.pipe(v.number(), v.integer(), v.minValue(0)), 0);
/** What a student adds to a lesson's file, beside the changes to its graph. */
const PROGRESS = {
  name: v.fallback(TEXT, ''),
  /** The step that is open, and the furthest that has been, from 0. */
  step: INDEX,
  reached: INDEX,
  answers: v.fallback(FIELDS, {}),
  /** The graph as it was given, with a format version of its own. Marking never reads a hand-in's. */
  start: ANYTHING,
  /** By step id, how the graph differed from that when the step was left. */
  graphs: v.fallback(v.optional(FIELDS), undefined),
};

export type Progress = Omit<FieldsOf<typeof PROGRESS>, 'answers'> & {
  readonly answers: Readonly<Record<string, string>>;
};

/** Throws a `GraphError` that names the step and the goal. The result keeps keys that this version does not know. */
export function readLesson(document: GraphDocument): Lesson | undefined {
  if (document.lesson === undefined) return undefined;
  const { timeStep } = settingsOf(document);
  return within('The lesson', () => {
    const lesson = checked(object(LESSON, refuseMisspelt), document.lesson, 'It');
    const steps = lesson.steps.map((step, index) => within(`step ${index + 1}`, () => readStep(step, index, timeStep)));
    if (steps.length === 0) fail('format', 'It needs "steps", with at least one step.');
    const repeated = steps.find(({ id }, index) => steps.findIndex((step) => step.id === id) < index);
    if (repeated) fail('format', `Two steps have the id ${quote(repeated.id)}.`);
    return { ...lesson, steps };
  });
}

function readStep(entry: unknown, index: number, timeStep: number): Step {
  const { id = String(index + 1), choices, ...step } = checked(object(STEP, refuseMisspelt), entry, 'A step');
  const goals = step.goals.map((goal, at) => within(`goal ${at + 1}`, () => readGoal(goal, timeStep)));
  return { id, ...step, ...(choices && { choices }), goals: goals.length > 0 ? goals : undefined };
}

export function goalsOf({ steps }: Lesson): Goal[] {
  return steps.flatMap(({ goals = [] }) => goals);
}

/** A damaged part counts as not yet done, so that the rest of a student's work is still marked. */
export function readProgress({ progress }: GraphDocument): Progress {
  const { name, answers, ...rest } = v.parse(v.object(PROGRESS), isRecord(progress) ? progress : {});
  const given = Object.entries(answers).flatMap(([id, answer]) =>
    typeof answer === 'string' ? [[id, answer.slice(0, LESSON_LIMITS.answer)] as const] : [],
  );
  return { ...rest, name: name.trim().slice(0, 200), answers: Object.fromEntries(given) };
}

/** The graph alone, as `progress.start` holds it. */
export function withoutLesson({ lesson: _lesson, progress: _progress, ...graph }: GraphDocument): GraphDocument {
  return graph;
}

/** The lesson as it was given, with none of the work that has been done on it. */
export function startOf(document: GraphDocument): GraphDocument {
  const { start } = readProgress(document);
  const graph = orElse(
    () => (start === undefined ? document : parseDocument(JSON.stringify(start))),
    ({ message }) => fail('format', `The lesson's starting graph, under "progress", is damaged: ${message}`),
  );
  return { ...withoutLesson(graph), lesson: document.lesson };
}
