export const LIMITS = {
  fileBytes: 128 * 1024 * 1024,
  nodes: 5_000,
  expandedNodes: 50_000,
  groupDepth: 16,
  agents: 4_194_304,
  heightmapSide: 8_193,
  jsonDepth: 64,
} as const;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
