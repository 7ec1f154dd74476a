import { gapBetween, segmentsOf } from '../../geometry/segments';
import { boundsOf, boxBetween, grown, holdsPoint, overlap, type Rectangle } from './geometry';
import { CLEARANCE, Lanes, type Ends } from './lanes';
import { pointsOf, type WirePath } from './wire-path';

/** Beyond so many nodes, wires are plain curves. */
const MOST_BOXES = 500;
const MOST_WORK = 150_000;
/** How far to each side of a wire a way round is looked for, and how far it runs level at its ports. */
const TRIES = [
  { reach: 60, stub: 10 },
  { reach: 60, stub: CLEARANCE + 1 },
  { reach: 600, stub: 10 },
];

/** Finds a path for each wire: a curve where that passes under no box, and otherwise a way round. */
export class Router {
  private layout = '';
  private paths: readonly WirePath[] = [];

  /** The ways of the last time stay while they are clear, so that an edit neither costs a new search nor moves other wires. */
  route(wires: readonly Ends[], boxes: readonly Rectangle[]): readonly WirePath[] {
    if (boxes.length > MOST_BOXES) return wires;
    const layout = JSON.stringify([wires, boxes]);
    if (layout === this.layout) return this.paths;
    const known = new Map(this.paths.map((path) => [keyOf(path), path]));
    const lanes = new Lanes(MOST_WORK);
    const paths = wires.map((ends): WirePath | undefined => {
      if (ends.to[0] > ends.from[0] && isClear(ends, boxes)) return ends;
      const before = known.get(keyOf(ends));
      if (!before?.corners || !isClear(before, boxes)) return undefined;
      lanes.take(before.corners);
      return before;
    });
    // Short wires are the cheapest to lead round, and the ones that are read most.
    const lengthOf = ({ from, to }: Ends): number => gapBetween(from, to);
    for (const [index, ends] of [...wires.entries()].sort(([, a], [, b]) => lengthOf(a) - lengthOf(b))) {
      paths[index] ??= lanes.isSpent ? ends : wayRound(ends, boxes, lanes);
    }
    this.layout = layout;
    this.paths = paths as WirePath[];
    return this.paths;
  }
}

function keyOf({ from, to }: Ends): string {
  return `${String(from)} ${String(to)}`;
}

function wayRound(ends: Ends, boxes: readonly Rectangle[], lanes: Lanes): WirePath {
  for (const { reach, stub } of TRIES) {
    const within = (area: Rectangle): Rectangle[] => boxes.filter((box) => overlap(box, grown(area, reach)));
    const span = boxBetween(ends.from, ends.to);
    const corners = lanes.find(ends, within(boundsOf([span, ...within(span)])!), stub);
    if (!corners || !isClear({ ...ends, corners }, boxes)) continue;
    lanes.take(corners);
    return { ...ends, corners };
  }
  return ends;
}

/** It may touch the two boxes whose ports it joins. */
function isClear(path: WirePath, boxes: readonly Rectangle[]): boolean {
  const pieces = segmentsOf(pointsOf(path)).map(({ from, to }) => boxBetween(from, to));
  const bounds = grown(boundsOf(pieces)!, CLEARANCE);
  return boxes.every((box) => {
    if (!overlap(box, bounds)) return true;
    const isEnd = holdsPoint(box, path.from) || holdsPoint(box, path.to);
    const solid = grown(box, isEnd ? -1 : CLEARANCE - 1);
    return !pieces.some((piece) => overlap(piece, solid));
  });
}
