import { listField, numberField, record, refuseSlips, textFields, within, type Fields } from './fields';
import { formatCount, LIMITS } from './limits';
import { parseDocument } from './parse';
import { didYouMean, fail, GraphError, quote } from './problems';
import { cleanName } from './text';
import { isRecord, settingsOf, type GraphDocument } from './types';

const TIMINGS = ['within', 'throughout', 'average', 'at'] as const;
export const LESSON_LIMITS = { steps: 100, goalsInStep: 20, choices: 20, runSteps: 1_000_000, answer: 10_000 } as const;

/** Bounds on a measure, a Plot node or the count of an event, over a run from the start. */
export interface RunGoal {
  readonly measure?: string;
  readonly event?: string;
  /** Every species, if left out. */
  readonly species?: string;
  readonly over?: number;
  readonly under?: number;
  readonly when: (typeof TIMINGS)[number];
  /** So many of the run's `seconds` do not count. */
  readonly ignoreFirst?: number;
  readonly seconds: number;
  /** Stands in place of the description that is made from the rest. */
  readonly text?: string;
}

/** A node of this type feeds a species. */
export interface NodeGoal {
  readonly uses: string;
  readonly text?: string;
}

export type Goal = RunGoal | NodeGoal;

export interface Step {
  /** Names its answer in a hand-in, so that steps can be added after a lesson has gone out. */
  readonly id: string;
  readonly title?: string;
  readonly text?: string;
  readonly question?: string;
  /** With choices, the question is a prediction, which is made before going on and then stands. */
  readonly choices?: readonly string[];
  readonly goals?: readonly Goal[];
}

export interface Lesson {
  readonly steps: readonly Step[];
  /** The node types that a student may add. All, if left out. */
  readonly palette?: readonly string[];
  /** More `NODE`s and `NODE.INPUT`s that a student may not change. */
  readonly fixed?: readonly string[];
  /** Those that a student may change after all. */
  readonly free?: readonly string[];
  /** The name of the example that follows it in a course. */
  readonly next?: string;
}

/** What a student adds to a lesson's file, beside the changes to its graph. */
export interface Progress {
  readonly name: string;
  /** The step that is open, and the furthest that has been, from 0. */
  readonly step: number;
  readonly reached: number;
  readonly answers: Readonly<Record<string, string>>;
  /** The graph as it was given. Marking never reads a hand-in's. */
  readonly start?: unknown;
}

const LESSON_KEYS = ['steps', 'palette', 'fixed', 'free', 'next'];
const STEP_KEYS = ['id', 'title', 'text', 'question', 'choices', 'goals'];
const GOAL_KEYS = ['measure', 'event', 'uses', 'species', 'over', 'under', 'when', 'ignoreFirst', 'seconds', 'text'];

/** Throws a `GraphError` that names the step and the goal. The result keeps keys that this version does not know. */
export function readLesson(document: GraphDocument): Lesson | undefined {
  if (document.lesson === undefined) return undefined;
  const lesson = { ...record(document.lesson, '"lesson"') };
  const { timeStep } = settingsOf(document);
  return within('The lesson', () => {
    refuseSlips(lesson, LESSON_KEYS);
    textFields(lesson, ['next']);
    for (const key of ['palette', 'fixed', 'free']) textList(lesson, key, LIMITS.nodes);
    const steps = listField(lesson, 'steps', LESSON_LIMITS.steps).map((step, index) =>
      within(`step ${index + 1}`, () => readStep(step, index, timeStep)),
    );
    if (steps.length === 0) fail('format', 'It needs "steps", with at least one step.');
    const repeated = steps.find(({ id }, index) => steps.findIndex((step) => step.id === id) < index);
    if (repeated) fail('format', `Two steps have the id ${quote(repeated.id)}.`);
    return { ...lesson, steps };
  });
}

