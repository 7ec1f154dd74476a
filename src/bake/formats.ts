import { formatCount } from '../document/limits';
import { fail, quote } from '../document/problems';

interface Format {
  readonly label: string;
  /** For each agent in each frame: about what the file takes. */
  readonly bytes: number;
  /** Whether each agent is an object of its own, which readers take badly to in great numbers. */
  readonly hasObjects?: boolean;
  readonly holdsTerrain?: boolean;
  readonly holdsValues?: boolean;
}

/** By the file's extension. */
export const BAKE_FORMATS = {
  glb: { label: 'glTF', bytes: 38, hasObjects: true, holdsTerrain: true, holdsValues: true },
  usda: { label: 'USD', bytes: 110, holdsTerrain: true, holdsValues: true },
  mdd: { label: 'MDD', bytes: 12 },
  csv: { label: 'CSV', bytes: 145, holdsValues: true },
  py: { label: 'Routes', bytes: 16, hasObjects: true },
} as const satisfies Record<string, Format>;

export type BakeFormat = keyof typeof BAKE_FORMATS;

export function holdsTerrain(format: BakeFormat): boolean {
  return 'holdsTerrain' in BAKE_FORMATS[format];
}

/** A species that plays clips, as far as the size of a bake and what it loses depend on it. */
export interface AnimatedCast {
  readonly name: string;
  readonly agents: number;
  /** Of all the clips that it may play. */
  readonly poses: number;
  readonly vertices: number;
  readonly isSmooth: boolean;
  readonly textureBytes: number;
}

/** The weights of a built-in body's poses are among the usual bytes of a glTF file. */
const USUAL_POSES = 9;
/** For each vertex of each pose. */
const POSE_BYTES = { glb: 12, usda: 33 } as const;
/** What even the shortest bake takes: a body's mesh, and in glTF an object with its channels for each agent. */
const LEAST_BYTES: Partial<Record<BakeFormat, { body: number; agent: number }>> = {
  glb: { body: 13_000, agent: 750 },
  usda: { body: 26_000, agent: 30 },
};
/** Blender gives each agent its own copy of every pose, at 12 bytes a vertex. */
const MOST_EASY_POINTS = 150e6;

/** About what the agents take of the file. */
export function bytesOfBake(
  format: BakeFormat,
  agents: number,
  frames: number,
  casts: readonly AnimatedCast[] = [],
): number {
  const extraOf = (cast: AnimatedCast): number => {
    const points = cast.vertices * (cast.poses + 2);
    if (format === 'usda') return points * POSE_BYTES.usda;
    if (format !== 'glb') return 0;
    const weights = cast.agents * frames * (cast.poses - USUAL_POSES);
    return weights + points * POSE_BYTES.glb * (cast.isSmooth ? 2 : 1) + cast.textureBytes;
  };
  const { body = 0, agent = 0 } = LEAST_BYTES[format] ?? {};
  const usual = body + agents * (agent + BAKE_FORMATS[format].bytes * frames);
  return casts.reduce((sum, cast) => sum + extraOf(cast), usual);
}

/** The finest ground that a bake holds. */
export const GROUND_RESOLUTION = 513;

export interface StillSize {
  readonly vertices: number;
  readonly triangles: number;
  /** Trees, buildings and obstacles, which share their meshes. */
  readonly copies: number;
  readonly textureBytes: number;
}

export interface StillSizes {
  readonly terrain: StillSize;
  /** Imported ones, which a bake holds with or without the terrain. */
  readonly meshes: StillSize;
}

const STILL_BYTES = {
  glb: { vertex: 32, triangle: 12, copy: 200 },
  usda: { vertex: 68, triangle: 19, copy: 62 },
} as const;

/** About what the things that stand still add to the file. */
export function bytesOfStills(format: BakeFormat, { terrain, meshes }: StillSizes, hasTerrain: boolean): number {
  if (format !== 'glb' && format !== 'usda') return 0;
  const { vertex, triangle, copy } = STILL_BYTES[format];
  const bytesOf = (size: StillSize): number =>
    size.vertices * vertex + size.triangles * triangle + size.copies * copy + size.textureBytes;
  return bytesOf(meshes) + (hasTerrain ? bytesOf(terrain) : 0);
}

/** What a format loses of clips and textures, in sentences. */
export function lossesIn(format: BakeFormat, casts: readonly AnimatedCast[], hasBodies = false): string[] {
  const { label } = BAKE_FORMATS[format];
  const say = (which: (cast: AnimatedCast) => boolean, words: (names: string) => string): string[] => {
    const names = casts.filter(which).map(({ name }) => quote(name));
    return names.length > 0 ? [words(new Intl.ListFormat('en-GB').format(names))] : [];
  };
  const moves = ({ poses }: AnimatedCast): boolean => poses > 0;
  if (format === 'glb')
    return say(
      ({ agents, poses, vertices }) => agents * poses * vertices > MOST_EASY_POINTS,
      (names) =>
        `Blender copies every pose for each agent, so ${names} will take it over 2 GB of memory. Use a lighter model, or USD (.usda).`,
    );
  if (format === 'csv' || (format === 'mdd' && !hasBodies))
    return say(
      moves,
      (names) => `This ${label} file has no bodies, so it leaves out the clips of ${names}. glTF (.glb) keeps them.`,
    );
  return [
    ...say(
      (cast) => moves(cast) && format === 'py',
      (names) => `On routes, ${names} will not play clips. glTF (.glb) keeps them.`,
    ),
    ...say(
      (cast) => moves(cast) && format === 'usda',
      (names) => `In USD, ${names} will step from pose to pose, with no blending.`,
    ),
    ...say(
      ({ textureBytes }) => textureBytes > 0,
      (names) => `The textures of ${names} become a colour at each vertex. glTF (.glb) keeps them.`,
    ),
  ];
}

export function holdsValues(format: BakeFormat): boolean {
  return 'holdsValues' in BAKE_FORMATS[format];
}

const MANY_OBJECTS = 5000;
const MOST_OBJECTS = 20_000;
const MOST_GLB_BYTES = 2e9;
const TO_USD = 'Bake USD (.usda) instead, which holds a whole flock as one PointInstancer.';

/** Throws a `GraphError` for a bake that the format cannot hold. Returns a warning for one that will be slow to open. */
export function checkFits(
  format: BakeFormat,
  agents: number,
  frames: number,
  casts: readonly AnimatedCast[] = [],
): string | undefined {
  const { label, hasObjects }: Format = BAKE_FORMATS[format];
  if (agents === 0) fail('bad-value', 'The graph has no agents, so there is nothing to bake.');
  if (!hasObjects) return undefined;
  const objects = `${label} (.${format}) needs an object for each of the ${formatCount(agents)} agents`;
  if (agents > MOST_OBJECTS) fail('limit', `${objects}, and the limit is ${formatCount(MOST_OBJECTS)}. ${TO_USD}`);
  if (format === 'glb' && bytesOfBake(format, agents, frames, casts) > MOST_GLB_BYTES)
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
