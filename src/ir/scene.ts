// What a plan's jobs and scenery resolve to: the still parts of the world, as plain data.

type Pair = readonly [number, number];
type Triple = readonly [number, number, number];

/** The baked ground. Samples run edge to edge, the first row at the lowest z and the first column at the lowest x. */
export interface Field {
  readonly resolution: number;
  readonly size: Triple;
  /** For each sample: the height, the depth of water, and forest and road from 0 to 1. */
  readonly table: Float32Array;
  /** Where there are bridges, their decks are dry ground in the table. This is the same ground without them. */
  readonly underBridges?: Field;
}

export const FIELD_LANE = { height: 0, water: 1, forest: 2, road: 3 } as const;

/** The samples along a side of the ground while a feature is dragged. */
export const DRAFT_RESOLUTION = 97;

/** Interpolates a lane of the field. Beyond its edges, the edge goes on. */
export function sampleField({ resolution, size, table }: Field, x: number, z: number, lane: number): number {
  const last = resolution - 1;
  const across = Math.min(Math.max((x / size[0] + 0.5) * last, 0), last);
  const down = Math.min(Math.max((z / size[2] + 0.5) * last, 0), last);
  const column = Math.min(Math.floor(across), last - 1);
  const row = Math.min(Math.floor(down), last - 1);
  const along = (start: number): number => table[start]! + (table[start + 4]! - table[start]!) * (across - column);
  const first = (row * resolution + column) * 4 + lane;
  return along(first) + (along(first + resolution * 4) - along(first)) * (down - row);
}

/** With no terrain the ground is level, at 0. */
export function groundHeight(ground: Field | undefined, x: number, z: number): number {
  return ground ? sampleField(ground, x, z, FIELD_LANE.height) : 0;
}

/** The height of the land, or of the water on it. */
export function surfaceAt(ground: Field | undefined, x: number, z: number): number {
  return ground ? sampleField(ground, x, z, FIELD_LANE.height) + sampleField(ground, x, z, FIELD_LANE.water) : 0;
}

/** `geometry/solids` measures it. */
export interface Solid {
  /** A column is an upright cylinder. */
  readonly shape: 'sphere' | 'column' | 'box';
  readonly centre: Triple;
  /** Half its extent along each axis. */
  readonly half: Triple;
  /** A box's turn about y in radians, right-handed: its own x axis points along [cos, 0, −sin]. */
  readonly yaw?: number;
  /** In m/s. Crowds give way to one that moves. */
  readonly velocity?: Triple;
}

/** Triangles in the world's own coordinates. Seen from outside, their corners run anticlockwise. */
export interface TriangleMesh {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
}

export const BODIES = ['bird', 'fish', 'walker', 'arrow', 'butterfly', 'sheep', 'insect', 'ball'] as const;

/** Across a body, as a fraction of its size. A walker's size is its height. */
export function widthOfBody(body: Look['body']): number {
  return body === 'ball' ? 1 : body === 'walker' ? 0.25 : 0.5;
}

/** A user's own model, in the packing of `document/packed-model.ts`. With no `data`, none has been chosen. */
export interface ModelFile {
  readonly name: string;
  readonly data: string;
}

export const TREE_KINDS = ['mixed', 'fir', 'oak', 'pine', 'birch', 'poplar', 'palm'] as const;
export type TreeKind = (typeof TREE_KINDS)[number];

/** From one junction to the next. Streets that meet end at the very same x and z. */
export interface Street {
  readonly points: readonly Triple[];
  readonly width: number;
  readonly isBridge: boolean;
}

/** A box from the bottom of its foundations to the top of its roof, whose ridge runs along its own x axis. */
export interface Building extends Solid {
  /** The heights at which its walls start and end. */
  readonly floor: number;
  readonly eaves: number;
  readonly roof: 'gable' | 'hip' | 'flat' | 'spire';
  /** From 0 up to 1, for choosing its colours. */
  readonly luck: number;
}

export interface Town extends SolidList {
  readonly streets: readonly Street[];
  readonly buildings: readonly Building[];
  /** The outline of each plot of land. They reach to the middle of their streets. */
  readonly parcels: readonly (readonly Pair[])[];
}

