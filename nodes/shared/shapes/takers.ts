import { float, input, sampleGround, self, vec3, world } from '../../../src/sdk';
import type {
  BuildContext,
  Deferred,
  Float,
  Individuals,
  Int,
  JobDefinition,
  SpeciesDescription,
  Vec3,
} from '../../../src/sdk';
import type { Limits, Taker } from './points';

// What the nodes that put agents on a shape share.

export const INDIVIDUALS_INPUT = input.optional('individuals', {
  help: 'Passed on, with each agent in the colour of its place in a picture.',
  whenIdle: "Wire this node's individuals into the Species.",
});

export const tagOf = (salt: Int): Float => salt.shiftRight(8).toFloat();

export function takerOf({ count, traits }: SpeciesDescription): { [Key in keyof Taker]: Deferred<Taker[Key]> } {
  return { tag: tagOf(traits.salt as Int), count, isGrounded: traits.freedom.y.eq(0) };
}

export function limitsOf({ edges, ground }: BuildContext): Deferred<Limits> {
  return edges === 'open' ? undefined : { size: world.size, hasFloor: !ground };
}

/** In body lengths: from a surface to the middle of an agent that stands on it, just beyond where the solid stop holds it. */
export const footingOf = ({ ground }: BuildContext): number => (ground ? 0.5 : 0.26);

/** Where an agent's middle is when it stands at a point. `clearance` is the least height above the terrain, in body lengths. */
export function standingAt(point: Vec3, out: Vec3, clearance: number, context: BuildContext): Vec3 {
  const { x, y, z } = point.add(out.mul(self.size.mul(footingOf(context))).mul(self.freedom.y));
  if (!context.ground) return vec3(x, y, z);
  const floor = sampleGround(context.ground.field, vec3(x, y, z)).surface.add(self.size.mul(clearance));
  return vec3(x, self.freedom.y.gt(0).select(y.max(floor), y), z);
}

/** From 0xRRGGBB. */
export function colourOf(packed: Float): Vec3 {
  const part = (shift: number): Float => packed.max(0).toInt().shiftRight(shift).bitAnd(255).toFloat();
  return vec3(part(16), part(8), part(0)).div(255);
}

const noRosterJob: JobDefinition<null> = { name: 'no roster', run: () => ({}) };

/** The given individuals, or ones that are all alike, wearing so much of a colour. */
export function coloured(given: Individuals | undefined, hue: Vec3, share: Float, context: BuildContext): Individuals {
  const usual: Individuals = given ?? {
    roster: context.job(noRosterJob, null),
    stature: float(1),
    vigour: float(1),
    most: { stature: float(1), size: float(0), maxSpeed: float(0) },
    hue,
    hueShare: float(0),
    checkFor: () => undefined,
  };
  return { ...usual, hue: usual.hue.mix(hue, share), hueShare: usual.hueShare.mix(1, share) };
}
