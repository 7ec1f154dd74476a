import type { Triple } from '../document/types';

/** A line of even width on the screen, with round ends. Between equal points it is a dot. */
export interface Stroke {
  readonly from: Triple;
  readonly to: Triple;
  readonly colour: Triple;
  readonly opacity: number;
  /** In CSS pixels. */
  readonly width: number;
}

export type Ink = Omit<Stroke, 'from' | 'to'>;

/** What a tool draws into the scene, under the agents. */
export interface Guides {
  /** They become part of the backdrop, so give the same list for as long as they are the same. */
  readonly still: readonly Stroke[];
  /** They show faintly through whatever hides them. */
  readonly moving: readonly Stroke[];
}

export const NO_GUIDES: Guides = { still: [], moving: [] };
