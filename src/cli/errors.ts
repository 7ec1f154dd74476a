import { describeProblem, GraphError } from '../document/problems';
import { causeOf, EXIT } from './exit';

export { causeOf, EXIT };

/** Ends the command with a message and no stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.badFile,
  ) {
    super(message);
  }
}

export function failUsage(message: string): never {
  throw new CommandError(message, EXIT.usage);
}

/** Names the file in whatever went wrong while it was being read, compiled or written. */
export function errorInFile(file: string, error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  const reasons = error instanceof GraphError ? error.problems.map(describeProblem) : [causeOf(error)];
  return new CommandError(reasons.map((reason) => `${file}: ${reason}`).join('\n'));
}

/** `work` may return a promise. */
export function withFile<T>(file: string, work: () => T): T {
  try {
    const result = work();
    return result instanceof Promise
      ? (result.catch((error: unknown) => Promise.reject(errorInFile(file, error))) as T)
      : result;
  } catch (error) {
    throw errorInFile(file, error);
  }
}

/** Names from a file could otherwise carry escape codes to the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');
}

export function printMessage(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function printWarning(file: string, warning: string): void {
  printMessage(`${file}: warning: ${warning}`);
}
