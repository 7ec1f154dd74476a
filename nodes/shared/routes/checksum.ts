/**
 * A hash of some numbers. A snapshot may be a copy, or come from another simulation, so a live job tells by this, and
 * not by identity, whether its last result was made from the same map.
 */
export function checksumOf(...parts: readonly Float32Array[]): number {
  let bits = 0;
  for (const { buffer, byteOffset, length } of parts) {
    const words = new Int32Array(buffer, byteOffset, length);
    for (let at = 0; at < length; at++) {
      bits = Math.imul(bits ^ words[at]!, 0x9e3779b1);
      bits ^= bits >>> 15;
    }
  }
  return bits;
}

/** Of a planner's settings and its ground, whatever its obstacles are. */
export function settingsChecksum(
  input: object,
  ground: { readonly table: Float32Array } | undefined,
  ...more: readonly Float32Array[]
): number {
  const text = JSON.stringify({ ...input, obstacles: 0, ground: 0 });
  const codes = new Float32Array(text.length).map((_, at) => text.charCodeAt(at));
  return checksumOf(codes, ...more, ...(ground ? [ground.table] : []));
}
