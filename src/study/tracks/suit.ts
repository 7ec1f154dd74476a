// Gives a graph the world, the number and the scale of its tracks, which no weight could make up for.
import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { placeFor } from '../../compiler/override';
import { setInput } from '../../document/edits';
import { isEmbedded } from '../../document/embedded';
import { unpackTracks, type Tracks } from '../../document/packed-tracks';
import { fail, quote } from '../../document/problems';
import { getOwn, settingsOf, type GraphDocument, type Json } from '../../document/types';
import { sourcesOf } from '../../document/upstream';
import { isWire } from '../../document/wires';
import { brief } from '../../formats/tracks/read';
import { median } from '../../geometry/tracks';
import type { InputSpec } from '../../sdk/ports';
import { roleOf } from '../../sdk/roles';
import { short } from '../agent-file';
import { individualsOf, type Roster } from '../rosters';
import { rulesOf } from '../tuning/rules';
import { factorFor, hasTrueMeasures, isAlike, valueOf, type Scale } from '../tuning/scale';
import { sightsFor, withSights } from '../tuning/sight';
import { extentOf, type Extent } from './describe';
import { measureGhosts, type MatchOptions } from './match';
import { centringOf, describeWorld, withWorldFor } from './place';
import { pairsOf, tracksIn } from './twins';

/** About how many body lengths apart the default rules keep a flock. */
const USUAL_SPACING = 1.2;
/** These stand at places of their own, so a world that has any is not resized. */
const SCENERY = ['obstacle', 'terrain', 'spawn', 'goal', 'path'];
/** Tracks pass through if the usual one crosses this share of the scene, and they are so many times those in sight. */
const PASSING = { share: 0.6, times: 1.5 };

export interface Suited {
  readonly document: GraphDocument;
  /** A sentence for each change. */
  readonly remarks: readonly string[];
}

/** Throws a `GraphError`. */
export function suitToTracks(given: GraphDocument, options: MatchOptions = {}): Suited {
  const pairs = pairsOf(given, options.ids ?? tracksIn(given));
  const ids = [...new Set(pairs.map(({ tracks }) => tracks))];
  const remarks: string[] = [];
  let document = withWorldOfTracks(given, ids);
  if (JSON.stringify(settingsOf(document).world) !== JSON.stringify(settingsOf(given).world))
    remarks.push(describeWorld(document));
  for (const { species, tracks } of new Map(pairs.map((pair) => [individualsOf(given, pair.species), pair])).values())
    document = withStartsMoved(document, species, positionOf(given, tracks), positionOf(document, tracks));
  const scaled = new Set<string>();
  const { means } = measureGhosts(document, { ...options, ids });
  for (const [index, { species, tracks }] of pairs.entries()) {
    const { agents = NaN, speed = NaN, nearestNeighbour = NaN } = means[index]!;
    const count = Math.round(agents);
    const before = valueOf(document, `${species}.count`);
    if (count > 0 && before !== undefined && before !== count && !document.nodes[species]!.inputs?.life) {
      document = withNumber(document, species, 'count', count);
      remarks.push(`${quote(species)} has ${count} agents, and had ${before}.`);
    }
    const scale = scaleTo(document, species, speed, nearestNeighbour);
    if (!scale) continue;
    if (sightsFor(document).length > 0) remarks.push('A Neighbours node is added.');
    document = rescaled(document, species, scale, scaled);
    const size = valueOf(document, `${species}.size`);
    if (size !== undefined && !isWire(document.nodes[tracks]!.inputs?.size))
      document = setInput(document, tracks, 'size', size);
    remarks.push(
      `${quote(species)} and its rules are scaled by ${brief(scale.length)} in length and ${brief(scale.speed)} in speed.`,
    );
    for (const [id, { role }] of rulesOf(document, [species]))
      if (role === 'formula') remarks.push(`The values of ${quote(id)} have no units, so scale them yourself.`);
    // A faster pace of events needs finer steps.
    const timeStep = Number(((settingsOf(given).timeStep * scale.length) / scale.speed).toPrecision(1));
    if (timeStep * 2 >= settingsOf(document).timeStep) continue;
    document = { ...document, timeStep };
    remarks.push(`The time step is ${timeStep} s.`);
  }
  return { document, remarks };
}

function withWorldOfTracks(given: GraphDocument, ids: readonly string[]): GraphDocument {
  const all = ids.map((id) => {
    const file = given.nodes[id]!.inputs?.file;
    return { name: id, tracks: isEmbedded(file) ? unpackTracks(file) : fail('format', `${quote(id)} has no file.`) };
  });
  const extent = extentOf({ species: all });
  const definitions = definitionsFor(given, library);
  const isScenery = ({ type }: { type: string }): boolean =>
    Object.values<string>(definitions.get(type)?.outputs ?? {}).some((output) => SCENERY.includes(output));
  const isLinedUp = Object.values(given.nodes).some(isScenery) || ids.some((id) => given.nodes[id]!.inputs?.turn);
  const dimensions = extent.isFlat ? 2 : 3;
  if (isLinedUp) return extent.isFlat && !hasTrueMeasures(given) ? withWorld(given, { dimensions }) : given;
  const position = centringOf(extent);
  const moved = ids.reduce((document, id) => setInput(document, id, 'position', position), given);
  const fitted = withWorld(withWorldFor(moved, extent, position, false), { dimensions });
  // Agents that leave at one end then come back at the other, as the next to pass would.
  return all.some(({ tracks }) => passesThrough(tracks, extent)) ? withWorld(fitted, { edges: 'wrap' }) : fitted;
}

