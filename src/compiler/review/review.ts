// Finds what has no effect, or less than it seems to. The compiler knows what it left out, and nodes declare the rest.

import { warning, type Problem } from '../../document/problems';
import { Value } from '../../ir/value';
import type { GraphBuild } from '../build';
import type { FlatGraph } from '../expand';
import type { Origins } from '../program';
import type { Templates } from '../templates';
import { idleInputs, type IdleValue } from './idle-inputs';
import { inputChecks, type Check } from './input-checks';
import { looseNodes } from './loose-nodes';
import { mixedQuantities } from './mixed-quantities';
import { secondSettings } from './second-settings';
import { unheededLand } from './unheeded-land';

/** What the wiring says, and what is still to be judged by the values, which change with no compile. */
export interface Review {
  readonly problems: readonly Problem[];
  readonly idleValues: readonly IdleValue[];
  readonly checks: readonly Check[];
  /** The typed values that the plan reads, by `literalKey`. */
  readonly literals: ReadonlySet<string>;
}

/** Call it once all else is planned, and before the constants' program is made. */
export function reviewOf(graph: FlatGraph, build: GraphBuild, origins: Origins, templates: Templates): Review {
  const constants = templates.values();
  const literals = new Set([...templates.literals, ...origins.parameters]);
  for (const { args, source } of constants) {
    for (const arg of args) constants.add(arg);
    if (source.kind === 'uniform' && source.uniform.kind === 'parameter') literals.add(source.uniform.key);
  }
  const values = { has: (value: Value): boolean => origins.has(value) || constants.has(value) };
  const idle = idleInputs(graph, build, { values, literals });

  const problems = [
    ...mixedQuantities(graph),
    ...looseNodes(graph, build),
    ...unheededLand(build),
    ...secondSettings(build),
    ...idle.problems,
  ];
  const checks = [...idle.working].flatMap((node) => inputChecks(node, build, templates));
  for (const { node, when, problem } of build.parts.warnings) {
    if (!idle.working.has(node) || node.isFixed) continue;
    if (!when) problems.push(problem);
    else if (templates.accepts(when))
      checks.push({ values: templates.of(when), judge: (holds: boolean) => (holds ? problem : undefined) });
  }
  for (const { node, values: given, input, judge } of build.parts.checks) {
    if (!idle.working.has(node) || !isConstant(given, templates)) continue;
    const problemWith = (now: never): Problem | undefined => {
      const message = judge(now);
      return message === undefined ? undefined : warning('no-effect', message, { path: node.path, input });
    };
    checks.push({ values: templates.of(given), judge: problemWith });
  }
  return { problems, idleValues: idle.values, checks, literals };
}

function isConstant(item: unknown, templates: Templates): boolean {
  if (item instanceof Value) return templates.accepts(item);
  return typeof item !== 'object' || Object.values(item ?? {}).every((part) => isConstant(part, templates));
}
