import { isRunGoal, type Goal } from '../../document/goal';
import { readLesson, startOf, withoutLesson, type Step } from '../../document/lesson';
import { fail, GraphError, messageOf, quote } from '../../document/problems';
import { graphOfStep } from '../../document/step-graphs';
import type { GraphDocument } from '../../document/types';
import { describeGoal, describeResult } from '../goal-text';
import { tryGoals } from '../goals';
import { LessonRules } from '../rules';
import type { Finding } from './findings';
import { REMEDIES } from './remedies';
import { wrongAnswers } from './wrong-answers';

/** One graph to try a lesson's goals on. */
export interface Attempt {
  /** A solution must meet every goal. The graph that a student arrives with must meet none, and a wrong answer not all. */
  readonly kind: 'solution' | 'arrival' | 'wrong';
  /** Such as "Step 2" or "Steps 2 and 3". */
  readonly where: string;
  readonly name: string;
  readonly document: GraphDocument;
  readonly goals: readonly Goal[];
  /** For a wrong answer that passes. */
  readonly remedy?: string;
  /** A wrong answer that is only worth a note if it passes. */
  readonly isDoubtful?: boolean;
}

export interface CheckPlan {
  readonly attempts: readonly Attempt[];
  /** What is known before any run. */
  readonly findings: readonly Finding[];
}

/**
 * `handIn` is the lecturer's own. A step for which it kept no graph shares the solution of the next that has one, or
 * else the finished graph. Throws a `GraphError` if either file is unsound.
 */
export function planCheck(lesson: GraphDocument, handIn: GraphDocument): CheckPlan {
  const start = startOf(lesson);
  const read = readLesson(start) ?? fail('format', 'This graph is not a lesson: it has no "lesson" key.');
  const { steps } = read;
  const rules = new LessonRules(start, read);
  const attempts: Attempt[] = [];
  const findings: Finding[] = [];
  const note = (where: string, message: string, remedy?: string): void =>
    void findings.push({ severity: 'note', where, message, remedy });
  const nameOf = (some: readonly Step[]): string =>
    `${some.length > 1 ? 'Steps' : 'Step'} ${new Intl.ListFormat('en-GB').format(some.map((step) => String(steps.indexOf(step) + 1)))}`;
  const finished = withoutLesson(handIn);
  const last = steps.findLast(({ goals }) => goals);
  let before = { name: 'the starting graph', document: rules.judge(withoutLesson(start)).document };
  let sharing: Step[] = [];
  let goals: Goal[] = [];
  if (!last) note('The lesson', 'It has no goals, so every hand-in passes.');
  else if (!read.palette)
    note(
      'The lesson',
      'Its palette is open, so students may meet the goals with any node. No such answer was tried.',
      REMEDIES.openPalette,
    );

  for (const step of steps) {
    const own = graphOfStep(handIn, step.id, start);
    if (!step.goals) {
      if (own && sharing.length === 0)
        before = { name: `the graph that ${nameOf([step]).toLowerCase()} leaves`, document: rules.judge(own).document };
      continue;
    }
    sharing.push(step);
    goals = [...goals, ...step.goals];
    attempts.push({ kind: 'arrival', where: nameOf([step]), ...before, goals: step.goals });
    if (!own && step !== last) continue;
    const where = nameOf(sharing);
    const { document, ignored } = rules.judge(own ?? finished);
    if (ignored.length > 0)
      note(
        where,
        `The solution has changes that a student may not make, which were put back: ${ignored.join('; ')}.`,
        REMEDIES.putBack,
      );
    if (sharing.length > 1) note(where, 'They share one solution, so none was tried on what the step before leaves.');
    for (const name of sharing.flatMap(({ teaches = [] }) => teaches)) {
      const nodes = [document, ...Object.values(document.groups ?? {})].flatMap((graph) => Object.entries(graph.nodes));
      if (!nodes.some(([id, { type }]) => name === id || name === type))
        findings.push({
          severity: 'fault',
          where,
          message: `It teaches ${quote(name)}, but the solution has no such node.`,
          remedy: REMEDIES.notInSolution,
        });
    }
    attempts.push({ kind: 'solution', where, name: 'the solution', document, goals });
    for (const answer of wrongAnswers(before.document, document, sharing, rules))
      attempts.push({ kind: 'wrong', where, ...answer, goals });
    if (own && step === last)
      attempts.push({
        kind: 'solution',
        where: 'The hand-in',
        name: 'the finished graph',
        document: rules.judge(finished).document,
        goals,
      });
    before = { name: `the solution of ${nameOf([step]).toLowerCase()}`, document };
    sharing = [];
  }
  return { attempts, findings };
}

export function tryAttempt({ kind, where, name, document, goals, remedy, isDoubtful }: Attempt): Finding[] {
  const fault = (message: string, cure = remedy): Finding => ({ severity: 'fault', where, message, remedy: cure });
  const subject = name[0]!.toUpperCase() + name.slice(1);
  try {
    if (isDoubtful)
      return meetsAll(document, goals)
        ? [{ severity: 'note', where, message: `It also passes with ${name}.`, remedy }]
        : [];
    if (kind === 'wrong') return meetsAll(document, goals) ? [fault(`A wrong answer passes: ${name}.`)] : [];
    const results = tryGoals(document, goals);
    const lines = (isMet: boolean): string[] =>
      goals.flatMap((goal, at) =>
        results[at]!.isMet === isMet ? `“${describeGoal(goal, document)}” (${describeResult(goal, results[at]!)})` : [],
      );
    if (kind === 'solution') return lines(false).map((line) => fault(`${subject} misses ${line}.`, REMEDIES.misses));
    if (lines(false).length === 0)
      return [fault(`There is nothing to do: ${name} already meets every goal.`, REMEDIES.nothingToDo)];
    return lines(true).map((line) => ({
      severity: 'note',
      where,
      message: `${subject} already meets ${line}.`,
      remedy: REMEDIES.alreadyMet,
    }));
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return kind === 'solution'
      ? [fault(`${subject} cannot run: ${messageOf(error).split('\n')[0]}`, REMEDIES.cannotRun)]
      : [];
  }
}

/** The goals that need no long run come first, since one miss settles it. */
function meetsAll(document: GraphDocument, goals: readonly Goal[]): boolean {
  const batches = [
    ...goals
      .filter((goal) => !isRunGoal(goal))
      .map((goal) => [goal])
      .reverse(),
    goals.filter(isRunGoal),
  ];
  return batches.every((batch) => tryGoals(document, batch).every(({ isMet }) => isMet));
}

/** The whole check on this thread. `checkInPool` gives the same findings. */
export function checkLesson(lesson: GraphDocument, handIn: GraphDocument): Finding[] {
  const { attempts, findings } = planCheck(lesson, handIn);
  return [...attempts.flatMap(tryAttempt), ...findings];
}
