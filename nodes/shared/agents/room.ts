import { countOf, neighbourIn, neighbourSet, neighbourValue, self, STATUS } from '../../../src/sdk';
import type { Bool, NeighbourSet } from '../../../src/sdk';

/** Whether an unborn agent overlaps any of some others. The living search nowhere, so it costs them next to nothing. */
export function lacksRoomAmong({ species, radius }: NeighbourSet): Bool {
  const set = neighbourSet(species, self.status.eq(STATUS.unborn).select(radius, 0));
  const gap = neighbourIn(set).offset.mul(self.freedom).length();
  return countOf(set, gap.lt(self.radius.add(neighbourValue(set, self.radius)))).gt(0);
}
