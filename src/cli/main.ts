#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { formatCount, LIMITS } from '../document/limits';
import { didYouMean, messageOf, quote } from '../document/problems';
import { readNumber, readNumbers } from '../document/text';
import { check } from './commands/check';
import { printPasses } from './commands/compile';
import { run } from './commands/run';
import { serve } from './commands/serve';
import { exportTerrain } from './commands/terrain';
import { CommandError, EXIT, tell } from './errors';

function refuse(reason: string): never {
  throw new InvalidArgumentError(reason);
}

function wholeNumber(least: number, limit = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = readNumber(text);
    if (value === undefined || !Number.isInteger(value)) refuse('It should be a whole number.');
    if (value > limit) refuse(`It is over the limit of ${formatCount(limit)}.`);
    return value < least ? refuse(`It should be at least ${least}.`) : value;
  };
}

/** A name with no extension, such as a pipe's, gets the one format that there is. */
function fileEndingIn(extension: string): (file: string) => string {
  return (file) =>
    ['', extension].includes(extname(file).toLowerCase())
      ? file
      : refuse(`The format that this writes is ${extension}.`);
}

function withOverrides(command: Command): Command {
  return command
    .option('--seed <n>', "override the file's seed", wholeNumber(-Number.MAX_SAFE_INTEGER))
    .option('--set <node.input=value>', 'override an input; may be repeated', (text, before?: string[]) => [
      ...(before ?? []),
      text,
    ]);
}

function backendOption(...choices: string[]): Option {
  return new Option('--backend <name>', 'where to compute').choices(choices).default('cpu');
}

const program = new Command('flockwright').version(version).exitOverride().enablePositionalOptions();

withOverrides(program)
  .description('A node-graph editor for flocks, crowds and terrain. With no command, serves the editor on loopback.')
  .argument('[graph]', 'a graph file to open in the editor')
  .option('--port <n>', 'the port to serve on; 0 takes any free one', wholeNumber(0, 65_535))
  .allowExcessArguments()
  .action((file: string | undefined, options: Parameters<typeof serve>[1]) => {
    if (file !== undefined && (program.args.length > 1 || (extname(file) === '' && !existsSync(file)))) {
      const hint =
        didYouMean(
          file,
          program.commands.map((command) => command.name()),
        ) || ' See flockwright --help.';
      throw new CommandError(`There is no command ${quote(file)}.${hint}`, EXIT.wrongCall);
    }
    return serve(file, options);
  });

function command(usage: string, description: string): Command {
  return withOverrides(program.command(usage).description(description).allowExcessArguments(false));
}

command('check <graphs...>', 'validate and compile graphs').action(check);

command('compile <graph>', 'print the passes and their GLSL')
  .option('--out <file>', 'write them to a file')
  .action(printPasses);

command('run <graph>', 'simulate, and print a summary')
  .requiredOption('--steps <n>', 'how many steps to take', wholeNumber(0, 2 ** 31 - 1))
  .addOption(backendOption('cpu', 'interpreter', 'gpu'))
  .option('--start <file.csv>', 'the agents to start from: x,y,z,vx,vy,vz, and optionally species, id and attributes')
  .option('--out <file.csv>', 'write the agents at the last step', fileEndingIn('.csv'))
  .option('--every <k>', 'write them at every k-th step from step 0 instead', wholeNumber(1))
  .option(
    '--player <x,y,z>',
    'stand the player here',
    (text) => readNumbers(text.split(','), 3) ?? refuse('It should be three numbers.'),
  )
  .action(run);

command('terrain <graph>', 'write the ground as a heightmap')
  .requiredOption('--size <n>', 'samples along each side, edge to edge', wholeNumber(2, LIMITS.heightmapSide))
  .option('--out <file.asc>', 'an ESRI ASCII grid; standard output if left out', fileEndingIn('.asc'))
  .addOption(backendOption('cpu', 'interpreter'))
  .action(exportTerrain);

// Leaving through `exit` lets a half-written file be removed.
process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : EXIT.badFile));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongCall;
  else {
    tell(messageOf(error));
    process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.badFile;
  }
}
