/** What `flockwright terrain` and the Export menu write. The first goes to standard output. */
export const TERRAIN_EXTENSIONS = ['.asc', '.png', '.raw', '.r16', '.r32', '.glb'] as const;
export type TerrainExtension = (typeof TERRAIN_EXTENSIONS)[number];

/** The resolutions that Unity's terrain has. */
export const UNITY_SIDES: readonly number[] = [33, 65, 129, 257, 513, 1025, 2049, 4097];
/** Eight million triangles. */
export const MOST_MESH_SIDE = 2049;
