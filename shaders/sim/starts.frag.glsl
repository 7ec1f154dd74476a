// Finds the first sorted slot of each cell. A first pass does so for a few cells, the marks, and the second searches only
// between two marks.
uniform isampler2D keys;
uniform int count;
uniform int cellShift;
out int start;

#ifdef BETWEEN_MARKS
uniform isampler2D marks;
uniform int markShift;

int markAt(int index) {
  return texelFetch(marks, texelOf(index, markShift), 0).x;
}
#endif

void main() {
  int cell = slotAt(gl_FragCoord.xy, cellShift);
  int low = 0;
  int high = (count + 3) >> 2;
  int last = high - 1;
#ifdef BETWEEN_MARKS
  low = markAt(cell >> MARK_BITS) >> 2;
  high = markAt((cell >> MARK_BITS) + 1) >> 2;
#else
  cell <<= MARK_BITS;
#endif
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isBefore = four(keys, middle).w < cell;
    low = pick(isBefore, middle + 1, low);
    high = pick(isBefore, high, middle);
  }
  ivec4 before = ivec4(lessThan(four(keys, min(low, last)), ivec4(cell)));
  start = min(low * 4 + before.x + before.y + before.z, count);
}
