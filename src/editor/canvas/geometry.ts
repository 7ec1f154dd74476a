import type { Pair } from '../../document/types';

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function centreOf({ x, y, width, height }: Rectangle): Pair {
  return [x + width / 2, y + height / 2];
}

export function boxAt([x, y]: Pair, [width, height]: Pair): Rectangle {
  return { x, y, width, height };
}

export function boxBetween([ax, ay]: Pair, [bx, by]: Pair): Rectangle {
  return { x: Math.min(ax, bx), y: Math.min(ay, by), width: Math.abs(ax - bx), height: Math.abs(ay - by) };
}

export function grown({ x, y, width, height }: Rectangle, margin: number): Rectangle {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function holdsPoint(box: Rectangle, [x, y]: Pair): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function holdsBox(outer: Rectangle, inner: Rectangle): boolean {
  return holdsPoint(outer, [inner.x, inner.y]) && holdsPoint(outer, [inner.x + inner.width, inner.y + inner.height]);
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(boxes: Iterable<Rectangle>): Rectangle | undefined {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return left <= right ? boxBetween([left, top], [right, bottom]) : undefined;
}

/** The nearest place to where a box is that overlaps none of the others, inside `within` if there is one there. */
export function freePlace(box: Rectangle, others: readonly Rectangle[], within?: Rectangle): Pair {
  const step = 24;
  const reach = 24;
  const near = others.filter((other) => overlap(grown(box, step * (reach + 1)), other));
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => (index - reach) * step);
  const free = offsets
    .flatMap((dx) => offsets.map((dy) => ({ ...box, x: box.x + dx, y: box.y + dy, away: Math.hypot(dx, dy) })))
    .filter((place) => !near.some((other) => overlap(grown(place, 12), other)))
    .sort((a, b) => a.away - b.away);
  const { x, y } = (within && free.find((place) => holdsBox(within, place))) ?? free[0] ?? box;
  return [Math.round(x), Math.round(y)];
}
