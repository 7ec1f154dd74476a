import { bool, defineNode, float, input, self, vec3, type Bool, type Float, type Vec3 } from '../../src/sdk';
import { isLeaving, TOUCHING_SIZES, touchesArrived } from '../shared/routes/arrival';
import { reportArrival } from '../shared/routes/arrival-event';
import { detourOf } from '../shared/steering/detour';
import { weightInput } from '../shared/steering/inputs';
import { lengthOfLine, nearestOnLine, pointAlongLine } from '../shared/maths/polyline';

/** In metres of distance, for each metre along the path. */
const TIE_BREAK = 0.01;
const LOYALTY = 0.25;
const FIRM_LOYALTY = 0.6;
/** An agent that has given up so many ways round an obstacle is shut out. */
const SHUT_OUT = 4;

export default defineNode({
  type: 'path-follow',
  title: 'Path Follow',
  help: 'Travels along a path, inside its corridor. Where Avoid holds it at an obstacle, it goes round and rejoins the path. At the end of an open path it stops, if minSpeed is 0, and reports "arrived".',
  formula: 'weight × (desired − v), where desired runs along the path and bends inwards near the edge of the corridor',
  keywords: ['waypoints', 'route', 'track', 'spline', 'corridor', 'patrol'],
  inputs: { path: input.optional('path', { isNeeded: true }), weight: weightInput(4) },
  outputs: { force: 'vec3', arrived: 'bool', progress: 'float' },
  build({ path, weight }, context) {
    if (!path) return { force: vec3(0), arrived: bool(false), progress: float(0) };
    const { table, closed } = path;
    const halfWidth = path.halfWidth.max(0.01);
    const mask = path.onGround ? vec3(1, 0, 1) : self.freedom;
    const length = lengthOfLine(table);
    const lapped = (along: Float): Float => closed.select(along.sub(length.mul(along.div(length).floor())), along);

    // Where the path crosses or retraces itself, the stretch that the agent was just on seems a little nearer. Between
    // two that are as near, it takes the one ahead, and at the start the earlier one.
    const before = context.remember('along', float(-1));
    const wasAside = context.remember('is aside', float(0));
    const jumpTo = (along: Float): Float => {
      const gone = along.sub(before.value);
      return closed.select(lapped(gone.add(length.mul(0.5))).sub(length.mul(0.5)), gone);
    };
    // A detour, or a crowd at the end, may take it close by another stretch, which is no reason to skip to that.
    const wasCrowded = context.remember('is crowded', float(0));
    const isLoyal = wasAside.value.add(wasCrowded.value).gt(0);
    const mostPenalty = isLoyal.select(length, halfWidth);
    const penalty = (along: Float): Float => {
      const jump = jumpTo(along);
      const far = jump.abs().sub(halfWidth).max(0).mul(isLoyal.select(FIRM_LOYALTY, LOYALTY)).min(mostPenalty);
      const tie = jump.max(jump.mul(-2)).min(halfWidth).mul(TIE_BREAK);
      return before.value.lt(0).select(closed.select(0, along.div(length).mul(halfWidth)), far.add(tie));
    };
    const here = nearestOnLine(table, self.position, mask, { penalty });
    before.keep(here.along);

    // The velocity lags the desired one by mass / weight seconds, so it looks that far ahead.
    const response = weight.div(self.mass).max(0.1);
    const lead = halfWidth.add(self.speed.div(response));
    const ahead = (distance: Float): Vec3 => pointAlongLine(table, lapped(here.along.add(distance))).mul(mask);
    const chord = ahead(lead).sub(here.point.mul(mask));
    const tangent = ahead(lead.mul(0.01)).sub(here.point.mul(mask)).unit();
    // Past a hairpin the point ahead lies behind it, and it has to reach the turn first.
    const onward = chord
      .dot(tangent)
      .lt(0)
      .or(chord.length().lt(lead.mul(0.25)))
      .select(tangent, chord.unit());
    const strayed = here.distance.div(halfWidth);
    const inward = here.point.sub(self.position).mul(mask).unit().mul(strayed.mul(strayed).mul(1.5).min(4));
    // Before a bend it slows to the speed at which that lag still fits in the corridor.
    const bend = float(1)
      .sub(onward.dot(ahead(lead.mul(2)).sub(ahead(lead)).unit()))
      .mul(3)
      .saturate();
    const cruise = self.maxSpeed.mix(self.maxSpeed.min(halfWidth.mul(response)), bend);

    const end = table.row(table.rowCount.sub(1)).xyz;
    const toEnd = end.sub(self.position).mul(mask);
    const remaining = length.sub(here.along);
    const isEnding = closed.not().and(remaining.lt(halfWidth.mul(2)));
    // A quarter of the response rate is the fastest approach that does not overshoot.
    const braking = remaining.max(toEnd.length()).mul(response).mul(0.25);
    const speed = closed.select(cruise, cruise.min(braking));
    const wanted = isEnding.select(toEnd, onward.add(inward)).unit();

    // At first 0, and once it is there 1 more than the distance that others kept it off by.
    const wasThere = context.remember('arrived', float(0));
    const hadArrived = wasThere.value.gt(0);
    const left = toEnd.length();
    const lastLeft = context.remember('left', left);
    lastLeft.keep(left);
    const gain = isEnding.select(lastLeft.value.sub(left), before.value.lt(0).select(0, jumpTo(here.along)));
    const detour = detourOf(
      { wanted, gain, isOnItsWay: hadArrived.not(), mayTry: () => bool(true), givesUp: bool(false) },
      context,
    );
    wasAside.keep(detour.isTaken.or(wasAside.value.gt(0).and(strayed.gt(1))).toFloat());
    const desired = detour.isTaken.select(detour.direction.mul(mask).mul(self.maxSpeed), wanted.mul(speed));

    // Another mode may be steering it, so only a detour that it really follows counts.
    const wasShutOut = context.remember('is shut out', float(0));
    const isSearching = detour.isTaken.and(self.velocity.dot(detour.direction).gt(self.maxSpeed.mul(0.25)));
    const isShutOut = detour.failures.ge(SHUT_OUT).and(isSearching.or(wasShutOut.value.gt(0)));
    wasShutOut.keep(isShutOut.toFloat());
    context.impose({ isShutOut });

    // Where the end is full, it arrives when it is held up by one who has arrived there, or right by the end by anyone.
    const reach = self.size.max(halfWidth.mul(0.5));
    const isOnLastStretch = closed.not().and(remaining.lt(left.add(halfWidth.mul(2))));
    const isWalledOff = toEnd.dot(self.obstacleNormal).neg().gt(self.obstacleDepth);
    const isWaiting = isOnLastStretch.and(detour.isHeldUp).and(
      hadArrived
        .or(isWalledOff)
        .or(isLeaving(toEnd, self.speed.max(self.size)))
        .not(),
    );
    const touching = self.size.mul(TOUCHING_SIZES).max(halfWidth);
    const touches = (matters: Bool, state: Float): Bool =>
      touchesArrived({ goal: end, offset: toEnd, reach }, matters, touching, state, end);
    const isCrowded = touches(isWaiting.or(hadArrived.and(strayed.gt(1))), wasThere.value);
    const isHeldOff = isWaiting.and(isCrowded).or(touches(isWaiting.and(left.lt(reach.mul(2))), float(1)));
    wasCrowded.keep(isCrowded.toFloat());
    // Once there it counts as there until it is well away, so that jostling reports nothing new.
    const berth = isHeldOff.select(left, wasThere.value.sub(1).max(0));
    const stays = hadArrived.and(left.lt(halfWidth.mul(4).add(self.size).add(berth.mul(2))));
    const arrived = closed.not().and(stays.or(isHeldOff).or(isEnding.and(left.lt(reach))));
    wasThere.keep(arrived.select(berth.add(1), 0));
    reportArrival({ arrived, goal: end, tolerance: reach, isLast: bool(true), way: wanted }, context);
    return { force: desired.sub(self.velocity.mul(mask)).mul(weight), arrived, progress: here.along.div(length) };
  },
});
