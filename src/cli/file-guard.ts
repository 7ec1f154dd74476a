// Keeps the outputs of a call off its inputs and off each other. A command's arguments and flags are read here, so only a
// file that it finds for itself, such as a model's texture, needs `noteInput`.
import type { Command } from 'commander';
import { failUsage } from './errors';
import { identitiesOf, isStandardOutput } from './paths';

/** Any other flag whose value is called a file or a graph in the help is an input. */
const OUTPUT_FLAGS = ['--out', '--histograms', '--field'];
const NAMES_A_FILE = /[<[].*(file|graph)/;

interface Use {
  readonly file: string;
  /** For an output, the words that name it. */
  readonly output?: string;
  /** For an input that the call is meant to change. */
  readonly yieldsToOut?: boolean;
  readonly remedy?: string;
}

/** By the identities of their files. There are none outside a call. */
let uses: Map<string, Use[]> | undefined;
const outputs = new Set<string>();
/** The inputs that have been noted, and not yet checked. */
const found: string[] = [];

function refuseClash(first: Use, second: Use): void {
  if (first.output !== undefined && second.output !== undefined)
    failUsage(`${first.output} and ${second.output} are the same file. Give each a name of its own.`);
  const [written, read] = first.output === undefined ? [second, first] : [first, second];
  if (written.output === undefined || (read.yieldsToOut && written.output === `--out ${written.file}`)) return;
  failUsage(
    `${written.output} would replace ${read.file}, which this command reads. ${read.remedy ?? 'Choose another name.'}`,
  );
}

function add(use: Use): void {
  if (!uses) return;
  for (const identity of identitiesOf(use.file)) {
    const others = uses.get(identity) ?? [];
    for (const other of others) refuseClash(other, use);
    uses.set(identity, [...others, use]);
  }
  if (use.output !== undefined) outputs.add(use.file);
}

/** Refuses a call whose named files clash, before any work is done. */
export function guardFilesOf(command: Command): void {
  uses = new Map();
  const isOverwritten = command.getOptionValue('overwrite') === true;
  const mayOverwrite = command.options.some(({ long }) => long === '--overwrite');
  const remedy = mayOverwrite ? 'Choose another name, or add --overwrite.' : undefined;
  for (const [index, file] of command.args.entries()) add({ file, remedy, yieldsToOut: isOverwritten && index === 0 });
  for (const option of command.options.filter(({ flags }) => NAMES_A_FILE.test(flags))) {
    const flag = option.long!;
    for (const value of [command.getOptionValue(option.attributeName()) as unknown].flat()) {
      if (typeof value !== 'string') continue;
      const file = option.flags.includes('=') ? value.slice(value.indexOf('=') + 1) : value;
      add(
        OUTPUT_FLAGS.includes(flag) ? { file, output: `${flag} ${value}` } : { file, yieldsToOut: flag === '--into' },
      );
    }
  }
}

export function stopGuarding(): void {
  uses = undefined;
  outputs.clear();
  found.length = 0;
}

/** It does not throw, since a reader would take that for a missing file. A clash is refused before anything is written. */
export function noteInput(file: string): void {
  if (uses) found.push(file);
}

export function checkFoundInputs(): void {
  for (const file of found.splice(0)) add({ file });
}

/** A file that no flag names, such as a heightmap's scale, is checked when it is first written. */
export function noteOutput(file: string): void {
  checkFoundInputs();
  if (!outputs.has(file)) add({ file, output: `The side file ${file}` });
}

export function writesFiles(): boolean {
  return [...outputs].some((file) => !isStandardOutput(file));
}
