import { bool, self, type Bool, type Float } from '../../../src/sdk';

/** As a share of a walker's height. What ends within this of its floor holds that floor up, or lies flat on it. */
const FLUSH = 0.02;
/** In metres: how far off a solid of another floor seems. */
const ELSEWHERE = 1e9;

/** Whether what lies between two heights is in the way of someone whose feet are at a third. Off a level, all is. */
export function isInWay(bottom: Float, top: Float, feet: Float = self.position.y): Bool {
  const flush = self.size.mul(FLUSH);
  const isAboveFloor = top.gt(feet.add(flush)).or(bottom.gt(feet.sub(flush)));
  return self.isOnFloor.select(isAboveFloor.and(bottom.lt(feet.add(self.size))), bool(true));
}

/** A distance on the map to a solid, or a vast one if the solid is on another floor. */
export function onOwnFloor(distance: Float, middle: Float, halfHeight: Float, feet: Float): Float {
  const isMet = isInWay(middle.sub(halfHeight), middle.add(halfHeight), feet);
  return self.isOnFloor.select(isMet.select(distance, ELSEWHERE), distance);
}
