import { existsSync, openAsBlob, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Option, type Command } from 'commander';
import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { LIMITS } from '../../document/limits';
import { checkFileSize } from '../../document/parse';
import { serialiseDocument } from '../../document/serialise';
import { decodeText, readNumber, readNumbers } from '../../document/text';
import { CELL_UNITS, ENCODINGS, HEIGHT_UNITS, SAMPLES, type ReadOptions } from '../../formats/heightmaps/raster';
import { isEsriAscii } from '../../formats/heightmaps/read-esri';
import { MOST_SCALE_BYTES, readScale, scaleFileName, type Scale } from '../../formats/heightmaps/scale-file';
import type { Beside } from '../../formats/heightmaps/side-files';
import { isListOfPoints } from '../../formats/tracks/header';
import { placeMap, type PlaceOptions } from '../../maps/place-map';
import { describeHeightmap, packMap, cropRoundPeak, loadHeightmap, USUAL_SIDE } from '../../maps/pack-map';
import type { Crop, LoadedHeightmap } from '../../maps/pack-map';
import { errorInFile, failUsage, printMessage, printWarning, withFile } from '../errors';
import { printProblems } from '../examine-graph';
import { noteInput } from '../file-guard';
import type { ModelOptions } from '../import-model';
import type { TracksOptions } from '../import-tracks';
import { applyOverrides, readDocument } from '../open-graph';
import {
  byteOrderOption,
  fileEndingIn,
  firstRowOption,
  heightRange,
  refuse,
  wholeNumber,
  type AddCommand,
} from '../options';
import { writeOutput } from '../output';
import { TRACK_FLAGS, withTrackFlags } from '../track-flags';

export default function register(command: AddCommand): void {
  const importer = command(
    'import <file>',
    'make a graph of a glTF scene, a heightmap (PNG, GeoTIFF, OpenEXR, RAW, ESRI ASCII, XYZ, SRTM) or tracks (CSV), or put it into one',
  )
    .option('--out <file.json>', 'the graph to write; standard output if left out', fileEndingIn('.json'))
    .option('--into <graph>', 'add it to this graph; a heightmap is fitted to its world')
    .option('--centre', 'stand a scene on the middle of the floor, and not at its own place')
    .option('--grow', 'make the world of --into large enough for a scene or a heightmap')
    .option('--wire', 'wire a scene into every node of --into that takes obstacles')
    .option('--species <id>', 'the Species of the --into graph that a glTF file is the model of, or that tracks are of')
    .option('--forest <id>', 'make it the model of every tree of this Forest')
    .option('--turn <degrees>', 'turn such a model anticlockwise, as seen from above', quarterTurns)
    .option('--shape', 'make a PNG or a JPEG a shape for agents to form, and not a heightmap')
    .option('--mountain', 'cut a round mountain from it, by default round its highest point')
    .option('--crop <left,top,right,bottom>', 'the part to use, as shares from 0 to 1', piece)
    .option('--extent <metres>', 'the length of its longer side', extent)
    .option('--range <low,high>', 'the heights of its lowest and highest points', heightRange)
    .addOption(new Option('--keep-heights', 'keep its own heights and size, below zero too').conflicts('mountain'))
    .addOption(
      new Option('--replace', 'put it in place of the land of --into, and not on top of that').conflicts('mountain'),
    )
    .option('--size <n>', 'the most samples a side to keep', wholeNumber(2, LIMITS.heightmapSide), USUAL_SIDE)
    .addOption(new Option('--encoding <kind>', 'how a colour picture holds heights').choices(ENCODINGS))
    .addOption(new Option('--raw <kind>', 'read it as RAW 16-bit whole numbers, or floats').choices(SAMPLES))
    .addOption(byteOrderOption('of a RAW file'))
    .option('--columns <n>', 'the samples in a row of a RAW file', wholeNumber(2, LIMITS.heightmapSide))
    .addOption(firstRowOption())
    .addOption(new Option('--cell-unit <unit>', 'the unit of its x and y, whatever the file says').choices(CELL_UNITS))
    .addOption(
      new Option('--height-unit <unit>', 'the unit of its heights, whatever the file says').choices(HEIGHT_UNITS),
    )
    .option('--nodata <value>', 'the value of cells with no data, or none', noData);
  withTrackFlags(importer)
    .option('--fit', 'fit the world of --into to the tracks')
    .option('--start-there', 'start its species where the tracks start')
    .action(importFile);
}

