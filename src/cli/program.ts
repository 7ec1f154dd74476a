import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Command } from 'commander';
import { library } from '../../nodes';
import { version } from '../../package.json';
import { didYouMean, quote } from '../document/problems';
import { fetchCode } from '../sdk/on-demand';
import { failUsage } from './errors';
import { guardFilesOf, stopGuarding } from './file-guard';
import { wholeNumber, withOverrides, type AddCommand } from './options';
import { serve } from './serve';

/** Every command and its flags. It throws where Commander would exit. */
export const program = new Command('flockwright').version(version).exitOverride().enablePositionalOptions();

withOverrides(program)
  .description('A node-graph editor for flocks, crowds and terrain. With no command, serves the editor on loopback.')
  .argument('[graph]', 'a graph file to open in the editor')
  .option('--port <n>', 'the port to serve on; 0 takes any free one', wholeNumber(0, 65_535))
  .allowExcessArguments()
  .helpCommand('help [command]', "list a command's flags")
  // Flags before a command are read as the editor's, and would be lost.
  .hook('preSubcommand', (_, command) => {
    for (const [flag, value] of Object.entries(program.opts())) command.setOptionValue(flag, value);
  })
  .hook('preAction', (_, command) => guardFilesOf(command))
  .hook('postAction', stopGuarding)
  // Commands read their graphs without waiting.
  .hook('preAction', () => fetchCode(library))
  .action((file: string | undefined, options: Parameters<typeof serve>[1]) => {
    if (file !== undefined && (program.args.length > 1 || (extname(file) === '' && !existsSync(file)))) {
      const names = program.commands.map((command) => command.name());
      const hint = didYouMean(file, names) || ' See flockwright --help.';
      failUsage(`There is no command ${quote(file)}.${hint}`);
    }
    return serve(file, options);
  });

const commands = import.meta.glob<(command: AddCommand) => void>('./commands/*.ts', { eager: true, import: 'default' });
for (const register of Object.values(commands))
  register((usage, description) =>
    withOverrides(program.command(usage).description(description).allowExcessArguments(false)),
  );
