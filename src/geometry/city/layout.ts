import { SegmentTable } from '../cell-table';
import { boundsOf, contains, type Point } from '../polygon';
import { unitHash } from '../random';
import { scatter, type ScatteredPoint } from '../scatter';
import { areaOf, direction, gapBetween, gapTo, longestOf, partWay, segmentsOf, sideOf, stepped } from '../segments';
import { addBridges } from './bridges';
import { clearVerges, tidyJunctions } from './junctions';
import { cutAtCrossings, Network, RANK, type Way } from './network';
import { footingOn, randomFor, outlineOf, parcelsOf, type Footing, type Plot, type Side } from './parcels';
import { shoresOf, SOIL, type SiteGrid } from './site';
import type { Streamline } from './streamlines';

/** A town before the ground has had its say. */
export interface TownDraft {
  readonly lines: readonly Streamline[];
  readonly grid: SiteGrid;
  /** How far inside the outline each cell of the grid is. */
  readonly depths: Float32Array;
  readonly hubs: readonly Point[];
  /** The area up to which the block round a hub is left open. */
  readonly largestSquare: number;
  readonly streetWidth: number;
  readonly avenueWidth: number;
  readonly bridgeSpacing: number;
  readonly longestBridge: number;
  readonly parcelArea: number;
  /** The shares of blocks that are parks, and of the room for trees that is planted. */
  readonly parks: number;
  readonly trees: number;
  readonly seed: number;
}

export interface Lot {
  readonly parcel: Plot;
  readonly footing: Footing | undefined;
  /** 1 in the middle of the town, and 0 at its edge. */
  readonly centrality: number;
  /** Whether it is the round square at the hub of a radial field. */
  readonly isSquare: boolean;
}

/** Whether a point lies on a street, or within a margin of one. */
type StreetTest = (point: Point, margin: number) => boolean;

export interface TownLayout {
  readonly ways: readonly (Way & { readonly width: number })[];
  readonly isOnStreet: StreetTest;
  readonly lots: readonly Lot[];
  readonly treeSpots: readonly ScatteredPoint[];
  /** How many sets of streets there are that nothing joins. */
  readonly parts: number;
}

const MOST_TREES_A_PLOT = 400;

/** Fits the traced lines to the land, and divides what lies between them. `soil` has a `SOIL` for each cell. */
export function* layOut(draft: TownDraft, soil: Uint8Array): Generator<void, TownLayout> {
  const { grid, streetWidth, avenueWidth, parcelArea, seed } = draft;
  const widest = Math.max(streetWidth, avenueWidth);
  const snap = Math.max(widest * 1.6, grid.cell * 2.5);
  const shores = shoresOf(grid, draft.depths, soil, { edge: widest / 2, shore: widest * 0.75, neck: snap * 0.7 });
  const isOnLand = ([x, y]: Point): boolean => shores.filter((ring) => contains(ring, x, y)).length % 2 === 1;
  yield;
  const network = yield* networkOf(draft.lines, shores, isOnLand, snap);
  const isWet = (point: Point): boolean => soil[grid.indexOf(point)] === SOIL.wet;
  const longest = Math.min(draft.longestBridge, gapBetween(grid.bounds.low, grid.bounds.high));
  addBridges(network, { longest, spacing: draft.bridgeSpacing, snap, isWet });

  const widthOf = ({ rank }: Way): number => (rank === RANK.street ? streetWidth : avenueWidth);
  const sidesOf = (way: Way): Side[] => segmentsOf(way.points).map((side) => ({ ...side, kerb: widthOf(way) / 2 }));
  const kerbs = new SegmentTable(snap * 2, [...network.ways].flatMap(sidesOf));
  const isOnStreet: StreetTest = (point, margin) =>
    kerbs.some({ from: point, to: point }, widest / 2 + margin, (each) => gapTo(each, point) < each.kerb + margin);
  const lots = [] as Lot[];
  const treeSpots = [] as ScatteredPoint[];
  for (const block of network.faces().map((face) => face.flatMap(sidesOf))) {
    if (!isOnLand(justInside(block, grid.cell / 4))) continue;
    const { low, high } = boundsOf(outlineOf(block));
    const centre = partWay(low, high, 0.5);
    const near = kerbs.around({ from: centre, to: centre }, gapBetween(low, high) / 2 + widest);
    const hub = draft.hubs.find((point) => contains(outlineOf(block), ...point));
    if (hub && areaOf(outlineOf(block)) < draft.largestSquare) {
      const footing = towerAt(hub, [...near], Math.sqrt(parcelArea) * 0.55);
      lots.push({ parcel: block, footing, centrality: 1, isSquare: true });
      treeSpots.push(...gardenOf(block, footing, { ...draft, trees: draft.trees / 4 }, isOnStreet));
    } else if (randomFor(block, seed, 1) < draft.parks) {
      treeSpots.push(...gardenOf(block, undefined, { ...draft, trees: Math.sqrt(draft.trees) }, isOnStreet));
    } else {
      for (const parcel of parcelsOf(block, parcelArea, seed)) {
        lots.push(lotOn(parcel, [...near], draft));
        treeSpots.push(...gardenOf(parcel, lots.at(-1)!.footing, draft, isOnStreet));
      }
    }
    yield;
  }
  const ways = [...network.ways].map((way) => ({ ...way, width: widthOf(way) }));
  return { ways, isOnStreet, lots, treeSpots, parts: network.parts().length };
}

