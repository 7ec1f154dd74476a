import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { didYouMean, quote } from '../document/problems';
import { decodeText, readNumbers } from '../document/text';
import type { Triple } from '../document/types';
import { readAgentsCsv, type StartFile } from '../formats/agents-csv';
import { columnsWith } from '../ir/columns';
import type { SpeciesInfo } from '../simulation/bound-graph';
import { CommandError, printWarning, withFile } from './errors';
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
    .option('--start <file.csv>', 'the agents to start from: x,y,z,vx,vy,vz, and optionally species, id and attributes')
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
  const start = flags.start === undefined ? undefined : readStart(flags.start, opened.species);
  return { ...opened, start, player: flags.player };
}

function readStart(file: string, species: readonly SpeciesInfo[]): StartFile['species'] {
  const expected = {
    species: species.map(({ name }) => name),
    attributes: [
      ...new Set(species.flatMap(({ plan }) => columnsWith(plan.schema, 'attribute').map(({ name }) => name))),
    ],
  };
  const start = withFile(file, () => readAgentsCsv(decodeText(readFileSync(file)), expected));
  for (const column of start.unusedColumns)
    printWarning(
      file,
      `No Attribute node reads the column ${quote(column)}.${didYouMean(column, ['species', ...expected.attributes])}`,
    );
  for (const name of expected.species)
    if (!start.species.has(name)) printWarning(file, `No row is of the species ${quote(name)}, so it has no agents.`);
  return start.species;
}
