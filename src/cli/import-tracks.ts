import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { removeNodes } from '../document/edits';
import { checkFileSize } from '../document/parse';
import { serialiseDocument } from '../document/serialise';
import { decodeText } from '../document/text';
import type { GraphDocument } from '../document/types';
import { AXES, QUESTIONS, type TrackOptions } from '../formats/tracks/options';
import { checkTracksSize, readTracks, type Recording } from '../formats/tracks/read';
import { describeRecording, extentOf } from '../study/tracks/describe';
import { matchTracks, type Match, type MatchOptions } from '../study/tracks/match';
import { placeTracks, type PlacedTracks, type Placing } from '../study/tracks/place';
import { suitToTracks } from '../study/tracks/suit';
import { errorInFile, printMessage, printWarning, withFile } from './errors';
import { printProblems } from './examine-graph';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { writeOutput } from './output';
import type { TrackFlags } from './track-flags';

export interface TracksOptions extends TrackFlags, Overrides, Omit<Placing, 'species'> {
  readonly out?: string;
  readonly into?: string;
}

const FLAGS: Readonly<Record<string, string>> = {
  columns: '--column ROLE=HEADING',
  fps: '--fps N',
  unit: '--unit m|cm|mm|METRES',
  axes: `--axes ${Object.keys(AXES).join('|')}`,
} satisfies Partial<Record<keyof TrackOptions, string>>;

function readRecording(file: string, { column: columns, fps, unit, axes, between, strays }: TrackFlags): Recording {
  try {
    checkTracksSize(statSync(file).size);
    return readTracks(decodeText(readFileSync(file)), { columns, fps, unit, axes, between, strays });
  } catch (error) {
    const blamed = errorInFile(file, error);
    const asked = Object.entries(QUESTIONS).find(([, question]) => blamed.message.includes(question));
    if (asked) blamed.message += ` Use ${FLAGS[asked[0]]}.`;
    throw blamed;
  }
}

/** Says what the file holds, and what was assumed. */
function bringIn(file: string, into: GraphDocument | undefined, options: TracksOptions): PlacedTracks {
  const recording = readRecording(file, options);
  const extent = extentOf(recording);
  const placed = withFile(file, () => placeTracks(basename(file), recording, extent, into, options));
  const assumed = Object.entries(recording.assumed).map(([key, said]) => `${said} Override with ${FLAGS[key]}.`);
  for (const line of [describeRecording(recording, extent), ...assumed, ...placed.remarks])
    printMessage(`${file}: ${line}`);
  for (const line of recording.remarks) printWarning(file, line);
  if (recording.hasStrays && !options.strays)
    printMessage(`${file}: To keep the rows that leap or are taken for lost, use --strays keep.`);
  return placed;
}

export async function importTracks(file: string, options: TracksOptions): Promise<void> {
  const { document, ids } = bringIn(file, options.into === undefined ? undefined : readDocument(options.into), options);
  const result = applyOverrides(document, { ...options, keepsSliders: true });
  const text = serialiseDocument(result);
  withFile(options.out ?? file, () => checkFileSize(Buffer.byteLength(text)));
  await writeOutput(options.out, (write) => write(text));
  printMessage(`${file}: ${ids.length === 1 ? 'Its node’s id is' : 'Its nodes’ ids are'} ${ids.join(', ')}.`);
  await printProblems(options.out ?? options.into ?? file, result);
}

/** For `tune --match`: the measures of a file of tracks, or with none of the graph's own Tracks nodes. */
export function wishFor(
  graphFile: string,
  document: GraphDocument,
  file: string | true,
  options: TrackFlags & MatchOptions & { readonly suit?: boolean },
): Match & { readonly document: GraphDocument } {
  const placed = file === true ? undefined : bringIn(file, document, options);
  const source = file === true ? graphFile : file;
  const part = { steps: options.steps, average: options.average, ids: placed?.ids };
  const beside = { document: placed?.document ?? document, remarks: [] };
  const suited = options.suit ? withFile(source, () => suitToTracks(beside.document, part)) : beside;
  for (const line of suited.remarks) printMessage(`${graphFile}: ${line}`);
  const match = withFile(source, () => matchTracks(suited.document, part));
  printMessage(`${source}: Both are averaged over the last ${match.average} of ${match.steps} steps.`);
  for (const line of match.warnings) printWarning(source, line);
  const isSuitable = match.isSuitable && !options.suit;
  if (isSuitable) printWarning(source, 'Add --suit to give the graph the number, scale and world of the tracks.');
  return { ...match, isSuitable, document: removeNodes(suited.document, placed?.ids ?? []) };
}
