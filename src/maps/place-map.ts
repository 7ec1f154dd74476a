import { setInput } from '../document/edits';
import { fail, quote } from '../document/problems';
import { emptyDocument, settingsOf, type GraphDocument, type Json, type Pair } from '../document/types';
import { clamp } from '../geometry/clamp';
import type { NodeDefinition } from '../sdk/node';
import { roleOf } from '../sdk/roles';
import { addFeature, featuresInput } from './features';
import { withIdleLandMuted, withoutLand } from './land';
import type { MapMeasures, PackedMap } from './pack-map';

/** What is left out comes from the map, or is chosen to suit the world. */
export interface PlaceOptions {
  /** Makes a round mountain of it, and not the whole ground. */
  readonly mountain?: boolean;
  /** Adds its heights to the land that is there, which it would otherwise replace. */
  readonly add?: boolean;
  /** Metres along its longer side. */
  readonly extent?: number;
  /** The heights of its lowest and highest points. */
  readonly range?: Pair;
  /** Leaves its heights, and its size where the file gives one, as they are. `range` supplies heights that it lacks. */
  readonly keepHeights?: boolean;
  /** Widens a world that is too small for it. */
  readonly grow?: boolean;
}

export interface Placed {
  readonly document: GraphDocument;
  /** Of the Heightmap node. */
  readonly id: string;
  /** What was chosen, in a sentence or two. */
  readonly account: string;
  /** Its width and depth, where the world is too small for them. */
  readonly overhang?: Pair;
}

/** The rise of a map whose file gives no heights, and that of a mountain, as shares of its longer side. */
const USUAL_RISE = 0.15;
const MOUNTAIN_RISE = 0.36;
/** The share of the world's height that the land may take. The rest is for birds. */
const HEADROOM = 0.6;
const MOUNTAIN_CORNERS = 12;
/** The finest that a Terrain which is already there is made, so that its features stay quick to drag. */
const MOST_RAISED = 513;

/** As many digits as a 32-bit float keeps. */
const tidy = (value: number): number => Number(value.toPrecision(7));
const brief = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 2 });

function outlineOf([x, z]: Pair, isRound: boolean): Pair[] {
  if (!isRound) return [[-x, -z], [x, -z], [x, z], [-x, z]]; // prettier-ignore
  return Array.from({ length: MOUNTAIN_CORNERS }, (_, corner) => {
    const angle = (corner / MOUNTAIN_CORNERS) * 2 * Math.PI;
    return [Math.round(Math.cos(angle) * x * 100) / 100 + 0, Math.round(Math.sin(angle) * z * 100) / 100 + 0];
  });
}

/** The base and the height of a map that has been scaled to be `extent` long, under a ceiling. */
function riseOf(map: MapMeasures, placing: PlaceOptions, extent: number, ceiling: number): Pair {
  const { mountain, keepHeights, range = keepHeights ? map.range : undefined } = placing;
  if (range) return [range[0], range[1] - range[0]];
  if (keepHeights)
    fail('bad-value', 'The file holds only levels, and no heights in metres. Give its lowest and highest.');
  if (mountain || !map.range) return [0, Math.min(extent * (mountain ? MOUNTAIN_RISE : USUAL_RISE), ceiling)];
  const [low, high] = map.range;
  const scale = extent / Math.max(...map.size);
  if (map.isOurs) return [low * scale, (high - low) * scale];
  // A tile gives its heights but not its width, so only in a world of its own can they stay as they are.
  if (!map.isMeasured) return [0, Number.isFinite(ceiling) ? Math.min(extent * USUAL_RISE, ceiling) : high - low];
  return [0, Math.min((high - low) * scale, ceiling)];
}

/** With no cell size, a map in metres gets the width that makes its slopes usual, and any other a metre a cell. */
function trueExtent({ size, isMeasured, range }: MapMeasures): number {
  const rise = range && !isMeasured ? range[1] - range[0] : 0;
  return rise > 0 ? Number((rise / USUAL_RISE).toPrecision(2)) : Math.max(...size);
}

/** The Terrain that takes the features, if its resolution is typed and lower than wanted. */
function coarseTerrain(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
  wanted: number,
): string | undefined {
  const id = featuresInput(document, definitions)?.node;
  const node = id === undefined ? undefined : document.nodes[id];
  if (!node || roleOf(node, definitions) !== 'terrain') return undefined;
  const resolution = node.inputs?.resolution ?? definitions.get(node.type)!.inputs.resolution!.default;
  return typeof resolution === 'number' && resolution < wanted ? id : undefined;
}

function hasFeatures(document: GraphDocument, definitions: ReadonlyMap<string, NodeDefinition>): boolean {
  const taker = featuresInput(document, definitions);
  return taker !== undefined && document.nodes[taker.node]!.inputs?.[taker.input] !== undefined;
}

function withHeight(document: GraphDocument, height: number): GraphDocument {
  const [width, , depth] = settingsOf(document).world.size;
  return { ...document, world: { ...document.world, size: [width, height, depth] } };
}

/** With a world that is at least so wide and so deep. */
export function withRoomFor(document: GraphDocument, [width, depth]: Pair): GraphDocument {
  const [x, y, z] = settingsOf(document).world.size;
  return { ...document, world: { ...document.world, size: [Math.max(x, width), y, Math.max(z, depth)] } };
}

/** The metres that a map is given. */
export interface Fit {
  readonly extent: number;
  readonly base: number;
  readonly height: number;
}

