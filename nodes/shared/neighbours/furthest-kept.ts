import { float, narrowed, neighbourIn, procedure } from '../../../src/sdk';
import type { Float, NeighbourSet } from '../../../src/sdk';
import { comesBefore, type Rank } from './rank';

const NOBODY = 3e38;
/** Shares of the radius. In a crowd the nearest lie within the first, and the many beyond it are never visited. */
const FIRST_REACH = 1 / 3;
const SECOND_REACH = 0.55;

/** Keeps the nearest in order by insertion, and gives the rank of the last. With too few, that is further than any. */
export function furthestKept(all: NeighbourSet, wanted: Float, capacity: number): Rank {
  const count = wanted.toInt().clamp(1, capacity);
  const { radius } = all;
  return procedure((block) => {
    const distances = block.array('float', capacity);
    const ids = block.array('float', capacity);
    const lastDistance = block.variable(float(NOBODY));
    const lastId = block.variable(float(0));
    const reach = block.variable(radius.mul(FIRST_REACH));
    block.repeat(3, 3, (look, turn) => {
      look.repeat(count, capacity, (fill, index) => fill.write(distances, index, float(NOBODY)));
      const within = look.get(reach);
      const set = narrowed(all, { within });
      look.forEachNeighbour(set, (visit) => {
        const other = neighbourIn(set);
        const last = { distanceSquared: visit.get(lastDistance), id: visit.get(lastId) };
        visit.when(comesBefore(other, last), (insert) => {
          const gap = insert.variable(count.sub(1));
          insert.repeat(count.sub(1), capacity, (shift) => {
            const to = shift.get(gap);
            const ahead = { distanceSquared: shift.read(distances, to.sub(1)), id: shift.read(ids, to.sub(1)) };
            shift.breakIf(comesBefore(ahead, other));
            shift.write(distances, to, ahead.distanceSquared);
            shift.write(ids, to, ahead.id);
            shift.set(gap, to.sub(1));
          });
          insert.write(distances, insert.get(gap), other.distanceSquared);
          insert.write(ids, insert.get(gap), other.id);
          insert.set(lastDistance, insert.read(distances, count.sub(1)));
          insert.set(lastId, insert.read(ids, count.sub(1)));
        });
      });
      look.breakIf(look.get(lastDistance).lt(NOBODY).or(within.ge(radius)));
      const hasAThird = look.read(distances, count.toFloat().div(3).toInt()).lt(NOBODY);
      look.set(reach, turn.eq(0).and(hasAThird).select(radius.mul(SECOND_REACH), radius));
    });
    return { distanceSquared: block.get(lastDistance), id: block.get(lastId) };
  });
}
