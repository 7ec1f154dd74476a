import type { Pair } from '../../document/types';
import { segmentsOf } from '../../geometry/segments';
import { boundsOf, boxBetween, grown, holdsPoint, overlap, type Rectangle } from './geometry';
import { CLEARANCE, Lanes, type Ends } from './lanes';
import { pointsOf, type WirePath } from './wire-path';

/** Beyond so many nodes, wires are plain curves. */
const MOST_BOXES = 500;
const MOST_WORK = 1_000_000;
/** How far to each side of a wire a way round is looked for, at the first try and at the second. */
const REACHES = [60, 600];

/**
 * A path for each wire: a curve where that passes under no box, and otherwise a way round. `known` holds the ways of
 * the last time, which stay while they are clear, so that an edit neither costs a new search nor moves other wires.
 */
export function routed(wires: readonly Ends[], boxes: readonly Rectangle[], known: Map<string, Pair[]>): WirePath[] {
  if (boxes.length > MOST_BOXES) return [...wires];
  const keyOf = ({ from, to }: Ends): string => `${String(from)} ${String(to)}`;
  const lanes = new Lanes(MOST_WORK);
  const kept = wires.map((ends): WirePath | undefined => {
    if (ends.to[0] > ends.from[0] && isClear(ends, boxes)) return ends;
    const corners = known.get(keyOf(ends));
    if (!corners || !isClear({ ...ends, corners }, boxes)) return undefined;
    lanes.take(corners);
    return { ...ends, corners };
  });
  const paths = wires.map((ends, index) => kept[index] ?? wayRound(ends, boxes, lanes));
  known.clear();
  for (const path of paths) if (path.corners) known.set(keyOf(path), [...path.corners]);
  return paths;
}

function wayRound(ends: Ends, boxes: readonly Rectangle[], lanes: Lanes): WirePath {
  for (const reach of REACHES) {
    const within = (area: Rectangle): Rectangle[] => boxes.filter((box) => overlap(box, grown(area, reach)));
    const span = boxBetween(ends.from, ends.to);
    const corners = lanes.find(ends, within(boundsOf([span, ...within(span)])!));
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
