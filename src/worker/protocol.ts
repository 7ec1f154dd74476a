import type { Problem } from '../document/problems';
import type { World } from '../document/types';
import type { Box } from '../geometry/world-fit';
import type { Field, MeshScenery, OpeningCamera, Solid } from '../ir/scene';
import type { BackendChoice, EngineStatus } from '../simulation/status';
import type { Camera } from '../viewport/camera';
import type { Trial } from './automatic/trials';

/** What the page needs of the scene to frame it and to pick in it. */
export interface SceneLayout {
  readonly world: World;
  readonly hasGround: boolean;
  readonly hasPlayer: boolean;
  /** Whether every agent keeps to the ground. */
  readonly isGrounded: boolean;
  /** Whether a 2D canvas draws, which can only look from above. */
  readonly isFlat: boolean;
  readonly opening?: OpeningCamera;
  /** Each with the id of the top-level node that made it. */
  readonly solids: readonly { readonly node: string; readonly solid: Solid }[];
  /** Round each solid, and each mesh that is drawn. */
  readonly standing: readonly Box[];
  /** Those of top-level nodes. */
  readonly meshes: readonly (Pick<MeshScenery, 'box' | 'yaw' | 'scale'> & { readonly node: string })[];
}

export interface PickedAgent {
  /** The name of its species. */
  readonly species: string;
  readonly id: number;
}

export type Report =
  /** `commands` counts those that the worker had obeyed by then. */
  | { readonly kind: 'status'; readonly status: EngineStatus; readonly commands: number }
  | { readonly kind: 'layout'; readonly layout: SceneLayout }
  | { readonly kind: 'ground'; readonly ground: Field | undefined }
  /** The camera of the frame that was just drawn. */
  | { readonly kind: 'camera'; readonly camera: Camera }
  | { readonly kind: 'service'; readonly name: string; readonly message: unknown }
  /** For the page to keep. */
  | { readonly kind: 'trial'; readonly trial: Trial }
  | { readonly kind: 'context-lost' };

export type Command = 'play' | 'pause' | 'step' | 'restart' | { readonly backend: BackendChoice };

export interface SessionOptions {
  readonly choice: BackendChoice;
  readonly playing: boolean;
  /** How many graphics contexts the page has lost lately. */
  readonly contextsLost: number;
  /** What this machine has measured of its GPU. */
  readonly trials: readonly Trial[];
}

export interface UpdateReply {
  readonly accepted: boolean;
  readonly problems: readonly Problem[];
}
