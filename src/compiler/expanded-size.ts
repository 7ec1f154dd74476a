import { isEmbedded } from '../document/embedded';
import { formatCount, LIMITS } from '../document/limits';
import { meshHeader } from '../document/mesh-header';
import { packedHeader } from '../document/packed-heights';
import { fail } from '../document/problems';
import { isRecord, type GraphNode } from '../document/types';
import type { NodeDefinition } from '../sdk/node';

/** About what an input, a wire or a point takes in a file. */
const ITEM_BYTES = 32;

/**
 * How large a graph would be if it were written out with no groups. Each instance of a group repeats the ids, wires,
 * points and heightmaps inside, so a small file of few nodes can still ask for any amount of memory.
 */
export interface ExpandedSize {
  nodes: number;
  /** How many keys start with the path to these nodes. */
  keys: number;
  bytes: number;
  samples: number;
  /** Of its meshes, and of their textures. */
  triangles: number;
  pixels: number;
}

/** Adds a node, and what is inside it if it is a group. */
export function addNodeSize(
  total: ExpandedSize,
  id: string,
  { inputs = {} }: GraphNode,
  definition: NodeDefinition | undefined,
  inner: ExpandedSize | undefined,
): void {
  let keys = 1 + Object.keys(definition?.inputs ?? {}).length;
  for (const [name, entry] of Object.entries(inputs)) {
    total.bytes += ITEM_BYTES + name.length;
    if (typeof entry === 'string') total.bytes += entry.length;
    else if (Array.isArray(entry)) total.bytes += entry.length * ITEM_BYTES;
    else if (isEmbedded(entry)) addFile(total, entry.data);
    else if (isRecord(entry) && 'from' in entry) {
      const references = [entry.from].flat() as string[];
      keys += references.length;
      for (const reference of references) total.bytes += reference.length;
    }
  }
  total.keys += keys + (inner?.keys ?? 0);
  total.bytes += keys * (ITEM_BYTES + id.length) + (inner ? inner.bytes + inner.keys * id.length : 0);
  total.samples += inner?.samples ?? 0;
  total.triangles += inner?.triangles ?? 0;
  total.pixels += inner?.pixels ?? 0;
}

function addFile(total: ExpandedSize, data: string): void {
  const { triangles = 0, pixels = 0 } = meshHeader(data) ?? {};
  total.samples += samplesIn(data);
  total.triangles += triangles;
  total.pixels += pixels;
}

function samplesIn(data: string): number {
  const { width = 0, height = 0 } = packedHeader(data) ?? {};
  // One that is too large by itself is refused on its own node.
  return Math.max(width, height) > LIMITS.heightmapSide ? 0 : width * height;
}

export function checkExpandedSize({ nodes, bytes, samples, triangles, pixels }: ExpandedSize): void {
  const expanded = 'With its groups expanded, the graph';
  if (nodes > LIMITS.expandedNodes)
    fail('limit', `${expanded} has more than the limit of ${formatCount(LIMITS.expandedNodes)} nodes.`);
  if (bytes > LIMITS.fileBytes) fail('limit', `${expanded} is larger than the limit of 128 MB.`);
  if (samples > LIMITS.heightmapSamples)
    fail('limit', `The heightmaps have more than the limit of ${formatCount(LIMITS.heightmapSamples)} samples in all.`);
  if (triangles > LIMITS.meshTriangles)
    fail('limit', `The meshes have more than the limit of ${formatCount(LIMITS.meshTriangles)} triangles in all.`);
  if (pixels > LIMITS.meshPixels)
    fail('limit', `The meshes’ textures have more than the limit of ${formatCount(LIMITS.meshPixels)} pixels in all.`);
}
