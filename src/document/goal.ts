import * as v from 'valibot';
import { NODE_FILE } from './graph-schema';
import { formatCount } from './limits';
import { fail, quote } from './problems';
import { BOOLEAN, byName, checked, FIELDS, list, number, numberWithin, object, refuseMisspelt } from './schema';
import { TEXT, word, type FieldsOf } from './schema';

export const GOAL_LIMITS = { runSteps: 1_000_000, seeds: 20, rules: 20, most: 100, wires: 20 } as const;

export const USUAL_TOLERANCE = 0.01;

const SECONDS = number('a number of seconds above 0', (value) => value > 0);

/** Each end is the id or the type of a node, and may add `.PORT`. */
const WIRE = { from: TEXT, to: TEXT };

const EVERY_GOAL = {
  /** Every species, if left out. */
  species: v.optional(TEXT),
  seconds: v.optional(SECONDS),
  /** It must hold on the graph's seed, and on each of those after it, up to this many in all. */
  seeds: v.optional(numberWithin({ min: 1, max: GOAL_LIMITS.seeds, integer: true })),
  /** It is missed while one of these is not there. */
  wires: v.optional(list(object(WIRE, refuseMisspelt), GOAL_LIMITS.wires)),
  /** Stands in place of the description that is made from the rest. */
  text: v.optional(TEXT),
};

/** Bounds on a measure, a Plot node or the count of an event, over a run from the start. */
const RUN_GOAL = {
  measure: v.optional(TEXT),
  event: v.optional(TEXT),
  over: v.optional(number()),
  under: v.optional(number()),
  when: v.optional(word(['within', 'throughout', 'average', 'at']), 'within'),
  /** So many of the run's `seconds` do not count. */
  ignoreFirst: v.optional(number()),
  ...EVERY_GOAL,
  seconds: SECONDS,
};

/** A node of this type changes the run. */
const NODE_GOAL = {
  uses: TEXT,
  /** More types, of each of which the same is asked. */
  also: v.optional(list(TEXT, GOAL_LIMITS.rules)),
  /** The most times that such nodes may reach the steering. */
  most: v.optional(numberWithin({ min: 1, max: GOAL_LIMITS.most, integer: true })),
  ...EVERY_GOAL,
};

/** Bounds on the value that reaches `NODE.INPUT`, or with a `type` the `INPUT` of each such node. */
const INPUT_GOAL = {
  input: TEXT,
  type: v.optional(TEXT),
  over: v.optional(number()),
  under: v.optional(number()),
  atLeast: v.optional(number()),
  atMost: v.optional(number()),
  ...EVERY_GOAL,
};

/** The steering is the sum of these rules, for every agent. */
const FORCE_GOAL = {
  sameAs: v.pipe(
    v.unknown(),
    v.transform((rules): unknown => [rules].flat().map((rule) => (typeof rule === 'string' ? { type: rule } : rule))),
    list(NODE_FILE, GOAL_LIMITS.rules),
    v.minLength(1, 'needs at least one rule.'),
  ),
  /** More nodes for the rules to be wired from, beside the graph's own. */
  with: v.optional(byName(NODE_FILE)),
  /** `NODE` or `NODE.OUTPUT`, to compare in place of the steering. */
  wire: v.optional(TEXT),
  /** One of the steering's forces is compared, in place of their sum. */
  amongOthers: v.optional(BOOLEAN),
  anyWeight: v.optional(BOOLEAN),
  /** The types of node that the force may not come from. */
  without: v.optional(list(TEXT, GOAL_LIMITS.rules)),
  /** As a share of the rules' force. */
  tolerance: v.optional(number('a share above 0 and up to 0.5, such as 0.01', (value) => value > 0 && value <= 0.5)),
  ...EVERY_GOAL,
};

export type NeededWire = FieldsOf<typeof WIRE>;
export type RunGoal = FieldsOf<typeof RUN_GOAL>;
export type NodeGoal = FieldsOf<typeof NODE_GOAL>;
export type InputGoal = FieldsOf<typeof INPUT_GOAL>;
export type ForceGoal = FieldsOf<typeof FORCE_GOAL>;
export type Goal = RunGoal | NodeGoal | InputGoal | ForceGoal;

