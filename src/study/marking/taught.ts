import { library } from '../../../nodes';
import { removeNodes } from '../../document/edits';
import { typesUsedBy } from '../../document/goal';
import { goalsOf, readLesson, type Goal, type Lesson } from '../../document/lesson';
import { GraphError } from '../../document/problems';
import {
  GROUP_INPUT,
  GROUP_OUTPUT,
  groupsUsedBy,
  type Graph,
  type GraphDocument,
  type GraphNode,
} from '../../document/types';
import { upstream } from '../../document/upstream';
import { idsWithRole, roleOf, type NodeRole } from '../../sdk/roles';
import { describeGoal, describeResult, titleOf, type GoalResult } from '../goal-text';
import { tryGoals } from '../goals';
import { LessonRules } from '../rules';

/** Nodes that solve a task by themselves, where others are parts to build with. */
const RULE_CATEGORIES = ['steering', 'crowds', 'routes', 'motion'];
const PLUMBING: readonly (NodeRole | undefined)[] = ['reroute', 'parameter', 'reporter', 'neighbours', 'sum'];
/** A shorter title, such as Flock or Avoid, is an everyday word too. */
const LONG_WORD = /^\p{L}{8,}$/u;

export interface Review {
  /** Where the graph goes another way than the lesson. */
  readonly remarks: readonly string[];
  /** Set if it meets every goal, but only with nodes that the lesson does not teach. It says what is missed without them. */
  readonly shortcut?: string;
}

function isRule(type: string): boolean {
  return RULE_CATEGORIES.includes(library.get(type)?.category ?? '');
}

/** The types of these nodes, and of those in the document's own groups that they use. */
function typesOf(document: GraphDocument, nodes = Object.values(document.nodes)): Set<string> {
  const inner = [...groupsUsedBy(document, nodes).values()].flatMap((group) => Object.values(group.nodes));
  return new Set([...nodes, ...inner].map(({ type }) => type));
}

/** Whether a text names a node: in bold, with its capitals inside a sentence, or by a word that means nothing else. */
function names(text: string, title: string): boolean {
  const word = title.replace(/[^\p{L}\p{N} ]/gu, '.');
  const pattern = LONG_WORD.test(title)
    ? new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, 'iu')
    : new RegExp(`\\*\\*${word}\\*\\*|[\\p{Ll},] ${word}(?!\\p{L})|^${word}$`, 'mu');
  return pattern.test(text);
}

/** The rules that a hand-in should have, and all the types that it may add without remark. */
function taughtBy(start: GraphDocument, lesson: Lesson): { expected: string[]; taught: Set<string> } {
  const { palette, steps } = lesson;
  const goals = goalsOf(lesson);
  const words = [start.title, ...steps.flatMap(({ title, text }) => [title, text]), ...goals.map(({ text }) => text)];
  const text = words.join('\n');
  const barred = new Set(goals.flatMap((goal) => ('sameAs' in goal ? (goal.without ?? []) : [])));
  const offered = palette ?? [...library.keys()];
  const named = offered.filter((type) => !barred.has(type) && names(text, titleOf(type)));
  const inGoals = goals.flatMap((goal) =>
    'uses' in goal ? typesUsedBy(goal) : 'input' in goal ? (goal.type ?? []) : [],
  );
  const { kept } = new LessonRules(start, lesson);
  const isToWorkOn = ([id, { muted }]: [string, GraphNode]): boolean => !kept.has(id) && !muted;
  const given = Object.entries(start.nodes).flatMap((entry) => (isToWorkOn(entry) ? entry[1].type : []));
  const asked = [...inGoals, ...named].filter(isRule);
  // Where the lesson names no rule, its palette is all that tells what it is about.
  const fromPalette = palette?.filter((type) => asked.length === 0 || !isRule(type)) ?? [];
  const onlyOffer = fromPalette.length === 1 ? fromPalette : [];
  return {
    expected: [...new Set([...asked, ...[...onlyOffer, ...given].filter(isRule)])],
    taught: new Set([...inGoals, ...named, ...fromPalette, ...typesOf(start), GROUP_INPUT, GROUP_OUTPUT]),
  };
}

