import { self, type Bool, type Float, type Job, type Motion, type Vec3 } from '../../../src/sdk';
import { lastWhere } from '../maths/tables';
import { shortWay } from '../maths/wrap';

/** As a share of the time: a few times the rounding of 32 bits, within which a time is a sample's own. */
const SAME_TIME = 4e-7;

/**
 * The agent's track at a time, from a table as table.ts lays it out. One who is absent waits where it will next appear,
 * so that its arrival is no move, and crosses no line.
 */
export function followTrack(table: Job, time: Float, period: Vec3): Motion & { readonly isPresent: Bool } {
  const track = table.row(self.id.toInt());
  const first = track.x.toInt();
  const count = track.y.toInt();
  const slack = time.abs().mul(SAME_TIME).add(1e-7);
  const index = lastWhere(count, (each) => table.row(first.add(each.mul(2))).w.le(time.add(slack)));
  const row = first.add(index.mul(2));
  const nextRow = first.add(index.add(1).min(count.sub(1)).mul(2));
  const from = table.row(row);
  const to = table.row(nextRow);
  const leaving = table.row(row.add(1));
  const arriving = table.row(nextRow.add(1));

  const since = time.sub(from.w);
  const isPast = since.gt(slack);
  const isBetween = isPast.and(leaving.w.gt(0));
  const share = since.div(to.w.sub(from.w));
  const move = shortWay(to.xyz.sub(from.xyz), period);
  // A plain mix of two velocities is too slow in a turn.
  const speed = leaving.xyz.length().mix(arriving.xyz.length(), share);
  const velocity = leaving.xyz.mix(arriving.xyz, share).unit().mul(speed);
  return {
    position: isBetween.select(from.xyz.add(move.mul(share)), isPast.select(to.xyz, from.xyz)),
    velocity: isBetween.select(velocity, isPast.select(arriving.xyz, leaving.xyz)),
    isPresent: isBetween.or(since.abs().le(slack)),
  };
}