const ONLY_FOR_MESHES = ['centre', 'wire', 'species', 'forest', 'turn'];
const MESH_FLAGS = [...ONLY_FOR_MESHES, 'grow', 'out', 'into', 'keep-heights', 'seed', 'set'];
const ONLY_FOR_TRACKS = [...TRACK_FLAGS, 'fit', 'start-there'];
const FLAGS_FOR_TRACKS = [...ONLY_FOR_TRACKS, 'species', 'out', 'into', 'seed', 'set'];
const SHAPE_FLAGS = ['shape', 'out', 'into', 'seed', 'set'];

/** By its name or its first bytes. A pipe cannot be read twice, so only its name tells. */
async function isGltf(file: string): Promise<boolean> {
  if (/\.(glb|gltf)$/i.test(file)) return true;
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  return (await (await openAsBlob(file)).slice(0, 4).text()) === 'glTF';
}

/** A text file is a heightmap only if it is an ESRI grid or a list of points, or is said to be RAW. */
async function isTracks(file: string, { raw }: ImportOptions): Promise<boolean> {
  if (raw || !/\.([ct]sv|txt|dat)$/i.test(file)) return false;
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return true;
  const head = await (await openAsBlob(file)).slice(0, 4000).arrayBuffer();
  const text = decodeText(new Uint8Array(head));
  return !isEsriAscii(text) && !isListOfPoints(text);
}

async function importFile(file: string, options: ImportOptions, command: Command): Promise<void> {
  const isMesh = await withFile(file, () => isGltf(file));
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  if (options.shape) {
    const idle = given.find((option) => !SHAPE_FLAGS.includes(option.name()));
    if (idle) failUsage(`${idle.long} does not go with --shape.`);
    return (await import('../import-picture')).importPicture(file, options);
  }
  const forTracks = given.find((option) => ONLY_FOR_TRACKS.includes(option.name()));
  if (!isMesh && (forTracks || (await withFile(file, () => isTracks(file, options))))) {
    const idle = given.find((option) => !FLAGS_FOR_TRACKS.includes(option.name()));
    if (idle) failUsage(`${idle.long} is not for tracks.`);
    if (options.into === undefined && (options.startThere ?? options.species))
      failUsage('--species and --start-there need a graph, given with --into.');
    return (await import('../import-tracks')).importTracks(file, options);
  }
  const stray = given.find((option) =>
    isMesh ? !MESH_FLAGS.includes(option.name()) : ONLY_FOR_MESHES.includes(option.name()),
  );
  if (stray) failUsage(`${stray.long} is not for a ${isMesh ? 'glTF scene' : 'heightmap'}.`);
  if ((options.species ?? options.forest ?? options.turn) !== undefined)
    return (await import('../import-model')).importModel(file, options);
  return isMesh ? (await import('../import-mesh')).importMesh(file, options) : importHeightmap(file, options);
}

interface ImportOptions extends ModelOptions, PlaceOptions, TracksOptions, Omit<ReadOptions, 'noData' | 'sample'> {
  readonly out?: string;
  readonly into?: string;
  readonly shape?: boolean;
  readonly replace?: boolean;
  readonly crop?: Crop;
  readonly raw?: ReadOptions['sample'];
  readonly size: number;
  readonly nodata?: ReadOptions['noData'];
}

const FLAGS: Readonly<Record<string, string>> = {
  encoding: `--encoding ${ENCODINGS.join('|')}`,
  sample: `--raw ${SAMPLES.join('|')}`,
  byteOrder: '--byte-order little|big',
  columns: '--columns N',
  firstRow: '--first-row north|south',
  noData: '--nodata VALUE|none',
  cellUnit: `--cell-unit ${CELL_UNITS.join('|')}`,
  heightUnit: `--height-unit ${HEIGHT_UNITS.join('|')}`,
} satisfies Record<keyof ReadOptions, string>;

function piece(text: string): Crop {
  const [left = NaN, top = NaN, right = NaN, bottom = NaN] = readNumbers(text.split(','), 4) ?? [];
  const isSound = 0 <= left && left < right && right <= 1 && 0 <= top && top < bottom && bottom <= 1;
  return isSound
    ? [left, top, right, bottom]
    : refuse('It should be four shares from 0 to 1, such as 0.2,0.1,0.6,0.5.');
}

