import { readFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { fail, nearestOrAll, orElse, quote } from '../document/problems';
import { cleanName, decodeText, readNumbers } from '../document/text';
import type { GraphDocument, Triple } from '../document/types';
import { valueColumnsOf, type ValueColumn } from '../formats/value-columns';
import type { BoundGraph, SpeciesInfo } from '../simulation/bound-graph';
import { readAgentFile, type AgentFile } from '../study/agent-file';
import { checkRosterSize, speciesIn, withRoster } from '../study/rosters';
import { CommandError, failUsage, printWarning, withFile } from './errors';
import { openGraph, type Overrides } from './open-graph';
import { refuse } from './options';
import type { BackendFlag, RunRequest } from './simulation-handle';

/** The flags of every command that simulates. */
export interface RunFlags extends Overrides {
  readonly backend: BackendFlag;
  readonly threads?: number;
  readonly start?: string;
  readonly player?: Triple;
}

export function withStartAndPlayer(command: Command): Command {
  return command
    .option('--start <file.csv>', 'the agents to start from: x,y,z,vx,vy,vz, and optionally species, id and values')
    .option(
      '--player <x,y,z>',
      'stand the player here',
      (text) => readNumbers(text.split(','), 3) ?? refuse('It should be three numbers.'),
    );
}

/** As `openGraph`, for a command that simulates. */
export function openFlock(file: string, flags: RunFlags): ReturnType<typeof openGraph> & RunRequest {
  const opened = openGraph(file, flags);
  if (opened.species.length === 0)
    throw new CommandError(`${file}: The graph has no Species node, so there is nothing to run.`);
  const started = flags.start === undefined ? undefined : readStart(flags.start, opened);
  return { ...opened, ...started, player: flags.player };
}

function readStart(file: string, { document, species }: BoundGraph): Pick<RunRequest, 'document' | 'start'> {
  const simulated = species.filter(({ look }) => !look.ghostsOf).map(({ name }) => name);
  const usualSpecies = simulated.length === 1 ? simulated[0] : undefined;
  const read = withFile(file, () => {
    const text = decodeText(readFileSync(file));
    return orElse(
      () => {
        const agents = readAgentFile(text, species, { usualSpecies });
        return { ...agents, document: withGiven(document, agents) };
      },
      ({ message }) => {
        // Tables from elsewhere may mean something else by a size or a colour, and still start a run.
        const agents = readAgentFile(text, species, { usualSpecies, hasNoRoster: true });
        return {
          ...agents,
          document,
          warnings: [`Goals, sizes, speeds and colours are left out. ${message}`, ...agents.warnings],
        };
      },
    );
  });
  for (const warning of read.warnings) printWarning(file, warning);
  for (const name of simulated)
    if (!read.species.has(name)) printWarning(file, `No row is of the species ${quote(name)}, so it has no agents.`);
  return { document: read.document, start: new Map([...read.species].filter(([name]) => simulated.includes(name))) };
}

/** Goals, sizes, speeds and colours go into the roster, as in the editor. */
function withGiven(document: GraphDocument, { species, given }: AgentFile): GraphDocument {
  return [...given].reduce((edited, [name, rows]) => {
    if (!speciesIn(document).includes(name)) fail('format', `The species ${quote(name)} is inside a group.`);
    checkRosterSize(rows.length);
    const { ids } = species.get(name)!;
    return withRoster(edited, name, Object.fromEntries(rows.map((entry, row) => [ids[row]!, entry])));
  }, document);
}

export function valuesOption(): Option {
  return new Option(
    '--values [names]',
    "also write the agents' Memory, Attribute, Gene and Modes values: all, or those named",
  );
}

/** The columns that `--values` asks for. */
export function valueColumnsFor(flag: string | true | undefined, species: readonly SpeciesInfo[]): ValueColumn[] {
  if (flag === undefined) return [];
  const all = valueColumnsOf(species.map(({ plan }) => plan));
  if (all.length === 0) failUsage('--values: The graph has no Memory, Attribute or Modes node.');
  if (flag === true) return all;
  const headings = all.map(({ heading }) => heading);
  const columnOf = (name: string): ValueColumn =>
    all.find(({ names }) => names.includes(name)) ??
    all.find(({ heading }) => cleanName(heading) === cleanName(name)) ??
    failUsage(`--values: The graph has no value named ${quote(name)}.${nearestOrAll(name, headings)}`);
  return [...new Set(flag.split(',').map((name) => columnOf(name.trim())))];
}
