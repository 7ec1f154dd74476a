import { basename, extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatCount, MOST_THREADS } from '../document/limits';
import type { NumberBounds } from '../document/schema';
import { readNumber, readNumbers } from '../document/text';
import type { Pair } from '../document/types';
import { BYTE_ORDERS, FIRST_ROWS } from '../formats/heightmaps/raster';
import { printMessage } from './errors';

/** Adds a command that takes `--seed` and `--set`. */
export type AddCommand = (usage: string, description: string) => Command;

export function refuse(reason: string): never {
  throw new InvalidArgumentError(reason);
}

/** For whole numbers. Scripts may print fifty as 50.000, where the editor and much of the world read fifty thousand. */
export function doubtAboutPoint(text: string): string | undefined {
  const [written] = /\d+\.\d{3}(?![\de])/i.exec(text) ?? [];
  if (written === undefined) return undefined;
  return `The point in ${written} marks decimals here, so that is ${Number(written)}. For thousands, write ${written.replace('.', '')}.`;
}

export function numberWithin({ min, max, integer }: NumberBounds): (text: string) => number {
  return (text) => {
    const value = readNumber(text);
    if (value === undefined || (integer && !Number.isInteger(value)))
      refuse(`It should be a ${integer ? 'whole ' : ''}number.`);
    const doubt = integer && doubtAboutPoint(text);
    if (doubt) printMessage(`warning: ${doubt}`);
    if (value > max) refuse(`It is over the limit of ${formatCount(max)}.`);
    return value < min ? refuse(`It should be at least ${min}.`) : value;
  };
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return numberWithin({ min, max, integer: true });
}

/** For a flag that may be given several times. */
export function repeated(text: string, before: readonly string[] = []): string[] {
  return [...before, text];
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
    .option('--set <node.input=value>', 'override an input; may be repeated', repeated);
}

export function backendOption(...choices: string[]): Option {
  return new Option('--backend <name>', 'where to compute').choices(choices).default('cpu');
}

export function threadsOption(description = 'the most threads to step the flock on (default: as many as pay)'): Option {
  return new Option('--threads <n>', description).argParser(wholeNumber(1, MOST_THREADS));
}

export function byteOrderOption(description: string): Option {
  return new Option('--byte-order <order>', description).choices(BYTE_ORDERS);
}

export function heightRange(text: string): Pair {
  const [low = NaN, high = NaN] = readNumbers(text.split(','), 2) ?? [];
  const isSound = low < high && Math.max(-low, high) <= 1e9;
  return isSound ? [low, high] : refuse('It should be two heights in metres, the lower first, such as 0,250.');
}

export function firstRowOption(): Option {
  return new Option('--first-row <edge>', 'the edge that a RAW file starts with; south for Unity').choices(FIRST_ROWS);
}
