/** From 0 to 1, and always the same for one pair of whole numbers. */
export function chance(x: number, y: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x9e37, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function smoothStep(from: number, to: number, value: number): number {
  const part = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return part * part * (3 - 2 * part);
}

/** From 0 to 1, changing smoothly over about one unit. */
export function smoothNoise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothStep(0, 1, x - column);
  const down = smoothStep(0, 1, y - row);
  const near = chance(column, row) * (1 - across) + chance(column + 1, row) * across;
  const far = chance(column, row + 1) * (1 - across) + chance(column + 1, row + 1) * across;
  return near + (far - near) * down;
}
