// Puts a recording into a graph, as a Tracks node for each of its species.
import { library } from '../../../nodes';
import { MOST_RECORDS } from '../../compiler/record-literal';
import { putNode, setInput, unusedName } from '../../document/edits';
import { formatCount } from '../../document/limits';
import { packTracks } from '../../document/packed-tracks';
import { fail, nearestOrAll, quote } from '../../document/problems';
import { cleanName, readNumber } from '../../document/text';
import { emptyDocument, settingsOf, type GraphDocument, type Json, type Triple } from '../../document/types';
import { brief, type Recording } from '../../formats/tracks/read';
import type { EmbeddedFile } from '../../sdk/ports';
import { definitionWithRole, idsWithRole } from '../../sdk/roles';
import { short } from '../agent-file';
import { individualsOf, speciesIn, withRoster } from '../rosters';
import { withRun } from '../with-run';
import { GHOST_COLOURS } from './colours';
import type { Extent } from './describe';
import { pairsOf } from './twins';

export interface Placing {
  /** The Species that a file with no species of its own is of. */
  readonly species?: string | undefined;
  /** Whether to move the tracks to the middle of the world, and give that their size. */
  readonly fit?: boolean | undefined;
  /** Whether each Species starts where its tracks do. */
  readonly startThere?: boolean | undefined;
}

export interface PlacedTracks {
  readonly document: GraphDocument;
  readonly ids: readonly string[];
  readonly remarks: readonly string[];
}

const MARGIN = 1.1;
const EDGES = { wrap: ', and wraps', bounce: '. Agents bounce off its edges', open: '' };
const PERSON = { body: 'walker', movement: 'walk', size: 1.75 };

/** With no graph to go into, they get one that fits them. Throws a `GraphError`. */
export function placeTracks(
  name: string,
  recording: Recording,
  extent: Extent,
  into: GraphDocument | undefined,
  placing: Placing = {},
): PlacedTracks {
  const remarks: string[] = [];
  let document: GraphDocument = into ?? { ...emptyDocument(), title: name.replace(/\.[^.]*$/, '') };
  const position = !into || placing.fit ? centringOf(extent) : undefined;
  if (position) {
    document = withWorldFor(document, extent, position, !into);
    remarks.push(describeWorld(document, extent.isFlat));
  }
  if (!extent.isFlat && settingsOf(document).world.dimensions === 2)
    remarks.push('The world has two dimensions, so the heights of the tracks are not played.');

  const twins = twinsOf(document, recording, placing.species);
  const isShared = recording.species.length > 1;
  const shared = isShared ? unusedName(recordingsIn(document), name) : undefined;
  const ids = recording.species.map(({ name: species, tracks }, index) => {
    const twin = twins[index];
    const suffix = isShared ? species.replace(/[^\w-]+/g, '-').slice(0, 30) : '';
    const id = unusedName(document.nodes, suffix ? `tracks-${suffix}` : 'tracks');
    const look = twin === undefined ? guessLook(recording, extent) : lookOf(document, twin);
    if (twin === undefined && index === 0)
      remarks.push(
        `Each body is taken to be ${brief(look.size as number)} m long, which groups and collisions depend on. Set ${id}.size to correct that.`,
      );
    const inputs: Record<string, Json | EmbeddedFile> = {
      file: packTracks(isShared ? `${name}: ${species}` : name, tracks),
      ...(twin !== undefined && { species: { from: twin } }),
      ...(position?.some((length) => length !== 0) && { position }),
      ...(recording.isRun && { gap: 0 }),
      ...look,
      ...(index > 0 && { colour: GHOST_COLOURS[index % GHOST_COLOURS.length]! }),
      ...(shared && { recording: shared }),
    };
    document = putNode(document, id, { type: definitionWithRole(library, 'ghosts').type, inputs });
    return id;
  });
  const started = placing.startThere ? startAtTracks(document, ids) : { document, remarks: [] };
  return { document: started.document, ids, remarks: [...remarks, ...started.remarks] };
}

export function describeWorld(document: GraphDocument, isFlat = false): string {
  const { size, edges, dimensions } = settingsOf(document).world;
  const height = dimensions === 2 ? ', in two dimensions' : isFlat ? '' : `, and ${size[1]} m high`;
  return `The world is ${size[0]} × ${size[2]} m${height}${EDGES[edges]}.`;
}

function recordingsIn(document: GraphDocument): Record<string, true> {
  const names = idsWithRole(document, library, 'ghosts').map((id) => document.nodes[id]!.inputs?.recording);
  return Object.fromEntries(names.flatMap((name) => (typeof name === 'string' ? [[name, true]] : [])));
}

/** For each species of the file, the Species of its name, or else the chosen or the only one. */
function twinsOf(
  document: GraphDocument,
  { species }: Pick<Recording, 'species'>,
  chosen?: string,
): (string | undefined)[] {
  const all = speciesIn(document);
  if (chosen !== undefined && !all.includes(chosen))
    fail('format', `The graph has no Species ${quote(chosen)}.${nearestOrAll(chosen, all)}`);
  if (chosen !== undefined && species.length > 1)
    fail('format', 'The file has several species, which go with the Species of their own names.');
  const usual = species.length === 1 && all.length === 1 ? all[0] : undefined;
  return species.map(({ name }) => chosen ?? all.find((id) => cleanName(id) === cleanName(name)) ?? usual);
}

