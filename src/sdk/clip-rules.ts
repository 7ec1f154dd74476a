import type { Look, ModelFile } from '../ir/scene';
import type { Bool, Float, Vec3 } from '../ir/value';
import type { BuildContext } from './context';
import type { Literal } from './resources';

/** Clips for an agent to play while a condition holds, from the slowest. With no names, they are the usual ones. */
export interface ClipChoice {
  readonly when: Bool;
  /** Whether it leaves nothing to the choices after it. */
  readonly isAlways?: boolean;
  readonly names: readonly string[];
  /** In m/s, where each clip after the first takes over. */
  readonly speeds?: readonly number[];
  /** In metres, 0 where it is to be measured, and negative where the clip is to go by time. */
  readonly strides?: readonly (Float | number)[];
  readonly rate?: Float;
  readonly repeats?: Bool;
}

/** A species, as the playing of its clips needs to know it. */
export interface Performing {
  readonly body: Look['body'];
  readonly model: Literal<ModelFile>;
  readonly size: Float;
  readonly flies: boolean;
  readonly isGrounded: boolean;
  /** The agent after this step. */
  readonly next: { readonly position: Vec3; readonly velocity: Vec3; readonly facing: Vec3 };
}

/** What a node that chooses clips gives. */
export interface ClipRule {
  /** The lowest is heeded first. */
  readonly precedence: number;
  /** In seconds. */
  readonly blend: Float;
  readonly choices: readonly ClipChoice[];
  /** Each Species that is wired to it calls this, so that a clip which it lacks gets a warning. */
  checkFor(species: Pick<Performing, 'body' | 'model'>): void;
  /** Makes a species play by all of its rules. It travels on the wire, so that a graph with no clips never loads it. */
  play(
    rules: readonly ClipRule[],
    species: Performing,
    context: BuildContext,
  ): { readonly names: readonly string[]; readonly onlyWalks: Bool };
}