const KINDS = { measure: RUN_GOAL, event: RUN_GOAL, uses: NODE_GOAL, input: INPUT_GOAL, sameAs: FORCE_GOAL };
const KEYS = Object.keys(Object.assign({}, ...Object.values(KINDS)) as object);

export function typesUsedBy({ uses, also = [] }: NodeGoal): string[] {
  return [uses, ...also];
}

export function isRunGoal(goal: Goal): goal is RunGoal {
  return !('uses' in goal || 'input' in goal || 'sameAs' in goal);
}

/** A goal on every node of a type names no `node`. */
export function inputNamedBy({ input, type }: InputGoal): { node?: string; input: string } {
  const dot = input.lastIndexOf('.');
  return type === undefined ? { node: input.slice(0, dot), input: input.slice(dot + 1) } : { input };
}

/** Throws a `GraphError` that names the key at fault. */
export function readGoal(entry: unknown, timeStep: number): Goal {
  const given = Object.entries(checked(FIELDS, entry, 'A goal')).filter(([, value]) => value !== undefined);
  const fields = refuseMisspelt(Object.fromEntries(given), KEYS);
  const [kind, ...others] = (Object.keys(KINDS) as (keyof typeof KINDS)[]).filter((key) => key in fields);
  if (kind === undefined || others.length > 0)
    fail('format', 'A goal needs one of "measure", "event", "uses", "input" and "sameAs".');
  // Stored lessons may have a run's keys beside "uses".
  const allowed = { ...KINDS[kind], ...(kind === 'uses' && RUN_GOAL) };
  const stray = KEYS.find((key) => key in fields && !(key in allowed));
  if (stray) fail('format', `${quote(stray)} means nothing in a goal with ${quote(kind)}.`);

  const goal = readKind(kind, fields);
  if ((goal.seconds ?? 0) / timeStep > GOAL_LIMITS.runSteps)
    fail('limit', `${goal.seconds} s is over the limit of ${formatCount(GOAL_LIMITS.runSteps)} steps.`);
  return goal;
}

function readKind(kind: keyof typeof KINDS, fields: Record<string, unknown>): Goal {
  if (kind === 'uses') return checked(object(NODE_GOAL), fields, 'A goal');
  if (kind === 'input') return readInputGoal(fields);
  return kind === 'sameAs' ? readForceGoal(fields) : readRunGoal(fields);
}

function readRunGoal(fields: Record<string, unknown>): RunGoal {
  if (fields.over === undefined && fields.under === undefined) fail('format', 'A goal needs "over", "under" or both.');
  const goal = checked(object(RUN_GOAL), fields, 'A goal');
  const { over = -Infinity, under = Infinity, ignoreFirst = 0, seconds } = goal;
  if (over >= under) fail('format', `Nothing is over ${over} and under ${under}.`);
  if (ignoreFirst < 0 || ignoreFirst > seconds)
    fail('format', `"ignoreFirst" should be a time from 0 to ${seconds} s, not ${ignoreFirst}.`);
  return goal;
}

function readInputGoal(fields: Record<string, unknown>): InputGoal {
  const goal = checked(object(INPUT_GOAL), fields, 'A goal');
  const { input, type, over, under, atLeast, atMost } = goal;
  if (type === undefined && !/.\../s.test(input))
    fail('format', `"input" should be NODE.INPUT, not ${quote(input)}, unless the goal has a "type" of node.`);
  if (over !== undefined && atLeast !== undefined) fail('format', 'A goal takes "over" or "atLeast", not both.');
  if (under !== undefined && atMost !== undefined) fail('format', 'A goal takes "under" or "atMost", not both.');
  const low = over ?? atLeast ?? -Infinity;
  const high = under ?? atMost ?? Infinity;
  if (low === -Infinity && high === Infinity)
    fail('format', 'A goal on an input needs "atLeast", "atMost", "over" or "under".');
  if (low > high || (low === high && (over ?? under) !== undefined))
    fail('format', `Nothing is between ${low} and ${high}.`);
  return goal;
}

function readForceGoal(fields: Record<string, unknown>): ForceGoal {
  const goal = checked(object(FORCE_GOAL), fields, 'A goal');
  if (goal.wire !== undefined && goal.amongOthers) fail('format', 'A goal takes "wire" or "amongOthers", not both.');
  return goal;
}
