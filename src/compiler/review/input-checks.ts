// What inputs declare of their values, as checks that run again whenever a value changes.

import { quote, warning, type Problem } from '../../document/problems';
import type { Template } from '../../ir/plan';
import { float, Value, type NeighbourSet } from '../../ir/value';
import { DEFAULT_NEIGHBOURS } from '../../sdk/neighbours';
import type { GraphBuild } from '../build';
import { literalKey, type FlatNode } from '../expand';
import type { Templates } from '../templates';

export interface Check {
  readonly values: Template;
  judge(values: never): Problem | undefined;
}

export function inputChecks(node: FlatNode, build: GraphBuild, templates: Templates): Check[] {
  return [speedChecks, heightChecks, sightChecks].flatMap((checksOf) => checksOf(node, build, templates));
}

/** Compares each distance that a node keeps from its neighbours with how far it sees them. */
function sightChecks(node: FlatNode, build: GraphBuild, templates: Templates): Check[] {
  return Object.entries(node.inputs).flatMap(([input, { seenWithin }]) => {
    if (seenWithin === undefined || node.isFixed) return [];
    const distance = build.signalsAt(node, input)[0]?.value;
    const sight = build.signalsAt(node, seenWithin)[0]?.value ?? DEFAULT_NEIGHBOURS;
    const radius = sight instanceof Value ? sight : (sight as NeighbourSet).radius;
    if (!(distance instanceof Value) || !templates.accepts(distance) || !templates.accepts(radius)) return [];
    const judge = ([kept, seen]: [number, number]): Problem | undefined => {
      const message = `It sees neighbours only within ${+seen.toPrecision(6)} m, so more than that has no effect. Raise the radius that it sees by.`;
      return kept > seen ? warning('capped', message, { path: node.path, input }) : undefined;
    };
    return [{ values: templates.of([distance, radius]), judge }];
  });
}

/** The input that a top speed is typed into: the Species' own, or a slider's. */
function typedAt(
  topSpeed: Value,
  species: FlatNode,
  build: GraphBuild,
): { path: readonly string[]; input: string } | undefined {
  const { source } = topSpeed;
  const maker = build.parts.makerOf(topSpeed);
  const input = maker?.primitive?.role === 'parameter' ? 'value' : maker === species ? 'maxSpeed' : undefined;
  const isTyped = input && source.kind === 'uniform' && source.uniform.key === literalKey(maker!.key, input);
  return isTyped ? { path: maker!.path, input } : undefined;
}

/** Finds what only acts up and down, on agents that keep to the ground. */
function heightChecks(node: FlatNode, build: GraphBuild, templates: Templates): Check[] {
  return Object.entries(node.inputs).flatMap(([input, { isForFliers }]) => {
    const value = isForFliers && !node.isFixed && build.signalsAt(node, input)[0]?.value;
    if (!(value instanceof Value)) return [];
    const served = build.speciesServedBy(node);
    if (served.length === 0 || !served.every(({ look }) => 'grounded' in look && look.grounded === true)) return [];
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
