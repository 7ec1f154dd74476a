export const LIMITS = {
  fileBytes: 128 * 1024 * 1024,
  nodes: 5_000,
  expandedNodes: 50_000,
  groupDepth: 16,
  agents: 4_194_304,
  heightmapSide: 8_193,
  /** Of all the heightmaps in a graph, counted for each node that holds one. */
  heightmapSamples: 150_000_000,
  jsonDepth: 64,
  jsonValues: 8_000_000,
} as const;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