/** A wired size is shared, so that both are measured alike whatever it becomes. */
function lookOf({ nodes }: GraphDocument, species: string): Record<string, Json> {
  const inputs = Object.entries(nodes[species]!.inputs ?? {});
  return Object.fromEntries(inputs.filter(([name]) => Object.hasOwn(PERSON, name))) as Record<string, Json>;
}

function guessLook({ isOfPeople }: Recording, { box: { low, high }, isFlat, speed }: Extent): Record<string, Json> {
  const width = Math.max(high[0] - low[0], high[2] - low[2]);
  if (isFlat && (isOfPeople || (speed > 0.4 && speed < 2.5 && width > 3))) return PERSON;
  return { body: 'arrow', size: Math.max(Number((width / 50).toPrecision(1)), 0.001) };
}

const tidy = (length: number): number => Number(length.toPrecision(3)) + 0;

/** Tracks that already lie round the middle stay where they are, and so in line with the graph's walls. */
export function centringOf({ box: { low, high }, period }: Extent): Triple {
  const across = (axis: 0 | 2): number => {
    const middle = (low[axis] + high[axis]) / 2;
    const isCentred = Math.abs(middle) < (high[axis] - low[axis]) * 0.15 + 1e-6;
    const step = 10 ** Math.floor(Math.log10(Math.max(high[axis] - low[axis], 0.01) / 50));
    if (period[axis] > 0) return isCentred ? 0 : tidy(-Math.round((middle / period[axis]) * 2) * (period[axis] / 2));
    return isCentred ? 0 : Number((-Math.round(middle / step) * step).toPrecision(9)) + 0;
  };
  const isAloft = low[1] < 0 || low[1] > (high[1] - low[1]) * 4;
  return [across(0), isAloft ? Number((-low[1] + (high[1] - low[1]) * 0.05).toFixed(3)) : 0, across(2)];
}

export function withWorldFor(document: GraphDocument, extent: Extent, move: Triple, isNew: boolean): GraphDocument {
  const { box, period, isFlat } = extent;
  const before = settingsOf(document).world;
  const reach = (axis: 0 | 2): number => Math.max(box.high[axis] + move[axis], -box.low[axis] - move[axis]);
  const least = Math.max(reach(0), reach(2), 0.05) / 5;
  const across = (axis: 0 | 2): number => period[axis] || tidy(Math.max(reach(axis), least) * 2 * MARGIN);
  const height = isFlat ? before.size[1] : period[1] || tidy(Math.max(box.high[1] + move[1], least) * MARGIN);
  const wraps = period.some((length) => length > 0);
  const edges = wraps ? 'wrap' : before.edges === 'wrap' ? 'bounce' : before.edges;
  const dimensions = isNew ? (isFlat ? 2 : 3) : before.dimensions;
  return { ...document, world: { ...document.world, dimensions, size: [across(0), height, across(2)], edges } };
}

/** Lists, as the agents of the species that are to match some Tracks nodes, the ghosts that are there at the start. */
export function startAtTracks(given: GraphDocument, ids: readonly string[]): Omit<PlacedTracks, 'ids'> {
  let document = given;
  const remarks = pairsOf(given, ids).map(({ tracks, species }) => {
    const started = startOne(document, tracks, species);
    document = started.document;
    return started.remark;
  });
  return { document, remarks };
}

function startOne(
  document: GraphDocument,
  tracks: string,
  species: string,
): { document: GraphDocument; remark: string } {
  const { agents, count } = withRun(document, { start: new Map() }, (simulation) => {
    const index = simulation.species.findIndex(({ name }) => name === tracks);
    return { agents: simulation.agents(index), count: simulation.species[index]!.count };
  });
  const present = agents.ids.length;
  if (present === 0)
    return { document, remark: `No track is there at the start, so ${quote(species)} starts as before.` };
  if (present > MOST_RECORDS) fail('limit', `A graph lists at most ${formatCount(MOST_RECORDS)} agents to start from.`);
  const vector = (list: Float32Array, row: number): number[] => Array.from(list.subarray(row * 3, row * 3 + 3), short);
  const rows = Array.from(agents.ids, (_, row) => ({
    start: vector(agents.positions, row),
    velocity: vector(agents.velocities, row),
  }));
  const listed = withRoster(document, species, Object.fromEntries(rows.entries()));
  const { life, count: places } = document.nodes[species]!.inputs ?? {};
  // With births, the count is the room for them.
  const counted =
    life && (readNumber(places) ?? Infinity) >= present ? listed : setInput(listed, species, 'count', present);
  const later =
    count > present
      ? ` The ${formatCount(count - present)} that begin later have no agent; an Emitter can add some.`
      : '';
  return {
    document: setInput(counted, individualsOf(counted, species)!, 'starts', 'listed'),
    remark: `${quote(species)} starts as the ${formatCount(present)} tracks that are there at the start do.${later}`,
  };
}
