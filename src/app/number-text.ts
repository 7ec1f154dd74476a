/** About three digits, with no more decimals than a reader can use. */
export function numberText(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '?' : value < 0 ? '−∞' : '∞';
  const text =
    size !== 0 && (size >= 1e6 || size < 1e-3)
      ? size.toExponential(1).replace('+', '')
      : String(size >= 10 ** digits ? Math.round(size) : Number(size.toPrecision(digits)));
  return `${value < 0 ? '-' : ''}${text}`.replaceAll('-', '−');
}
