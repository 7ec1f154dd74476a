import { AGENT_LEEWAY, TOUCHING } from '../../../src/geometry/sight';
import { bool, float, self, vec3, type Block, type Bool, type Float, type Vec3 } from '../../../src/sdk';
import { FAR } from '../solids/kernel-solid';
import type { Outlook } from '../solids/meshes';
import type { KernelMeshes } from './kernel-meshes';

const TRACE_STEPS = 16;
const MOST_STRIDES = 512;
/** A normal that is so nearly level belongs to an upright face. */
const UPRIGHT = 0.1;
/** An agent that closes in at less than this share of its speed is going along the surface. */
const ALONG = 0.02;

/** Follows the heading over the grid, and measures triangles only where the grid is too coarse for the gap that is wanted. */
export function outlookOn(block: Block, meshes: KernelMeshes, lookAhead: Float, gap: Float, contact: Float): Outlook {
  const { position, heading } = self;
  const along = block.variable(float(0));
  const urgency = block.variable(float(0));
  const swerve = block.variable(vec3(0));
  const least = block.variable(float(FAR));
  const outwards = block.variable(vec3(0));
  block.repeat(TRACE_STEPS, TRACE_STEPS, (trace, turn) => {
    const gone = trace.get(along);
    const isHere = turn.eq(0);
    const exactWithin = isHere.select(gap.mul(0.35), 0);
    const { distance, normal } = meshes.estimate(trace, position.add(heading.mul(gone)), gap, exactWithin);
    trace.set(least, isHere.select(distance, trace.get(least)));
    trace.set(outwards, isHere.select(normal, trace.get(outwards)));
    const nearness = float(1).sub(gone.div(lookAhead.add(gap)));
    const danger = float(1)
      .sub(distance.sub(contact).div(gap.mul(0.5)))
      .saturate();
    const isClosing = normal.dot(heading).lt(-ALONG);
    const threat = isClosing.select(nearness.mul(danger), 0);
    trace.set(swerve, threat.gt(trace.get(urgency)).select(normal, trace.get(swerve)));
    trace.set(urgency, threat.max(trace.get(urgency)));
    const isBlocked = isClosing.and(danger.gt(0.9));
    trace.breakIf(isBlocked.or(gone.ge(lookAhead)).or(gone.add(distance).gt(lookAhead.add(gap).add(contact))));
    const stride = distance.add(contact.mul(normal.dot(heading).min(0))).max(distance.mul(0.9).min(contact));
    trace.set(along, gone.add(stride).min(lookAhead));
  });
  const nearest = { distance: block.get(least), normal: block.get(outwards) };
  const intrusion = float(1).sub(nearest.distance.div(gap)).saturate();
  const closing = self.velocity.dot(nearest.normal).neg().div(self.maxSpeed).max(0);
  const away = block.get(swerve);
  return {
    urgency: block.get(urgency),
    swerve: away.y.abs().lt(UPRIGHT).select(away.flat().unit(), away),
    push: nearest.normal.mul(intrusion.mul(intrusion.add(closing.mul(3)))),
    nearest,
  };
}

/** The first two turns measure the ends, and the rest stride from one to the other. */
export function isLineOpen(block: Block, meshes: KernelMeshes, from: Vec3, to: Vec3, clearance: Float): Bool {
  const length = to.sub(from).length();
  const direction = to.sub(from).unit();
  const limit = block.variable(clearance);
  const along = block.variable(length);
  const isOpen = block.variable(bool(true));
  block.repeat(MOST_STRIDES, MOST_STRIDES, (stride, turn) => {
    const gone = stride.get(along);
    const roomy = clearance.div(AGENT_LEEWAY);
    const { distance } = meshes.room(stride, from.add(direction.mul(gone)), roomy, length.max(roomy));
    const own = distance.mul(AGENT_LEEWAY).max(TOUCHING / 2);
    stride.set(limit, turn.lt(2).select(stride.get(limit).min(own), stride.get(limit)));
    stride.set(isOpen, turn.lt(2).or(distance.ge(stride.get(limit))));
    const next = gone.add(distance.sub(stride.get(limit).mul(0.5)).max(TOUCHING));
    stride.breakIf(
      stride
        .get(isOpen)
        .not()
        .or(turn.gt(0).and(next.ge(length))),
    );
    stride.set(along, turn.eq(0).select(0, next));
  });
  return block.get(isOpen);
}
