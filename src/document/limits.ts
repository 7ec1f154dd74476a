export const LIMITS = {
  fileBytes: 128 * 1024 * 1024,
  nodes: 5_000,
  expandedNodes: 50_000,
  groupDepth: 16,
  agents: 4_194_304,
  /** Ids are kept in 32-bit floats, which count exactly up to here. */
  agentId: 2 ** 24 - 1,
  /** Each has code of its own, and an agent's code for many more outgrows WebAssembly. */
  fields: 256,
  fieldSide: 2_048,
  /** Of all the fields in a graph. */
  cells: 16_777_216,
  heightmapSide: 8_193,
  /** Of all the heightmaps in a graph, counted for each node that holds one. */
  heightmapSamples: 150_000_000,
  /** Of all the meshes in a graph, with every copy and every node that holds one counted. */
  meshTriangles: 1_000_000,
  /** In all the textures of a graph's meshes. */
  meshPixels: 16 * 4096 ** 2,
  meshParts: 100_000,
  textureSide: 8_192,
  /** Of one file of tracks, and of one Tracks node. */
  trackSamples: 2_000_000,
  /** Of all the forests in a graph. */
  trees: 600_000,
  /** The operations that a graph's nodes come to, whether or not any species uses them. */
  builtOperations: 6_000_000,
  speciesOperations: 600_000,
  /** The numbers that one agent keeps from step to step. */
  agentFloats: 8_192,
  /** What all agents keep from step to step, and from stage to stage. */
  agentBytes: 2 ** 30,
  /** Each species' count times its operations. */
  stepOperations: 1e11,
  /** What a graph's jobs may take before its first step. See `Demand`. */
  jobEffort: 2e10,
  jobBytes: 2 ** 30,
  jsonDepth: 64,
  jsonValues: 8_000_000,
} as const;

export const MOST_THREADS = 256;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** In powers of 1,024, as the limit on a file is. */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.max(Math.floor(Math.log2(bytes) / 10), 1), 4);
  const amount = bytes / 1024 ** power;
  return `${amount < 10 && power > 1 ? amount.toFixed(1) : Math.ceil(amount)} ${['kB', 'MB', 'GB', 'TB'][power - 1]}`;
}