function quarterTurns(text: string): number {
  const degrees = readNumber(text) ?? NaN;
  return degrees % 90 === 0 && Math.abs(degrees) <= 360 ? degrees : refuse('It should be 90, 180 or 270.');
}

function extent(text: string): number {
  const metres = readNumber(text) ?? 0;
  return metres >= 0.01 && metres <= 1e6 ? metres : refuse('It should be a length in metres, from 0.01 to 1,000,000.');
}

function noData(text: string): ReadOptions['noData'] {
  return text === 'none' ? text : (readNumber(text) ?? refuse('It should be a number, or none.'));
}

function scaleBeside(file: string): Scale | undefined {
  const name = scaleFileName(file);
  if (!existsSync(name) || statSync(name).size > MOST_SCALE_BYTES) return undefined;
  const scale = withFile(name, () => readScale(readFileSync(name)));
  if (scale) noteInput(name);
  return scale;
}

function filesBeside(file: string): Beside {
  return (name) => {
    const paths = [name, name.replace(/\.\w+$/, (end) => end.toUpperCase())].map((each) => join(dirname(file), each));
    const path = paths.find((each) => existsSync(each) && statSync(each).isFile());
    if (path === undefined) return undefined;
    noteInput(path);
    return openAsBlob(path);
  };
}

async function readHeightmapFile(
  file: string,
  { encoding, raw, byteOrder, columns, nodata, firstRow, cellUnit, heightUnit }: ImportOptions,
): Promise<LoadedHeightmap> {
  try {
    // A pipe has no size, so it is read whole.
    const blob = statSync(file).isFile() ? await openAsBlob(file) : new Blob([readFileSync(file)]);
    const wanted = { encoding, sample: raw, byteOrder, columns, noData: nodata, firstRow, cellUnit, heightUnit };
    return await loadHeightmap(blob, basename(file), scaleBeside(file), wanted, filesBeside(file));
  } catch (error) {
    const blamed = errorInFile(file, error);
    if (blamed.message.includes('number of columns')) blamed.message += ` Give it with ${FLAGS.columns}.`;
    throw blamed;
  }
}

async function importHeightmap(file: string, options: ImportOptions): Promise<void> {
  const into = options.into === undefined ? undefined : readDocument(options.into);
  const definitions = into ? withFile(options.into!, () => definitionsFor(into, library)) : library;
  const heightmap = await readHeightmapFile(file, options);
  const wanted = options.crop ?? (options.mountain ? cropRoundPeak(heightmap) : undefined);
  const map = withFile(file, () => packMap(heightmap, wanted, options.size));
  if (options.keepHeights && !map.range && !options.range)
    failUsage(`${file} holds only levels, and no heights in metres. Give them with --range LOW,HIGH.`);
  const add = !options.replace && !options.keepHeights;
  const { document, account, overhang } = placeMap(map, into, definitions, { ...options, add });
  const result = applyOverrides(document, { ...options, keepsSliders: true });
  const text = serialiseDocument(result);
  withFile(options.out ?? file, () => checkFileSize(Buffer.byteLength(text)));
  await writeOutput(options.out, (write) => write(text));

  const assumed = Object.entries(heightmap.raster.assumed).map(([key, said]) => `${said} Override with ${FLAGS[key]}.`);
  const isIgnored = !heightmap.raster.reading.sample && (options.columns ?? options.byteOrder) !== undefined;
  if (isIgnored) printWarning(file, 'It is not a RAW file, so --columns and --byte-order do nothing.');
  for (const key of ['firstRow', 'cellUnit', 'heightUnit'] as const)
    if (options[key] && !heightmap.raster.reading[key])
      printWarning(file, `${FLAGS[key]!.split(' ')[0]} does nothing for this file.`);
  const kept = map.remarks.map((remark) => `${remark} Override with --size N.`);
  const canKeep = map.range && !options.keepHeights && !options.range && !options.mountain;
  const placed = `${account} Override with --extent METRES and --range LOW,HIGH${canKeep ? ', or --keep-heights' : ''}.`;
  const offered =
    into && add && !options.mountain ? ['With --replace it takes the place of any land that is there.'] : [];
  const widening = overhang ? ['With --grow the world holds all of it.'] : [];
  for (const line of [...describeHeightmap(heightmap), ...assumed, ...kept, placed, ...offered, ...widening])
    printMessage(`${file}: ${line}`);
  if (into) await printProblems(options.out ?? options.into!, result);
}
