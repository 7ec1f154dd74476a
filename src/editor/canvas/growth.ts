import { ROW_GAP } from './block';
import type { Rectangle } from './geometry';

/** A box that is taller now than when its neighbours were placed, or just as tall. */
export interface GrownBox extends Rectangle {
  readonly restingHeight: number;
}

/** How far down each box must go, so that none is covered by one above it that has grown beyond its resting height. */
export function dropsFor(boxes: readonly GrownBox[]): number[] {
  const drops = boxes.map(() => 0);
  let pushers: { box: GrownBox; bottom: number }[] = [];
  for (const [index, box] of [...boxes.entries()].sort(([, a], [, b]) => a.y - b.y)) {
    pushers = pushers.filter(({ bottom }) => bottom + ROW_GAP > box.y);
    for (const { box: upper, bottom } of pushers) {
      const gap = box.y - upper.y - upper.restingHeight;
      const isBelow = gap >= 0 && upper.x < box.x + box.width && box.x < upper.x + upper.width;
      if (isBelow) drops[index] = Math.max(drops[index]!, bottom + Math.min(gap, ROW_GAP) - box.y);
    }
    const drop = drops[index]!;
    if (drop > 0 || box.height > box.restingHeight) pushers.push({ box, bottom: box.y + drop + box.height });
  }
  return drops;
}
