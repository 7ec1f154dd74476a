import { formatFloat } from './numbers';

/** For a square grid whose samples run edge to edge over `width` by `depth` metres, centred on the origin. */
export function esriAsciiHeader(samples: number, width: number, depth: number): string {
  const dx = width / (samples - 1);
  const dy = depth / (samples - 1);
  // The format has square cells only; GDAL and QGIS read `dx` and `dy` for oblong ones.
  const cells = dx === dy ? `cellsize ${dx}\nNODATA_value -9999` : `dx ${dx}\ndy ${dy}`;
  return `ncols ${samples}\nnrows ${samples}\nxllcorner ${-(width + dx) / 2}\nyllcorner ${-(depth + dy) / 2}\n${cells}\n`;
}

export function esriAsciiRow(heights: ArrayLike<number>): string {
  return `${Array.from(heights, formatFloat).join(' ')}\n`;
}
