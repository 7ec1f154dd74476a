import { basename, extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatCount } from '../document/limits';
import { readNumber } from '../document/text';

/** Adds a command that takes `--seed` and `--set`. */
export type AddCommand = (usage: string, description: string) => Command;

export function refuse(reason: string): never {
  throw new InvalidArgumentError(reason);
}

export function wholeNumber(least: number, limit = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = readNumber(text);
    if (value === undefined || !Number.isInteger(value)) refuse('It should be a whole number.');
    if (value > limit) refuse(`It is over the limit of ${formatCount(limit)}.`);
    return value < least ? refuse(`It should be at least ${least}.`) : value;
  };
}

/** A name with no extension, such as a pipe's, gets the first format. */
export function fileEndingIn(...extensions: string[]): (file: string) => string {
  const formats = `${extensions.length > 1 ? 'The formats that this writes are' : 'The format that this writes is'} ${extensions.join(', ')}.`;
  return (file) => {
    // An unset variable in a script leaves these, and ".glb" would get another format.
    const name = basename(file).toLowerCase();
    if (name === '' || (extensions.length > 1 && extensions.includes(name))) refuse('The file needs a name.');
    return ['', ...extensions].includes(extname(name)) ? file : refuse(formats);
  };
}

export function withOverrides(command: Command): Command {
  return command
    .option('--seed <n>', "override the file's seed", wholeNumber(-Number.MAX_SAFE_INTEGER))
    .option('--set <node.input=value>', 'override an input; may be repeated', (text, before?: string[]) => [
      ...(before ?? []),
      text,
    ]);
}

export function backendOption(...choices: string[]): Option {
  return new Option('--backend <name>', 'where to compute').choices(choices).default('cpu');
}