export interface Look {
  readonly body: (typeof BODIES)[number];
  /** Is drawn in place of the body. */
  readonly model?: ModelFile;
  /** `#rrggbb` */
  readonly colour: string;
  /** The colour of an agent whose tint is 1. */
  readonly tintColour: string;
  /** The body's length in metres. */
  readonly size: number;
  /** Whether it stays on the ground or in the plane. */
  readonly grounded: boolean;
  /** Whether that ground is a level of several floors. */
  readonly onFloors?: boolean;
  /** Terrain holds a flier's place half a length up, where a bare floor does not. */
  readonly overTerrain?: boolean;
  /** In lengths, how far below its place a standing flier's feet are, where the above does not settle it. */
  readonly footing?: number;
  /** Only for ghosts, which play measured tracks: the name of their recording. */
  readonly ghostsOf?: string;
  /** Only for a species that plays clips: those that its nodes ask for by name. */
  readonly clips?: readonly string[];
}

/** Whether its agents keep level as they climb and descend. */
export function staysLevel({ body, grounded, clips }: Look): boolean {
  return body === 'walker' || body === 'sheep' || (grounded && clips !== undefined);
}

/** What a job gives that makes obstacles. */
export interface SolidList {
  readonly solids: readonly Solid[];
  readonly table?: Float32Array;
}

/** An outline, which may be concave, drawn upwards. Its solids stand for it in picking. */
export interface Prism extends SolidList {
  readonly outline: readonly Pair[];
  readonly bottom: number;
  readonly top: number;
}

/** An imported scene, in the packing of `document/packed-mesh.ts`. It is scaled and turned about its origin, then moved. */
export interface MeshScenery {
  readonly kind: 'mesh';
  readonly file: ModelFile;
  readonly position: Triple;
  readonly yaw: number;
  readonly scale: number;
  /** Round the file's own triangles, before they are placed. */
  readonly box: { readonly low: Triple; readonly high: Triple; readonly warning?: string };
  readonly placed: SolidList & { readonly mesh?: TriangleMesh };
  /** It is neither drawn nor baked, and still in the way. */
  readonly isHidden: boolean;
}

export const SKY_KINDS = ['day', 'dusk', 'under water'] as const;

/** The light and the haze of a whole scene. */
export interface Sky {
  readonly kind: 'sky';
  readonly setting: (typeof SKY_KINDS)[number];
  readonly colour: string;
  /** In metres. At 0 it suits the world. */
  readonly visibility: number;
}

export interface OpeningCamera {
  readonly kind: 'camera';
  readonly position: Triple;
  readonly target: Triple;
}

export type Scenery =
  | MeshScenery
  | Sky
  | OpeningCamera
  | { readonly kind: 'solid'; readonly solid: Solid; readonly colour: string }
  /** A job's list of them, such as the stretches of a wall. */
  | { readonly kind: 'solids'; readonly list: SolidList; readonly colour: string }
  | { readonly kind: 'prism'; readonly prism: Prism; readonly colour: string }
  /** Data for a feature, which an `Overlay` writes and reads. Renderers ignore it. */
  | { readonly kind: 'overlay'; readonly name: string; readonly data: unknown }
  | { readonly kind: 'path'; readonly points: readonly Triple[]; readonly closed: boolean; readonly width: number }
  | { readonly kind: 'target'; readonly position: Triple }
  | { readonly kind: 'spawn'; readonly region: Solid }
  /** The graph reacts to the player within this radius. */
  | { readonly kind: 'player'; readonly radius: number }
  /** `table` has a row for each tree: the x, y and z of its foot, and its height. */
  | {
      readonly kind: 'trees';
      readonly trees: { readonly table: Float32Array };
      readonly species: TreeKind;
      readonly model: ModelFile;
    }
  | { readonly kind: 'town'; readonly town: Town }
  | {
      readonly kind: 'bridges';
      readonly bridges: { readonly streets: readonly Street[]; readonly table?: Float32Array };
    }
  /** A region's edge, drawn on the ground, or a line that `isOpen`. One that only measures has a colour of its own. */
  | {
      readonly kind: 'outline';
      readonly outline: readonly Pair[];
      readonly isOpen?: boolean;
      readonly measures?: boolean;
    };

/** The obstacles that an item of scenery shows in one plain colour. */
export function solidsShownBy(item: Scenery): readonly Solid[] {
  if (item.kind === 'prism') return item.prism.solids;
  return item.kind === 'solid' ? [item.solid] : item.kind === 'solids' ? item.list.solids : [];
}
