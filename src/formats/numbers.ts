/** Nine significant digits, which read back to the same 32-bit float. */
export function formatFloat(value: number): string {
  return String(Number(value.toPrecision(9)));
}
