import { library } from '../../../nodes';
import { compile } from '../../compiler/compile';
import { expand } from '../../compiler/expand';
import { setInput } from '../../document/edits';
import { fail, quote } from '../../document/problems';
import type { GraphDocument, Json } from '../../document/types';
import { VECTOR_COLUMNS } from '../../formats/agents-csv';
import type { NamedValue } from '../../ir/plan';
import type { StartAgents } from '../../simulation/agents';
import { readAgentFile, short } from '../../study/agent-file';
import { checkRosterSize, individualsOf, speciesIn, withRoster, type Given } from '../../study/rosters';
import { rosterOf } from './roster';

/**
 * Makes the rows of a CSV file the agents of their species. A file that `--start` would take gives the run that it gives
 * there. Throws a `GraphError`.
 */
export function importAgents(
  document: GraphDocument,
  text: string,
  usualSpecies?: string,
): { document: GraphDocument; count: number; warnings: string[] } {
  const names = speciesIn(document);
  if (names.length === 0) fail('format', 'The graph has no Species to give these agents to. Add one first.');
  const plan = compile(expand(document, library)).compiled?.plan;
  const valuesOf = (name: string): readonly NamedValue[] =>
    plan?.species.find(({ origin }) => plan.origins[origin]!.path.join('/') === name)?.values ?? [];
  const species = names.map((name) => ({ name, plan: { values: valuesOf(name) } }));
  const file = readAgentFile(text, species, { usualSpecies, required: ['x', 'z'] });
  const isStart = VECTOR_COLUMNS.every((column) => file.columns.includes(column));
  const warnings = [...file.warnings];
  if (!plan && warnings.length > 0)
    warnings.push('The graph has an error, so its values are not known. Mend it, and import again.');
  let edited = document;
  let count = 0;
  for (const [name, agents] of file.species) {
    const { ids } = agents;
    checkRosterSize(ids.length);
    const order = [...ids.keys()].sort((a, b) => ids[a]! - ids[b]!);
    if (!isStart && file.columns.includes('id') && ids[order.at(-1)!] !== ids.length - 1)
      warnings.push(`The agents of ${quote(name)} were numbered again from 0, in the order of their ids.`);
    // As with `--start`, what was set for an id stays unless the file has such columns.
    const before = isStart && !file.given.has(name) ? rosterOf(document, name) : {};
    const entries = order.map((row, rank): [number, Given] => {
      const id = isStart ? ids[row]! : rank;
      const { values: _, ...kept } = before[id] ?? {};
      return [id, { ...kept, ...startIn(agents, row, valuesOf(name)), ...file.given.get(name)?.[row] }];
    });
    edited = setInput(withRoster(edited, name, Object.fromEntries(entries)), name, 'count', ids.length);
    edited = setInput(edited, individualsOf(edited, name)!, 'starts', isStart ? 'listed' : undefined);
    count += ids.length;
  }
  for (const name of isStart && file.columns.includes('species') ? names : []) {
    if (file.species.has(name)) continue;
    warnings.push(`No row is of the species ${quote(name)}, so it has no agents.`);
    edited = setInput(edited, name, 'count', 0);
  }
  return { document: edited, count, warnings };
}

function startIn({ positions, velocities, values }: StartAgents, row: number, named: readonly NamedValue[]): Given {
  const vector = (list: Float32Array): number[] => Array.from(list.subarray(row * 3, row * 3 + 3), short);
  const given = named.flatMap(({ name, column, modes }): [string, Json][] => {
    const list = values?.get(name);
    if (!list || Number.isNaN(list[column.type === 'vec3' ? row * 3 : row])) return [];
    return [[name, column.type === 'vec3' ? vector(list) : (modes?.[list[row]!] ?? short(list[row]!))]];
  });
  return {
    start: vector(positions),
    velocity: vector(velocities),
    ...(given.length > 0 && { values: Object.fromEntries(given) }),
  };
}