/** In proportion and within the document's world, or with none at the map's own size. */
export function fitOf(map: MapMeasures, into: GraphDocument | undefined, placing: PlaceOptions): Fit {
  const world = into && settingsOf(into).world.size;
  const isFitted = world && !(placing.keepHeights && map.isMeasured);
  const fitting = isFitted
    ? Math.max(...map.size) * Math.min(world[0] / map.size[0], world[2] / map.size[1])
    : trueExtent(map);
  const extent = placing.extent ?? (world && placing.mountain ? fitting * 0.6 : fitting);
  const [base, height] = riseOf(map, placing, extent, world ? world[1] * HEADROOM : Infinity);
  return { extent, base: tidy(base), height: tidy(height) };
}

/** Says which of a map's measures neither its file nor the user gave. */
export function guessesIn({ isMeasured, range }: MapMeasures, placing: PlaceOptions): string[] {
  const guessed = [...(isMeasured || placing.extent ? [] : ['wide']), ...((range ?? placing.range) ? [] : ['high'])];
  if (guessed.length === 0 || placing.mountain) return [];
  return [`The file does not say how ${guessed.join(' or how ')} the land is, so that is a guess.`];
}

function replacedAccount({ unwired, kept }: { unwired: string[]; kept: string[] }): string {
  const named = unwired.length > 3 ? [`${unwired.length} nodes`] : unwired.map((id) => quote(id));
  const cut = `${new Intl.ListFormat('en-GB').format(named)} ${unwired.length > 1 ? 'were' : 'was'} unwired`;
  const stay =
    kept.length > 0
      ? ' Water, forests, roads and towns stay, and cut their own beds into it. For the map alone, keep its own heights.'
      : '';
  return `It replaces the land that was there: ${cut} from the Terrain.${stay}`;
}

/** Puts a map into a document. With none, it makes a world of the map's own size. */
export function placeMap(
  map: PackedMap,
  given: GraphDocument | undefined,
  definitions: ReadonlyMap<string, NodeDefinition>,
  placing: PlaceOptions = {},
): Placed {
  const { mountain = false, keepHeights = false, add = mountain } = placing;
  const land = given && withoutLand(given, definitions);
  const hasLand = land !== undefined && (land.unwired.length > 0 || land.isLandShutIn);
  // Under a river or a road, it would no longer be at its own heights.
  const replaces = keepHeights ? given !== undefined && hasFeatures(given, definitions) : !add && land?.isLandShutIn;
  const isUnwiring = hasLand && !add && !replaces;
  const cleared = isUnwiring ? withIdleLandMuted(land.document, definitions, land.unwired) : given;
  const { extent, base, height } = fitOf(map, cleared, placing);
  const [width, depth] = map.size.map((side) => tidy((side * extent) / Math.max(...map.size))) as [number, number];
  const room = cleared && settingsOf(cleared).world.size;
  const isTooSmall = room !== undefined && (width > tidy(room[0]) || depth > tidy(room[2]));
  // Nothing in an empty graph depends on its world's size.
  const grows = isTooSmall && (placing.grow || Object.keys(cleared!.nodes).length === 0);
  const into = grows ? withRoomFor(cleared!, [width, depth]) : cleared;
  const world = into && settingsOf(into).world.size;
  const shrinking = map.isMeasured && !mountain && placing.extent === undefined ? Math.max(...map.size) / extent : 1;
  const inputs: Record<string, Json> = {
    file: map.file,
    outline: outlineOf([width / 2, depth / 2], mountain),
    height,
    ...(base !== 0 && { base }),
    ...(mountain && { taper: 0.8 }),
    ...(replaces && { mix: 'replace' }),
    falloff: Number((extent / 8).toPrecision(2)),
  };
  const top = base + height;
  const air = Math.max(height / HEADROOM - height, extent / 8);
  const tall = Math.ceil(keepHeights ? Math.max(top, 0) + air : Math.max(top / HEADROOM, extent / 8));
  const isTooLow = world !== undefined && world[1] < (keepHeights ? top + air / 2 : top);
  const document = (isTooLow ? withHeight(into!, tall) : into) ?? {
    ...emptyDocument(),
    title: map.file.name.replace(/\.[^.]*$/, ''),
    world: { dimensions: 3, size: [width, tall, depth], edges: 'bounce' },
  };
  const resolution = clamp(Math.max(map.columns, map.rows), 257, 1025);
  const added = addFeature(document, definitions, { type: 'heightmap', inputs }, { resolution });
  const raised = Math.min(resolution, MOST_RAISED);
  const coarse = coarseTerrain(added.document, definitions, raised);
  const across = world && `${brief(world[0])} × ${brief(world[2])} m`;
  const account = [
    `It lies over ${brief(width)} × ${brief(depth)} m, with heights from ${brief(base)} to ${brief(top)} m.`,
    ...(shrinking >= 2
      ? [
          `That is 1/${brief(Number(shrinking.toPrecision(2)))} of its true size. To keep more of that, use a piece of it or a new graph.`,
        ]
      : []),
    ...guessesIn(map, placing),
    ...(replaces ? ['It replaces the land that was there.'] : []),
    ...(isUnwiring ? [replacedAccount(land)] : []),
    ...(hasLand && add && !replaces ? ['Its heights are added to those of the land that is there.'] : []),
    ...(isTooLow ? [`The world’s height was raised to ${brief(tall)} m to hold it.`] : []),
    ...(grows ? [`The world was widened to ${across} to hold it.`] : []),
    ...(isTooSmall && !grows
      ? [`The world is ${across}, and shows only the map’s middle until it is made larger.`]
      : []),
    ...(added.isWired ? [] : ['The Terrain is inside a group, so it is not wired.']),
    ...(coarse === undefined ? [] : [`The Terrain’s resolution was raised to ${raised} to show it.`]),
  ];
  return {
    id: added.id,
    document: coarse === undefined ? added.document : setInput(added.document, coarse, 'resolution', raised),
    account: account.join(' '),
    ...(isTooSmall && !grows && { overhang: [width, depth] }),
  };
}
