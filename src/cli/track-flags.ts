import { Option, type Command } from 'commander';
import { readNumber, readNumbers } from '../document/text';
import { getOwn, type Pair } from '../document/types';
import { ROLES, type ChosenColumns } from '../formats/tracks/header';
import { AXES, STRAYS, UNITS, type TrackOptions } from '../formats/tracks/options';
import { numberWithin, refuse } from './options';

export interface TrackFlags extends Omit<TrackOptions, 'columns'> {
  readonly column?: ChosenColumns;
  readonly species?: string;
}

/** Those that `withTrackFlags` adds. */
export const TRACK_FLAGS = ['fps', 'unit', 'axes', 'column', 'between', 'strays'] as const;

/** How a file of tracks is read. */
export function withTrackFlags(command: Command): Command {
  return command
    .option('--fps <n>', 'the frames a second of tracks', numberWithin({ min: 1e-6, max: 1e9, integer: false }))
    .option('--unit <m|cm|mm|metres>', 'the unit of their positions, or its length in metres', unit)
    .addOption(new Option('--axes <kind>', 'what their x, y and z mean').choices(Object.keys(AXES)))
    .option('--column <role=heading>', `which column holds their ${ROLES.join(', ')}; may be repeated`, column)
    .option('--between <from,to>', 'the seconds of them to keep, from their first sample', between)
    .addOption(
      new Option('--strays <choice>', 'what to do with rows that leap, or mark a track as lost').choices(STRAYS),
    );
}

function unit(text: string): number {
  const metres = getOwn(UNITS, text.toLowerCase()) ?? readNumber(text) ?? 0;
  return metres >= 1e-9 && metres <= 1e4
    ? metres
    : refuse('It should be m, cm, mm, or a length in metres such as 0.0025.');
}

function column(text: string, before: ChosenColumns = {}): ChosenColumns {
  const [, role, heading] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!ROLES.some((each) => each === role))
    refuse(`It should be ROLE=HEADING, ROLE=NUMBER or ROLE=none. The roles are ${ROLES.join(', ')}.`);
  return { ...before, [role!]: heading };
}

function between(text: string): Pair {
  const [from = NaN, to = NaN] = readNumbers(text.split(','), 2) ?? [];
  return from >= 0 && from < to
    ? [from, to]
    : refuse('It should be two times in seconds, the earlier first, such as 10,40.');
}
