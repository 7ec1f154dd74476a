// A table of agents, as the editor's import and `--start` both read it.
import { formatColour } from '../document/colour';
import { didYouMean, fail, quote } from '../document/problems';
import { cleanName } from '../document/text';
import type { Json } from '../document/types';
import {
  KNOWN_COLUMNS,
  readAgentsCsv,
  withoutUnit,
  type StartExpectations,
  type StartFile,
} from '../formats/agents-csv';
import { headingsOf, valueColumnsOf, type ValueColumn } from '../formats/value-columns';
import type { SpeciesPlan } from '../ir/plan';
import type { StartAgents } from '../simulation/agents';

const NUMBERS = { size: 'size', speed: 'speed', maxspeed: 'maxSpeed' };
const ROSTER_COLUMNS = [...Object.keys(NUMBERS), 'goalx', 'goaly', 'goalz', 'colour'];
const ALIASES = new Map([
  ['color', 'colour'],
  ['preferredspeed', 'speed'],
  ['topspeed', 'maxspeed'],
]);
const SMALLEST = 0.001;

type Table = NonNullable<ReturnType<StartFile['species']['get']>>;

export interface AgentFile {
  readonly species: ReadonlyMap<string, StartAgents & { readonly values: ReadonlyMap<string, Float32Array> }>;
  /** For each row of a species, its own goal, size, speeds and colour. It is empty if the file has no such column. */
  readonly given: ReadonlyMap<string, readonly Record<string, Json>[]>;
  readonly columns: readonly string[];
  readonly warnings: readonly string[];
}

export interface AgentFileOptions extends Pick<StartExpectations, 'required' | 'usualSpecies'> {
  /** Takes the columns of a roster for unknown ones. */
  readonly hasNoRoster?: boolean;
}

/** A column that is both a value's and a roster's is the value's. Throws a `GraphError`. */
export function readAgentFile(
  text: string,
  species: readonly { readonly name: string; readonly plan: Pick<SpeciesPlan, 'values'> }[],
  { hasNoRoster, ...options }: AgentFileOptions = {},
): AgentFile {
  const values = valueColumnsOf(species.map(({ plan }) => plan));
  const headings = values.flatMap(headingsOf).map(cleanName);
  const forRoster = hasNoRoster ? [] : ROSTER_COLUMNS.filter((name) => !headings.includes(name));
  const file = readAgentsCsv(text, {
    ...options,
    species: species.map(({ name }) => name),
    attributes: [...new Set([...headings, ...values.flatMap(({ attribute }) => attribute ?? []), ...forRoster])],
    colourAttribute: forRoster.includes('colour') ? 'colour' : undefined,
    modes: new Map(values.flatMap(({ heading, modes }) => (modes ? [[cleanName(heading), modes]] : []))),
    columnOf(heading) {
      const name = withoutUnit(heading);
      // Our own output puts an apostrophe before a formula, and `.value` after a heading that is taken.
      const own = [name, name.replace(/^'/, ''), name.replace(/\.value$/, '')].find((each) => headings.includes(each));
      const byNode = values.find(
        ({ names, attribute }) => attribute !== undefined && names.map(cleanName).includes(name),
      );
      const squashed = name.replace(/[\s_.-]/g, '');
      const usual = [ALIASES.get(squashed) ?? squashed].find((each) => [...KNOWN_COLUMNS, ...forRoster].includes(each));
      return own ?? usual ?? (byNode ? cleanName(byNode.heading) : name);
    },
  });
  const warnings = file.unusedColumns.map(
    (column) => `No Attribute node reads the column ${quote(column)}.${didYouMean(column, ['species', ...headings])}`,
  );
  const started = [...file.species].map(([name, table]) => {
    const { plan } = species.find((each) => each.name === name)!;
    const own = new Map<string, Float32Array>();
    for (const column of values) {
      const list = listIn(table, column);
      if (!list || list.every(Number.isNaN)) continue;
      const holder = plan.values.find((value) => column.names.includes(value.name));
      if (holder) own.set(holder.name, list);
      else
        warnings.push(
          `The species ${quote(name)} has no ${quote(column.heading)}, so its cells in that column are left out.`,
        );
    }
    const { ids, positions, velocities } = table;
    return [name, { ids, positions, velocities, values: own }] as const;
  });
  const tables = forRoster.some((name) => file.columns.includes(name)) ? [...file.species] : [];
  return {
    species: new Map(started),
    given: new Map(
      tables.map(([name, table]) => [name, Array.from(table.ids, (_, row) => givenIn(table, row, forRoster))]),
    ),
    columns: file.columns,
    warnings,
  };
}

/** NaN where a row leaves it out. A part of a vector that is left out beside others is 0. */
function listIn({ ids, attributes }: Table, column: ValueColumn): Float32Array | undefined {
  const lanes = headingsOf(column).map((heading) => attributes.get(cleanName(heading)));
  if (!column.isVector)
    return lanes[0] ?? (column.attribute === undefined ? undefined : attributes.get(column.attribute));
  const isGiven = (row: number): boolean => lanes.some((lane) => !Number.isNaN(lane?.[row] ?? NaN));
  return new Float32Array(ids.length * 3).map((_, at) => {
    const row = Math.floor(at / 3);
    return isGiven(row) ? lanes[at % 3]?.[row] || 0 : NaN;
  });
}

/** The number that was typed, which a 32-bit float only comes near. */
export function short(value: number): number {
  const rounded = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return rounded.find((each) => Math.fround(each) === value) ?? value;
}

/** What a row gives for a roster, besides its start and its values. */
function givenIn({ ids, attributes }: Table, row: number, columns: readonly string[]): Record<string, Json> {
  const cell = (column: string): number | undefined => {
    const value = (columns.includes(column) ? attributes.get(column)?.[row] : undefined) ?? NaN;
    return Number.isNaN(value) ? undefined : short(value);
  };
  const refuse = (reason: string): never => fail('bad-value', `Agent ${ids[row]}: ${reason}`);

  const given: Record<string, Json> = {};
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
