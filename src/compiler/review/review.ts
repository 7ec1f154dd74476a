// Finds what has no effect, or less than it seems to. The compiler knows what it left out, and nodes declare the rest.

import { quote, warning, type Problem } from '../../document/problems';
import type { Template } from '../../ir/plan';
import { float, Value } from '../../ir/value';
import type { GraphBuild } from '../build';
import { literalKey, type FlatGraph, type FlatNode } from '../expand';
import type { Origins } from '../program';
import type { Templates } from '../templates';
import { idleInputs, type IdleValue } from './idle-inputs';
import { looseNodes } from './loose-nodes';
import { mixedQuantities } from './mixed-quantities';

/** What the wiring says, and what is still to be judged by the values, which change with no compile. */
export interface Review {
  readonly problems: readonly Problem[];
  readonly idleValues: readonly IdleValue[];
  readonly checks: readonly Check[];
}

export interface Check {
  readonly values: Template;
  judge(values: never): Problem | undefined;
}

/** Call it once all else is planned, and before the constants' program is made. */
export function reviewOf(graph: FlatGraph, build: GraphBuild, origins: Origins, templates: Templates): Review {
  const values = new Set(origins.values);
  const constants = templates.values();
  for (const value of constants) {
    values.add(value);
    for (const arg of value.args) constants.add(arg);
  }
  const literals = new Set(templates.literals);
  for (const { source } of values)
    if (source.kind === 'uniform' && source.uniform.kind === 'parameter') literals.add(source.uniform.key);
  const idle = idleInputs(graph, build, { values, literals });

  const problems = [...mixedQuantities(graph), ...looseNodes(graph, build), ...idle.problems];
  const checks = [...idle.working].flatMap((node) => [
    ...speedChecks(node, build, templates),
    ...heightChecks(node, build, templates),
  ]);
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
  return { problems, idleValues: idle.values, checks };
}

function isConstant(item: unknown, templates: Templates): boolean {
  if (item instanceof Value) return templates.accepts(item);
  return typeof item !== 'object' || Object.values(item ?? {}).every((part) => isConstant(part, templates));
}

/** The input that a top speed is typed into: the Species' own, or a slider's. */
function typedAt(
  topSpeed: Value,
  species: FlatNode,
  build: GraphBuild,
): { path: readonly string[]; input: string } | undefined {
  const { source } = topSpeed;
  const maker = build.parts.makers.get(topSpeed);
  const input = maker?.primitive?.role === 'parameter' ? 'value' : maker === species ? 'maxSpeed' : undefined;
  const isTyped = input && source.kind === 'uniform' && source.uniform.key === literalKey(maker!.key, input);
  return isTyped ? { path: maker!.path, input } : undefined;
}

/** Finds what only acts up and down, on agents that keep to the ground. */
function heightChecks(node: FlatNode, build: GraphBuild, templates: Templates): Check[] {
  return Object.entries(node.inputs).flatMap(([input, { isForFliers }]) => {
    const value = isForFliers && !node.isFixed && build.signalsAt(node, input)[0]?.value;
    if (
      !(value instanceof Value) ||
      !build.speciesServedBy(node).every(({ look }) => 'grounded' in look && look.grounded === true)
    )
      return [];
    const level = value.type === 'vec3' ? value.flat().length() : float(0);
    const message = 'This acts only up and down, and its agents keep to the ground, so it has no effect.';
    const problem = warning('no-effect', message, { path: node.path, input });
    const judge = (length: number): Problem | undefined => (length === 0 ? problem : undefined);
    return templates.accepts(level) ? [{ values: templates.of(level), judge }] : [];
  });
}

/** Compares each speed that a node asks of agents with the top speed of each species that it serves. */
function speedChecks(node: FlatNode, build: GraphBuild, templates: Templates): Check[] {
  if (node.isFixed) return [];
  return Object.entries(node.inputs).flatMap(([input, { isCapped }]) => {
    const asked = isCapped && build.signalsAt(node, input)[0]?.value;
    if (!(asked instanceof Value)) return [];
    const speed = asked.type === 'vec3' ? asked.length() : asked;
    const served = build.speciesServedBy(node);
    return served.flatMap(({ node: species, topSpeed }): Check[] => {
      if (!topSpeed || !templates.accepts(topSpeed) || !templates.accepts(speed)) return [];
      const typed = typedAt(topSpeed, species, build);
      const judge = ([wanted, top]: [number, number]): Problem | undefined => {
        if (wanted <= top) return undefined;
        const value = +wanted.toPrecision(6);
        const who = served.length > 1 ? quote(species.path.at(-1)) : 'its species';
        const message = `This asks for ${value} m/s, but ${who} goes no faster than ${+top.toPrecision(6)} m/s.`;
        const remedy = typed && { ...typed, value };
        return { ...warning('capped', message, { path: node.path, input }), ...(remedy && { remedy }) };
      };
      return [{ values: templates.of([speed, topSpeed]), judge }];
    });
  });
}
