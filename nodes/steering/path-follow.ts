import { bool, defineNode, float, input, self, vec3, type Float, type Vec3 } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';
import { lengthOfLine, nearestOnLine, pointAlongLine } from '../shared/maths/polyline';

/** In metres of distance, for each metre along the path. */
const TIE_BREAK = 0.01;

export default defineNode({
  type: 'path-follow',
  title: 'Path Follow',
  help: 'Travels along a path, inside its corridor. At the end of an open path it stops, if minSpeed is 0, and reports "arrived".',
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
    const penalty = (along: Float): Float => {
      const gone = along.sub(before.value);
      const jump = closed.select(lapped(gone.add(length.mul(0.5))).sub(length.mul(0.5)), gone);
      const far = jump.abs().sub(halfWidth).max(0).mul(0.25).min(halfWidth);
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

    const toEnd = table.row(table.rowCount.sub(1)).xyz.sub(self.position).mul(mask);
    const remaining = length.sub(here.along);
    const isEnding = closed.not().and(remaining.lt(halfWidth.mul(2)));
    // A quarter of the response rate is the fastest approach that does not overshoot.
    const braking = remaining.max(toEnd.length()).mul(response).mul(0.25);
    const speed = closed.select(cruise, cruise.min(braking));
    const desired = isEnding.select(toEnd, onward.add(inward)).unit().mul(speed);

    // Once there it counts as there until it is well away, so that jostling reports nothing new.
    const wasThere = context.remember('arrived', float(0));
    const isNear = toEnd
      .length()
      .lt(wasThere.value.gt(0).select(halfWidth.mul(4).add(self.size), self.size.max(halfWidth.mul(0.5))));
    const arrived = closed
      .not()
      .and(isNear)
      .and(isEnding.or(wasThere.value.gt(0)));
    wasThere.keep(arrived.toFloat());
    context.event('arrived', arrived);
    return { force: desired.sub(self.velocity.mul(mask)).mul(weight), arrived, progress: here.along.div(length) };
  },
});
