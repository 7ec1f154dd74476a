import { fail, nearestOrAll, quote } from '../document/problems';
import { cleanName } from '../document/text';
import { isRecord, type Triple } from '../document/types';
import type { AgentTable } from '../ir/agent-table';
import { widthOf } from '../ir/columns';
import type { NamedValue } from '../ir/plan';
import type { StartAgents } from '../simulation/agents';
import type { Simulation } from '../simulation/simulation';
import { tripleOf } from './values';

/** A number, a vector, or the name of a mode. A yes is 1 and a no is 0. */
export type AgentValue = number | boolean | string | Triple;

export interface ValueInfo {
  /** The id of its node, or the ids down to it joined by `/`. */
  readonly name: string;
  readonly type: 'number' | 'vector' | 'mode';
  /** What the numbers of a mode stand for, from 0. */
  readonly modes?: readonly string[];
}

export interface NewAgent {
  readonly position: Triple;
  readonly velocity?: Triple;
  /** By the ids of Memory, Attribute, Gene and Modes nodes. */
  readonly values?: Readonly<Record<string, AgentValue>>;
}

const NEW_AGENT_KEYS = ['position', 'velocity', 'values'];

export function infoOf({ name, column, modes }: NamedValue): ValueInfo {
  return modes
    ? { name, type: 'mode', modes: [...modes] }
    : { name, type: column.type === 'vec3' ? 'vector' : 'number' };
}

/** By its node's id, or else by what only one is also called: its id inside a group, its title, or its column in a start file. */
export function valueNamed({ species, document }: Simulation, index: number, name: string): NamedValue {
  const { plan, name: whose } = species[index]!;
  const exact = plan.values.find((value) => value.name === name);
  if (exact) return exact;
  const isCalledSo = ({ name: own, column }: NamedValue): boolean =>
    own.endsWith(`/${name}`) ||
    document.nodes[own]?.title === name ||
    (column.role === 'attribute' && column.name === cleanName(name));
  const [found, ...more] = typeof name === 'string' ? plan.values.filter(isCalledSo) : [];
  const rival = more.find(({ column }) => column.key !== found!.column.key);
  if (rival)
    fail('bad-value', `${quote(name)} could mean ${quote(found!.name)} or ${quote(rival.name)}. Give one of those.`);
  if (found) return found;
  const owner = species.find((each) => each.plan.values.some((value) => value.name === name));
  const names = plan.values.map((value) => value.name);
  const hint = owner
    ? ` The species ${quote(owner.name)} has.`
    : nearestOrAll(name, names) || ' A value is the id of a Memory, Attribute or Modes node.';
  return fail('bad-value', `The species ${quote(whose)} has no value named ${quote(name)}.${hint}`);
}

/** What a column holds for a value that a game gives. */
export function lanesOf({ name, column, modes }: NamedValue, value: AgentValue): readonly number[] {
  if (column.type === 'vec3') return tripleOf(value as Triple, `The value ${quote(name)}`);
  if (modes) {
    const mode = typeof value === 'string' ? modes.indexOf(value.trim().toLowerCase()) : value;
    if (typeof mode === 'number' && modes[mode] !== undefined) return [mode];
    const hint = typeof value === 'string' ? nearestOrAll(value, modes) : ` Give a name, or 0 to ${modes.length - 1}.`;
    fail('bad-value', `The node ${quote(name)} has no mode ${quote(value)}.${hint}`);
  }
  const number = typeof value === 'boolean' ? +value : value;
  if (typeof number !== 'number' || !Number.isFinite(Math.fround(number)))
    fail('bad-value', `The value ${quote(name)} should be a finite number, not ${quote(value)}.`);
  return [number];
}

export function valuesOfRow(
  values: readonly NamedValue[],
  table: AgentTable,
  row: number,
): Record<string, number | Triple> {
  return Object.fromEntries(
    values.map(({ name, column }) => [
      name,
      column.type === 'vec3' ? table.vector(row, column) : table.get(row, column),
    ]),
  );
}

/** Checks agents that a game hands over, and numbers them from `firstId`. */
export function startOf(
  simulation: Simulation,
  index: number,
  agents: readonly NewAgent[],
  firstId: number,
): StartAgents {
  const positions = new Float32Array(agents.length * 3);
  const velocities = new Float32Array(agents.length * 3);
  const values = new Map<string, Float32Array>();
  for (const [at, agent] of agents.entries()) {
    const odd = isRecord(agent) ? Object.keys(agent).find((key) => !NEW_AGENT_KEYS.includes(key)) : undefined;
    if (odd !== undefined) {
      const isValue = simulation.species[index]!.plan.values.some(({ name }) => name === odd);
      const hint = isValue ? ' Put it inside "values".' : nearestOrAll(odd, NEW_AGENT_KEYS);
      fail('unknown-key', `A new agent has no key ${quote(odd)}.${hint}`);
    }
    positions.set(tripleOf(agent?.position, 'A position'), at * 3);
    const { velocity = [0, 0, 0], values: given = {} } = agent;
    velocities.set(tripleOf(velocity, 'A velocity'), at * 3);
    if (!isRecord(given) || given instanceof Map)
      fail('bad-value', `A new agent's values should be an object { name: value }, not ${quote(given)}.`);
    for (const [name, value] of Object.entries(given)) {
      const named = valueNamed(simulation, index, name);
      const width = widthOf(named.column.type);
      // Attribute nodes that read one column share it.
      const first = simulation.species[index]!.plan.values.find(({ column }) => column.key === named.column.key)!;
      if (!values.has(first.name)) values.set(first.name, new Float32Array(agents.length * width).fill(NaN));
      values.get(first.name)!.set(lanesOf(named, value as AgentValue), at * width);
    }
  }
  return { ids: Uint32Array.from(agents, (_, at) => firstId + at), positions, velocities, values };
}
