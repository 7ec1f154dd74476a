import { MOST_RECORDS } from '../../compiler/record-literal';
import { formatColour } from '../../document/colour';
import { setInput } from '../../document/edits';
import { formatCount } from '../../document/limits';
import { fail, quote } from '../../document/problems';
import { cleanName } from '../../document/text';
import type { GraphDocument, Json } from '../../document/types';
import { readAgentsCsv, type StartFile } from '../../formats/agents-csv';
import { speciesIn, withRoster, type Given } from './roster';

const NUMBERS = { size: 'size', speed: 'speed', maxspeed: 'maxSpeed' };
const ALIASES = new Map([
  ['color', 'colour'],
  ['preferredspeed', 'speed'],
  ['topspeed', 'maxspeed'],
]);
const SMALLEST = 0.001;

type Table = NonNullable<ReturnType<StartFile['species']['get']>>;

/** Makes the rows of a CSV file the agents of their species. Throws a `GraphError`. */
export function importAgents(
  document: GraphDocument,
  text: string,
  usualSpecies?: string,
): { document: GraphDocument; count: number; warnings: string[] } {
  const species = speciesIn(document);
  if (species.length === 0) fail('format', 'The graph has no Species to give these agents to. Add one first.');
  const file = readAgentsCsv(text, {
    species,
    usualSpecies,
    required: ['x', 'z'],
    attributes: [...Object.keys(NUMBERS), 'goalx', 'goaly', 'goalz', 'colour'],
    colourAttribute: 'colour',
    columnOf(heading) {
      const name = cleanName(heading).replace(/[\s_.-]/g, '');
      return ALIASES.get(name) ?? name;
    },
  });
  const warnings = file.unusedColumns.map((column) => `The column ${quote(column)} was left out.`);
  let edited = document;
  let count = 0;
  for (const [name, table] of file.species) {
    const { ids } = table;
    if (ids.length > MOST_RECORDS)
      fail('limit', `A graph holds at most ${formatCount(MOST_RECORDS)} agents a species.`);
    const order = [...ids.keys()].sort((a, b) => ids[a]! - ids[b]!);
    if (file.columns.includes('id') && ids[order.at(-1)!] !== ids.length - 1)
      warnings.push(`The agents of ${quote(name)} were numbered again from 0, in the order of their ids.`);
    const roster = Object.fromEntries(order.map((row, id) => [id, givenIn(table, row)]));
    edited = setInput(withRoster(edited, name, roster), name, 'count', ids.length);
    count += ids.length;
  }
  return { document: edited, count, warnings };
}

/** The number that was typed, which a 32-bit float only comes near. */
function short(value: number): number {
  const rounded = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return rounded.find((each) => Math.fround(each) === value) ?? value;
}

function givenIn({ ids, positions, velocities, attributes }: Table, row: number): Given {
  const vector = (values: Float32Array): number[] => Array.from(values.subarray(row * 3, row * 3 + 3), short);
  const cell = (column: string): number | undefined => {
    const value = attributes.get(column)?.[row] ?? NaN;
    return Number.isNaN(value) ? undefined : short(value);
  };
  const refuse = (reason: string): never => fail('bad-value', `Agent ${ids[row]}: ${reason}`);

  const given: Record<string, Json> = { start: vector(positions), velocity: vector(velocities) };
  const goalX = cell('goalx');
  const goalZ = cell('goalz');
  const colour = cell('colour');
  if (goalX !== undefined && goalZ !== undefined) given.goal = [goalX, cell('goaly') ?? 0, goalZ];
  else if ((goalX ?? goalZ) !== undefined) refuse('a goal needs both goalX and goalZ.');
  if (colour !== undefined) given.colour = formatColour(colour);
  for (const [column, name] of Object.entries(NUMBERS)) {
    const value = cell(column);
    const least = name === 'size' ? SMALLEST : 0;
    if (value === undefined) continue;
    if (value < least) refuse(`its ${name} should be at least ${least}, not ${value}.`);
    given[name] = value;
  }
  return given;
}
