// Finds the first sorted slot of each cell.
uniform isampler2D keys;
uniform int count;
uniform int cellShift;
out int start;

void main() {
  int cell = slotAt(gl_FragCoord.xy, cellShift);
  int low = 0;
  int high = (count + 3) >> 2;
  int last = high - 1;
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isBefore = four(keys, middle).w < cell;
    low = isBefore ? middle + 1 : low;
    high = isBefore ? high : middle;
  }
  ivec4 before = ivec4(lessThan(four(keys, min(low, last)), ivec4(cell)));
  start = min(low * 4 + before.x + before.y + before.z, count);
}
