import type { CellImage } from '../ir/cells';
import type { Instances } from '../ir/instances';
import type { Pair, Triple, World } from '../document/types';
import type { Field, Look, Scenery } from '../ir/scene';
import type { Camera, Lens } from './camera';
import type { Guides } from './guides';

export type Theme = 'dark' | 'light';
export type PlacedScenery = Scenery & {
  readonly path: readonly string[];
  /** Whether it is only for agents that keep to the ground, though others fly. */
  readonly isOnFoot?: boolean;
};

/** What stands still. */
export interface StillScene {
  readonly world: World;
  readonly ground: Field | undefined;
  readonly scenery: readonly PlacedScenery[];
  /** Whether every agent keeps to the ground, so that paths and the player lie on it too. */
  readonly isGrounded: boolean;
}

/** How the page wants the scene shown. Sizes and places on the screen are in CSS pixels. */
export interface View {
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly camera: Camera;
  /** While it is set, the camera rides with an agent. Each number picks another. */
  readonly follow: number | undefined;
  /** While it is set, the keys walk the player, and the camera goes along. */
  readonly isWalking?: boolean;
  readonly pointer: Pair | undefined;
  readonly theme: Theme;
  readonly trails: boolean;
  /** A picture to keep, which is drawn in full however long that takes, and without the markers of targets. */
  readonly isFinal?: boolean;
  /** A mesh that is being dragged. It is only drawn there, since what is made of its triangles takes long to make. */
  readonly carried?: { readonly node: string; readonly position: Triple; readonly yaw: number; readonly scale: number };
  /** The paths of the selected nodes. */
  readonly selection: readonly (readonly string[])[];
}

export interface DrawnSpecies {
  readonly look: Look;
  readonly instances: Instances;
}

/** A field, as a wash of one colour over the ground: clear at `low` and below, and all but solid at `high` and above. */
export interface DrawnField {
  readonly colour: string;
  readonly low: number;
  readonly high: number;
  readonly image: CellImage;
}

/** How much of the ground the wash hides at its strongest. */
export const FIELD_OPACITY = 0.9;

/** Some or all of a flock's instances, as they were at a simulated time. */
export interface InstanceSample {
  readonly look: Look;
  readonly floats: Float32Array;
  readonly stride: number;
  readonly time: number;
  /** Whether the flock has changed since. */
  readonly isOld?: boolean;
}

export interface Player {
  readonly position: Triple;
  readonly radius: number;
}

export interface Frame {
  readonly view: View;
  readonly lens: Lens;
  /** The simulated time to show. */
  readonly time: number;
  /** How far that is behind the last step, in seconds. */
  readonly lag: number;
  readonly isPlaying: boolean;
  readonly player: Player | undefined;
}

export interface Renderer {
  readonly name: string;
  /** Whether earlier frames are still being drawn. */
  isBusy(): boolean;
  /** Whether the last frame was a draft, which one more would improve. */
  readonly isDraft: boolean;
  setScene(scene: StillScene): void;
  setGuides(guides: Guides): void;
  setAgents(flocks: readonly DrawnSpecies[], time: number): void;
  /** Later ones lie over earlier ones. */
  setFields(fields: readonly DrawnField[]): void;
  /** One for each flock. It never waits for the GPU, so they may be a few frames old. */
  sample(): readonly InstanceSample[];
  draw(frame: Frame): void;
  /** Ends a frame in which nothing is drawn, so that `isBusy` still covers its steps. */
  skip(): void;
}