function* networkOf(
  lines: readonly Streamline[],
  shores: readonly Point[][],
  isOnLand: (point: Point) => boolean,
  snap: number,
): Generator<void, Network> {
  const all = [
    ...shores.map((points) => ({ points, rank: RANK.shore })),
    ...lines.map(({ points, isAvenue }) => ({ points, rank: isAvenue ? RANK.avenue : RANK.street })),
  ];
  const network = new Network();
  for (const way of cutAtCrossings(all, snap * 3))
    if (way.rank === RANK.shore || isOnLand(partWay(way.points[0]!, way.points[1]!, 0.5))) network.add(way);
  clearVerges(network, snap * 1.6);
  yield* tidyJunctions(network, snap);
  // What does not reach the road round the land is cut off: a ring round a pond, or a loop that nothing crosses.
  const rim = new Set(shores.filter((ring) => areaOf(ring) > 0).flat());
  for (const part of network.parts())
    if (![...part].some(({ points }) => points.some((point) => rim.has(point))))
      for (const way of part) network.remove(way);
  return network;
}

function justInside(plot: Plot, gap: number): Point {
  const { from, to } = longestOf(plot);
  const [x, y] = direction(from, to);
  return stepped(partWay(from, to, 0.5), [-y, x], gap);
}

function towerAt(centre: Point, streets: readonly Side[], side: number): Footing | undefined {
  const hasRoom = streets.every((street) => gapTo(street, centre) > street.kerb + side);
  return hasRoom ? { centre, way: [1, 0], width: side, depth: side } : undefined;
}

/** Houses stand shoulder to shoulder in the middle of the town, and apart at its edge. */
function lotOn(parcel: Plot, streets: readonly Side[], { grid, hubs, parcelArea, seed }: TownDraft): Lot {
  const { low, high } = grid.bounds;
  const centres = hubs.length > 0 ? hubs : [partWay(low, high, 0.5)];
  const remoteness = Math.min(...centres.map((centre) => gapBetween(centre, parcel[0]!.from))) / gapBetween(low, high);
  const centrality = Math.max(0, 1 - remoteness * 2.4);
  const side = Math.sqrt(parcelArea);
  const box = boundsOf(outlineOf(parcel));
  const middle = partWay(box.low, box.high, 0.5);
  const reach = gapBetween(box.low, box.high) / 2;
  const near = streets.filter((street) => gapTo(street, middle) < reach + street.kerb + side * 0.1);
  const footing = footingOn(parcel, near, {
    widest: side * (0.75 + centrality * 0.6),
    deepest: side * (0.5 + centrality * 0.14 + randomFor(parcel, seed, 2) * 0.14),
    narrowest: side * 0.24,
    setback: side * 0.025,
    margin: side * (0.005 + 0.07 * (1 - centrality) ** 2),
  });
  return { parcel, footing, centrality, isSquare: false };
}

function gardenOf(
  plot: Plot,
  footing: Footing | undefined,
  draft: TownDraft,
  isOnStreet: StreetTest,
): ScatteredPoint[] {
  const outline = outlineOf(plot);
  const side = Math.sqrt(draft.parcelArea);
  const room = side * 0.11;
  const isByHouse = (point: Point): boolean => {
    if (!footing) return false;
    const { centre, way, width, depth } = footing;
    const aside = sideOf({ from: centre, to: stepped(centre, way, 1) }, point);
    const along = (point[0] - centre[0]) * way[0] + (point[1] - centre[1]) * way[1];
    return Math.abs(along) < width / 2 + room && Math.abs(aside) < depth / 2 + room;
  };
  return scatter(boundsOf(outline), side * 0.33, draft.seed, MOST_TREES_A_PLOT).filter(({ x, z, chance }) => {
    const point = [x, z] as const;
    const isPlanted = unitHash([chance * 2 ** 24]) < draft.trees && contains(outline, x, z) && !isByHouse(point);
    return isPlanted && plot.every((fence) => gapTo(fence, point) > room / 2) && !isOnStreet(point, room);
  });
}
