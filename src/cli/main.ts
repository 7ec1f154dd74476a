import { CommanderError } from 'commander';
import { messageOf } from '../document/problems';
import { CommandError, EXIT, printMessage } from './errors';
import { program } from './program';

// Leaving through `exit` lets a half-written file be removed, and a browser be closed.
for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }))
  process.once(signal, () => process.exit(code));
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
