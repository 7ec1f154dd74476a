import { CommanderError } from 'commander';
import { messageOf } from '../document/problems';
import { CommandError, EXIT, printMessage } from './errors';
import { program } from './program';

// Leaving through `exit` lets a half-written file be removed.
process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : EXIT.badFile));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else {
    printMessage(messageOf(error));
    process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.badFile;
  }
}
