/** Nine significant digits, which read back to the same 32-bit float. */
export function formatFloat(value: number): string {
  return String(Number(value.toPrecision(9)));
}

/** Without the noise that multiplying a time step leaves in the last digits. */
export function formatSeconds(seconds: number): string {
  return String(Number(seconds.toPrecision(12)));
}