/** Where a graph, with the lecturer's parts put back, goes another way than its lesson. Goals may not show that. */
export function reviewWork(start: GraphDocument, work: GraphDocument, results: readonly GoalResult[]): Review {
  const lesson = readLesson(start)!;
  const { expected, taught } = taughtBy(start, lesson);
  const present = typesOf(work);
  const added = [...present].filter(
    (type) => library.has(type) && !taught.has(type) && !PLUMBING.includes(library.get(type)!.role),
  );
  const shown = new Set(
    goalsOf(lesson).flatMap((goal, at) => ('uses' in goal && results[at]?.isMet ? typesUsedBy(goal) : [])),
  );
  const doubtful = expected.filter((type) => present.has(type) && !shown.has(type));
  const tried =
    doubtful.length > 0
      ? tryGoals(
          work,
          doubtful.map((uses) => ({ uses })),
        )
      : [];
  const idle = doubtful.filter((_, at) => !tried[at]!.isMet && !tried[at]!.fault);
  const untaught = added.toSorted((a, b) => +isRule(b) - +isRule(a)).map(titleOf);
  const remarks = [
    ...(added.length > 0 ? [`It adds ${untaught.join(', ')}, which the lesson does not teach.`] : []),
    ...expected.filter((type) => !present.has(type)).map((type) => `It has no ${titleOf(type)}.`),
    ...idle.map((type) => `Its ${titleOf(type)} does nothing: it is muted, unwired or without effect.`),
    ...unwiredObstacles(start, work, lesson).map(
      (name) => `Its ${name} is no longer wired in, so agents pass through it.`,
    ),
  ];
  // A lesson that teaches no node leaves the way open.
  const hasWay = expected.length > 0 || lesson.palette !== undefined;
  if (!hasWay || added.length === 0 || !results.every(({ isMet }) => isMet)) return { remarks };
  return { remarks, shortcut: shortcutIn(work, goalsOf(lesson), new Set(added), taught) };
}

/** The lecturer's obstacles are put back, but not their wires, which end at rules that a student may change. */
function unwiredObstacles(start: GraphDocument, work: GraphDocument, lesson: Lesson): string[] {
  const feedingSpecies = (graph: Graph): Set<string> => upstream(graph, idsWithRole(graph, library, 'species'));
  const { kept } = new LessonRules(start, lesson);
  const wired = feedingSpecies(work);
  return [...feedingSpecies(start)].flatMap((id) => {
    const { type, title, muted } = start.nodes[id]!;
    const isObstacle = Object.values(library.get(type)?.outputs ?? {})[0] === 'obstacle';
    return isObstacle && kept.has(id) && !muted && !wired.has(id) ? [title || titleOf(type)] : [];
  });
}

function shortcutIn(
  work: GraphDocument,
  goals: readonly Goal[],
  added: ReadonlySet<string>,
  taught: ReadonlySet<string>,
): string | undefined {
  const removed = new Set<string>();
  const bare = <G extends Graph>(graph: G): G => {
    const ids = strangersIn(work, graph, added, taught);
    for (const id of ids) removed.add(titleOf(graph.nodes[id]!.type));
    return removeNodes(graph, ids);
  };
  const groups = [...groupsUsedBy(work, Object.values(work.nodes))].map(
    ([name, group]) => [name, bare(group)] as const,
  );
  const document = { ...bare(work), groups: { ...work.groups, ...Object.fromEntries(groups) } };
  if (removed.size === 0) return undefined;
  const opening = `It meets the goals only with ${[...removed].join(', ')}, which the lesson does not teach. Without that it`;
  try {
    const missed = tryGoals(document, goals).flatMap((result, at) =>
      result.isMet ? [] : `“${describeGoal(goals[at]!, work)}” (${describeResult(goals[at]!, result)})`,
    );
    return missed.length > 0 ? `${opening} misses ${missed.join(' and ')}.` : undefined;
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return `${opening} does not run.`;
  }
}

/** The added nodes that act by themselves. One that only feeds a taught node, or passes its force on, is part of using it. */
function strangersIn(
  work: GraphDocument,
  graph: Graph,
  added: ReadonlySet<string>,
  taught: ReadonlySet<string>,
): string[] {
  const ids = Object.keys(graph.nodes);
  const isSpecies = (id: string): boolean => roleOf(graph.nodes[id], library) === 'species';
  const isPlumbing = (id: string): boolean => PLUMBING.includes(roleOf(graph.nodes[id], library));
  const feeding = (from: readonly string[]): Set<string> => upstream(graph, from, (id) => !isSpecies(id));
  const taughtAt = (id: string): string[] =>
    [...typesOf(work, [graph.nodes[id]!])].filter((type) => taught.has(type) && type !== GROUP_OUTPUT);
  const parts = new Set(ids.filter((id) => !isSpecies(id) && !isPlumbing(id) && taughtAt(id).length > 0));
  const rules = new Set([...parts].filter((id) => taughtAt(id).some(isRule)));
  const feeders = feeding([...parts]);
  return ids.filter((id) => {
    const { type } = graph.nodes[id]!;
    if (!added.has(type) || (!isRule(type) && feeders.has(id))) return false;
    return ![...feeding([id])].some((source) => (isRule(type) ? rules : parts).has(source));
  });
}
