import type { SolidChanges } from '../../../src/geometry/free-space';
import type { Solid, Solids } from '../../../src/sdk';

/** What has become of one obstacle of a list. A solid that has moved is both removed and added. */
export interface ObstacleChange {
  readonly index: number;
  readonly removed: Solids;
  readonly added: Solids;
}

const NOTHING: Solids = { solids: [] };

/** One with outlines or a mesh changes as a whole. It goes by content, since a snapshot may be a copy. */
export function changesBetween(before: readonly Solids[], now: readonly Solids[]): ObstacleChange[] {
  const changes: ObstacleChange[] = [];
  for (let index = 0; index < Math.max(before.length, now.length); index++) {
    const old = before[index] ?? NOTHING;
    const obstacle = now[index] ?? NOTHING;
    if (old === obstacle) continue;
    if (old.outlines || old.mesh || obstacle.outlines || obstacle.mesh) {
      if (!isSameData(old, obstacle)) changes.push({ index, removed: old, added: obstacle });
      continue;
    }
    const [removed, added] = unmatched(old.solids, obstacle.solids);
    if (removed.length + added.length > 0)
      changes.push({ index, removed: { solids: removed }, added: { solids: added } });
  }
  return changes;
}

/** The solids of each list that the other lacks. Most keep their place in the list, and the rest are found by their x. */
function unmatched(before: readonly Solid[], now: readonly Solid[]): [Solid[], Solid[]] {
  const left = new Map<number, Solid[]>();
  const others: Solid[] = [];
  for (let at = 0; at < Math.max(before.length, now.length); at++) {
    const old = before[at];
    const solid = now[at];
    if (old === solid || isSameData(old, solid)) continue;
    if (old) (left.get(old.centre[0]) ?? left.set(old.centre[0], []).get(old.centre[0])!).push(old);
    if (solid) others.push(solid);
  }
  const added = others.filter((solid) => {
    const alike = left.get(solid.centre[0]) ?? [];
    const at = alike.findIndex((old) => isSameData(old, solid));
    if (at >= 0) alike.splice(at, 1);
    return at < 0;
  });
  return [[...left.values()].flat(), added];
}

export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b);
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const [first, second] = [a, b] as [unknown[], unknown[]];
    if (first.length !== second.length) return false;
    for (let at = 0; at < first.length; at++)
      if (first[at] !== second[at] && !isSameData(first[at], second[at])) return false;
    return true;
  }
  const [first, second] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in first) if (!isSameData(first[key], second[key])) return false;
  for (const key in second) if (!(key in first)) return false;
  return true;
}

export function solidsOf(obstacles: readonly Solids[]): Solid[] {
  return ([] as Solid[]).concat(...obstacles.map(({ solids }) => solids));
}

/** Nothing, if no solid has changed. */
export function changedSolids(before: readonly Solids[], now: readonly Solids[]): SolidChanges | undefined {
  const changes = changesBetween(before, now);
  const removed = solidsOf(changes.map((change) => change.removed));
  const added = solidsOf(changes.map((change) => change.added));
  return removed.length + added.length > 0 ? { removed, added } : undefined;
}
