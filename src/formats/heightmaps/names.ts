export const HEIGHTMAP_EXTENSIONS = [
  '.png',
  '.tif',
  '.tiff',
  '.asc',
  '.xyz',
  '.hgt',
  '.exr',
  '.raw',
  '.r16',
  '.r32',
  '.f32',
];

export function isHeightmapName(name: string): boolean {
  return HEIGHTMAP_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

/** One of the masks that an export writes beside its heightmap. */
export function isMaskName(name: string): boolean {
  return /\.(water|road|forest)\.png$/i.test(name);
}

export function isRawName(name: string): boolean {
  return /\.(raw|r16|[rf]32)$/i.test(name);
}
