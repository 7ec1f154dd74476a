/** A stream of numbers from 0 up to 1, which is the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const mixed = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** From 0 up to 1, and always the same for the same whole numbers. */
export function unitHash(parts: readonly number[]): number {
  let bits = 0x2545f491;
  for (const part of parts) {
    bits = Math.imul(bits ^ part, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    bits ^= bits >>> 13;
  }
  return (bits >>> 8) / 2 ** 24;
}
