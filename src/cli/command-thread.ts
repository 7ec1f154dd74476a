import { CommanderError } from 'commander';
import { messageOf } from '../document/problems';
import { CommandError, printMessage } from './errors';
import { EXIT } from './exit';
import { program } from './program';
import { printThroughMain } from './terminal';

printThroughMain();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else {
    printMessage(messageOf(error));
    process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.badFile;
  }
}
