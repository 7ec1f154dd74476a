import { fittedSet, neighbourIn, neighbourValue, self, STATUS } from '../../../src/sdk';
import type { Bool, NeighbourSet } from '../../../src/sdk';
import { anyIn } from '../neighbours/any';

/** Whether an unborn agent overlaps any of some others. The living do not search, so it costs them next to nothing. */
export function lacksRoomAmong(species: NeighbourSet['species']): Bool {
  // Twice the distance at which they touch, since one may stand higher than the other.
  const set = fittedSet(species, { radius: ({ radius }) => self.radius.add(radius).mul(2) });
  const gap = neighbourIn(set).offset.mul(self.freedom).length();
  const overlaps = gap.lt(self.radius.add(neighbourValue(set, self.radius)));
  return anyIn(set, overlaps, self.status.eq(STATUS.unborn));
}
