import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { didYouMean, quote } from '../document/problems';
import { decodeText, readNumbers } from '../document/text';
import { readAgentsCsv, type StartFile } from '../formats/agents-csv';
import { columnsWith } from '../ir/columns';
import type { SpeciesInfo } from '../simulation/bound-graph';
import { printMessage, withFile } from './errors';
import { refuse } from './options';

export function withStartAndPlayer(command: Command): Command {
  return command
    .option('--start <file.csv>', 'the agents to start from: x,y,z,vx,vy,vz, and optionally species, id and attributes')
    .option(
      '--player <x,y,z>',
      'stand the player here',
      (text) => readNumbers(text.split(','), 3) ?? refuse('It should be three numbers.'),
    );
}

export function readStart(file: string, species: readonly SpeciesInfo[]): StartFile['species'] {
  const expected = {
    species: species.map(({ name }) => name),
    attributes: [
      ...new Set(species.flatMap(({ plan }) => columnsWith(plan.schema, 'attribute').map(({ name }) => name))),
    ],
  };
  const start = withFile(file, () => readAgentsCsv(decodeText(readFileSync(file)), expected));
  for (const column of start.unusedColumns)
    printMessage(
      `${file}: warning: No Attribute node reads the column ${quote(column)}.${didYouMean(column, ['species', ...expected.attributes])}`,
    );
  for (const name of expected.species)
    if (!start.species.has(name))
      printMessage(`${file}: warning: No row is of the species ${quote(name)}, so it has no agents.`);
  return start.species;
}