function readStep(entry: unknown, index: number, timeStep: number): Step {
  const step: Fields = { id: String(index + 1), ...record(entry, 'A step') };
  refuseSlips(step, STEP_KEYS);
  textFields(step, ['id', 'title', 'text', 'question']);
  textList(step, 'choices', LESSON_LIMITS.choices);
  const goals = listField(step, 'goals', LESSON_LIMITS.goalsInStep).map((goal, number) =>
    within(`goal ${number + 1}`, () => readGoal(goal, timeStep)),
  );
  return { ...step, goals: goals.length > 0 ? goals : undefined } as unknown as Step;
}

export function readGoal(entry: unknown, timeStep: number): Goal {
  const goal = { ...record(entry, 'A goal') };
  refuseSlips(goal, GOAL_KEYS);
  textFields(goal, ['measure', 'event', 'uses', 'species', 'when', 'text']);
  if (['measure', 'event', 'uses'].filter((key) => goal[key] !== undefined).length !== 1) {
    fail('format', 'A goal needs one of "measure", "event" and "uses".');
  }
  if (goal.uses !== undefined) return goal as unknown as NodeGoal;

  const [over, under] = ['over', 'under'].map((key) =>
    goal[key] === undefined ? undefined : numberField(goal, key, 'a number', () => true),
  );
  if (over === undefined && under === undefined) fail('format', 'A goal needs "over", "under" or both.');
  if ((over ?? -Infinity) >= (under ?? Infinity)) fail('format', `Nothing is over ${over} and under ${under}.`);
  const seconds = numberField(goal, 'seconds', 'a number of seconds above 0', (value) => value > 0);
  if (seconds / timeStep > LESSON_LIMITS.runSteps) {
    fail('limit', `${seconds} s is over the limit of ${formatCount(LESSON_LIMITS.runSteps)} steps.`);
  }
  if (goal.ignoreFirst !== undefined) {
    numberField(goal, 'ignoreFirst', `a time from 0 to ${seconds} s`, (value) => value >= 0 && value <= seconds);
  }
  const when = cleanName((goal.when as string | undefined) ?? 'within');
  if (!TIMINGS.some((timing) => timing === when)) {
    const known = TIMINGS.map(quote).join(', ');
    fail('format', `"when" should be one of ${known}, not ${quote(when)}.${didYouMean(when, TIMINGS)}`);
  }
  return { ...goal, when } as unknown as RunGoal;
}

function textList(fields: Fields, key: string, most: number): void {
  const odd = listField(fields, key, most).find((item) => typeof item !== 'string');
  if (odd !== undefined) fail('format', `"${key}" should list only text, not ${quote(odd)}.`);
}

export function goalsOf({ steps }: Lesson): Goal[] {
  return steps.flatMap(({ goals = [] }) => goals);
}

/** A damaged part counts as not yet done, so that the rest of a student's work is still marked. */
export function readProgress({ progress }: GraphDocument): Progress {
  const { name, step, reached, answers, start } = isRecord(progress) ? progress : ({} as Fields);
  const index = (value: unknown): number => (Number.isInteger(value) ? Math.max(0, value as number) : 0);
  const given = Object.entries(isRecord(answers) ? answers : {}).flatMap(([id, answer]) =>
    typeof answer === 'string' ? [[id, answer.slice(0, LESSON_LIMITS.answer)] as const] : [],
  );
  return {
    name: typeof name === 'string' ? name.trim().slice(0, 200) : '',
    step: index(step),
    reached: index(reached),
    answers: Object.fromEntries(given),
    start,
  };
}

/** The graph alone, as `progress.start` holds it. */
export function withoutLesson({ lesson: _lesson, progress: _progress, ...graph }: GraphDocument): GraphDocument {
  return graph;
}

/** The lesson as it was given, with none of the work that has been done on it. */
export function startOf(document: GraphDocument): GraphDocument {
  const { start } = readProgress(document);
  try {
    const graph = start === undefined ? document : parseDocument(JSON.stringify(start));
    return { ...withoutLesson(graph), lesson: document.lesson };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return fail('format', `The lesson's starting graph, under "progress", is damaged: ${error.message}`);
  }
}
