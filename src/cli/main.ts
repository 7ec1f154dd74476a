import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { didYouMean, messageOf, quote } from '../document/problems';
import { CommandError, EXIT, tell } from './errors';
import { wholeNumber, withOverrides, type AddCommand } from './options';
import { serve } from './serve';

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

const commands = import.meta.glob<(command: AddCommand) => void>('./commands/*.ts', { eager: true, import: 'default' });
for (const register of Object.values(commands))
  register((usage, description) =>
    withOverrides(program.command(usage).description(description).allowExcessArguments(false)),
  );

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
