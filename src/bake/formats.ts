import { formatCount } from '../document/limits';
import { fail } from '../document/problems';

interface Format {
  readonly label: string;
  /** For each agent in each frame: about what the file takes. */
  readonly bytes: number;
  /** Whether each agent is an object of its own, which readers take badly to in great numbers. */
  readonly hasObjects?: boolean;
  readonly holdsTerrain?: boolean;
}

/** By the file's extension. */
export const BAKE_FORMATS = {
  glb: { label: 'glTF', bytes: 38, hasObjects: true, holdsTerrain: true },
  usda: { label: 'USD', bytes: 110, holdsTerrain: true },
  mdd: { label: 'MDD', bytes: 12 },
  csv: { label: 'CSV', bytes: 145 },
  py: { label: 'Routes', bytes: 16, hasObjects: true },
} as const satisfies Record<string, Format>;

export type BakeFormat = keyof typeof BAKE_FORMATS;

export function holdsTerrain(format: BakeFormat): boolean {
  return 'holdsTerrain' in BAKE_FORMATS[format];
}

const MANY_OBJECTS = 5000;
const MOST_OBJECTS = 20_000;
const MOST_GLB_BYTES = 2e9;
const TO_USD = 'Bake USD (.usda) instead, which holds a whole flock as one PointInstancer.';

/** Throws a `GraphError` for a bake that the format cannot hold. Returns a warning for one that will be slow to open. */
export function checkFits(format: BakeFormat, agents: number, frames: number): string | undefined {
  const { label, bytes, hasObjects }: Format = BAKE_FORMATS[format];
  if (agents === 0) fail('bad-value', 'The graph has no agents, so there is nothing to bake.');
  if (!hasObjects) return undefined;
  const objects = `${label} (.${format}) needs an object for each of the ${formatCount(agents)} agents`;
  if (agents > MOST_OBJECTS) fail('limit', `${objects}, and the limit is ${formatCount(MOST_OBJECTS)}. ${TO_USD}`);
  if (format === 'glb' && agents * frames * bytes > MOST_GLB_BYTES)
    fail(
      'limit',
      `${formatCount(agents)} agents for ${formatCount(frames)} frames are over the limit of 2 GB for glTF. ${TO_USD}`,
    );
  return agents > MANY_OBJECTS ? `${objects}, so it will be slow to open. USD (.usda) suits big flocks.` : undefined;
}

/** The folder beside a USD file that holds its textures. USD cannot have an @ in a path. */
export function textureFolderFor(fileName: string): string {
  return `${fileName.replace(/\.usda$/i, '').replace(/[@\p{Cc}\\]/gu, '_')}.textures`;
}