function positionOf({ nodes }: GraphDocument, tracks: string): readonly number[] {
  const position = nodes[tracks]!.inputs?.position;
  return Array.isArray(position) ? (position as number[]) : [0, 0, 0];
}

/** Agents that start at listed places move with their tracks, or the new world would leave them outside. */
function withStartsMoved(
  document: GraphDocument,
  species: string,
  from: readonly number[],
  to: readonly number[],
): GraphDocument {
  const id = individualsOf(document, species);
  const roster = id === undefined ? undefined : (document.nodes[id]!.inputs?.roster as Roster | undefined);
  if (!roster || from.join() === to.join()) return document;
  const moved = (start: readonly number[]): number[] => start.map((at, axis) => short(at + to[axis]! - from[axis]!));
  const rows = Object.entries(roster).map(([key, row]) => [
    key,
    Array.isArray(row.start) ? { ...row, start: moved(row.start as number[]) } : row,
  ]);
  return setInput(document, id!, 'roster', Object.fromEntries(rows) as Roster);
}

function withWorld(document: GraphDocument, change: GraphDocument['world']): GraphDocument {
  return { ...document, world: { ...document.world, ...change } };
}

function passesThrough({ starts, times, positions }: Tracks, { box, seconds }: Extent): boolean {
  const ends = Array.from(starts.subarray(1), (next, track) => [starts[track]!, next - 1] as const);
  const crossed = ends.map(([first, last]) => Math.hypot(...positions.map((axis) => axis[last]! - axis[first]!)));
  const inSight = ends.reduce((sum, [first, last]) => sum + times[last]! - times[first]!, 0) / seconds;
  const longest = Math.max(...box.high.map((high, axis) => high - box.low[axis]!));
  return median(crossed) > PASSING.share * longest && ends.length > PASSING.times * inSight;
}

/** There is none where the species is of the tracks' scale already. */
function scaleTo(document: GraphDocument, species: string, speed: number, spacing: number): Scale | undefined {
  const [size, least = 0, most] = ['size', 'minSpeed', 'maxSpeed'].map((input) =>
    valueOf(document, `${species}.${input}`),
  );
  if (!size || !most || !(speed > 0) || hasTrueMeasures(document, [species])) return undefined;
  const isWalker = document.nodes[species]!.inputs?.movement === 'walk';
  // A walker's size is its height, which says little of its spacing.
  const length = spacing > 0 && !(isWalker && isAlike(spacing / (size / 3))) ? spacing / (USUAL_SPACING * size) : 1;
  const usual = least > 0 ? Math.min(least, most) : most / 2;
  if (isAlike(length) && speed >= Math.min(least, most) * 0.97 && speed <= most * 1.03) return undefined;
  return { length: rounded(length), speed: rounded(speed / usual) };
}

/** `done` holds the values that another species has scaled already. */
function rescaled(given: GraphDocument, species: string, scale: Scale, done: Set<string>): GraphDocument {
  let document = withSights(given, sightsFor(given));
  const nodes = rulesOf(document, [species]).set(species, library.get(document.nodes[species]!.type)!);
  for (const [node, { inputs }] of nodes) {
    for (const [input, spec] of Object.entries(inputs)) {
      const place = feederOf(document, node, input);
      const factor = factorFor(spec, scale);
      if (factor === 1 || spec.integer || done.has(`${place.node}.${place.input}`)) continue;
      done.add(`${place.node}.${place.input}`);
      const names = place.node === node ? [input] : ['value', 'low', 'high'];
      const specs = place.node === node ? inputs : library.get(document.nodes[place.node]!.type)!.inputs;
      for (const name of names) document = multiplied(document, place.node, name, specs[name]!, factor);
    }
  }
  return document;
}

/** The slider that feeds an input, or else the input. */
function feederOf(document: GraphDocument, node: string, input: string): { node: string; input: string } {
  const [source] = sourcesOf(document, getOwn(document.nodes[node]!.inputs, input));
  const isSlider = source !== undefined && roleOf(getOwn(document.nodes, source), library) === 'parameter';
  return isSlider ? { node: source, input: 'value' } : { node, input };
}

function multiplied(
  document: GraphDocument,
  node: string,
  input: string,
  spec: InputSpec,
  factor: number,
): GraphDocument {
  const { min = -Infinity, max = Infinity } = spec;
  const own = getOwn(document.nodes[node]!.inputs, input) ?? spec.default;
  const times = (value: Json): Json =>
    Array.isArray(value) ? value.map(times) : Math.min(max, Math.max(min, rounded((value as number) * factor)));
  const isPlain = typeof own === 'number' ? own !== 0 : Array.isArray(own) && spec.type === 'vec3';
  return isPlain ? setInput(document, node, input, times(own as Json)) : document;
}

function withNumber(document: GraphDocument, node: string, input: string, value: number): GraphDocument {
  const place = placeFor(document, library, { node, input }, value);
  return setInput(document, place.node, place.input, value);
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
