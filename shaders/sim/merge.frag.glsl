// One round of a merge sort. Each texel finds by bisection where its four items come from (the "merge path"),
// so a sort takes log n passes where a bitonic one takes about log² n / 2.
uniform isampler2D keysBefore;
uniform isampler2D slotsBefore;
uniform int run;
uniform int total;
layout(location = 0) out ivec4 keys;
layout(location = 1) out ivec4 slots;

ivec4 fourFrom(isampler2D list, int index) {
  int last = (total >> 2) - 1;
  ivec4 a = four(list, min(index >> 2, last));
  ivec4 b = four(list, min((index >> 2) + 1, last));
  bool isFar = (index & 2) != 0;
  ivec4 near = isFar ? ivec4(a.zw, b.xy) : a;
  return (index & 1) == 0 ? near : ivec4(near.yzw, isFar ? b.z : b.x);
}

ivec4 keysFrom(int index, int end) {
  return max(fourFrom(keysBefore, index), ivec4(greaterThanEqual(index + ivec4(0, 1, 2, 3), ivec4(end))) * (PAST_THE_END + 1));
}

ivec2 takeLeast(inout ivec4 leftKeys, inout ivec4 leftSlots, inout ivec4 rightKeys, inout ivec4 rightSlots) {
  bool isLeft = leftKeys.x <= rightKeys.x;
  ivec2 taken = isLeft ? ivec2(leftKeys.x, leftSlots.x) : ivec2(rightKeys.x, rightSlots.x);
  leftKeys = isLeft ? leftKeys.yzww : leftKeys;
  leftSlots = isLeft ? leftSlots.yzww : leftSlots;
  rightKeys = isLeft ? rightKeys : rightKeys.yzww;
  rightSlots = isLeft ? rightSlots : rightSlots.yzww;
  return taken;
}

void main() {
  int first = min(slotAt(gl_FragCoord.xy, sortShift) * 4, total - 4);
  int left = first & -(2 * run);
  int right = min(left + run, total);
  int end = min(right + run, total);
  int before = first - left;

  int low = max(0, before - (end - right));
  int high = min(before, right - left);
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isTaken = itemAt(keysBefore, left + middle) <= itemAt(keysBefore, right + before - 1 - middle);
    low = isTaken ? middle + 1 : low;
    high = isTaken ? high : middle;
  }

  ivec4 leftKeys = keysFrom(left + low, right), leftSlots = fourFrom(slotsBefore, left + low);
  ivec4 rightKeys = keysFrom(right + before - low, end), rightSlots = fourFrom(slotsBefore, right + before - low);
  ivec2 a = takeLeast(leftKeys, leftSlots, rightKeys, rightSlots);
  ivec2 b = takeLeast(leftKeys, leftSlots, rightKeys, rightSlots);
  ivec2 c = takeLeast(leftKeys, leftSlots, rightKeys, rightSlots);
  ivec2 d = takeLeast(leftKeys, leftSlots, rightKeys, rightSlots);
  keys = ivec4(a.x, b.x, c.x, d.x);
  slots = ivec4(a.y, b.y, c.y, d.y);
}
