import { boundsOf, centreOf, grown, holdsPoint, overlap, type Rectangle } from './geometry';
import type { Part } from './parts';

const MARGIN = 18;

/** The ground that a part stands on, with its notes. */
export interface Zone {
  readonly name: string;
  readonly box: Rectangle;
}

/** A part that is mixed in with another has none, and neither has a graph's only part. */
export function zonesOf(parts: readonly Part[], boxOf: (id: string) => Rectangle, notes: readonly Rectangle[]): Zone[] {
  const zones = parts.flatMap(({ name, own }) => {
    const bounds = boundsOf(own.map(boxOf));
    if (!bounds) return [];
    const near = notes.filter((note) => overlap(note, grown(bounds, MARGIN)));
    return { name, box: grown(boundsOf([bounds, ...near])!, MARGIN) };
  });
  const isMixed = (zone: Zone): boolean =>
    zones.some((other) => other !== zone && holdsPoint(other.box, centreOf(zone.box)));
  return zones.length > 1 ? zones.filter((zone) => !isMixed(zone)) : [];
}
