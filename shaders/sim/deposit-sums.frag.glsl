// Each cell finds its run of the sorted deposits, and adds it to one of its sums. So nothing is blended.
uniform isampler2D keys;
uniform isampler2D amounts;
uniform sampler2D blocks;
uniform sampler2D sumsBefore;
uniform int isFirst;
uniform int sum;
uniform int columns;
uniform int count;
uniform int blockShift;
out vec4 sums;

int firstOf(int key) {
  int low = 0;
  int high = count;
  while (low < high) {
    int middle = (low + high) >> 1;
    bool isBefore = itemAt(keys, middle) < key;
    low = isBefore ? middle + 1 : low;
    high = isBefore ? high : middle;
  }
  return low;
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  int key = cell.y * columns + cell.x;
  float total = 0.0;
  for (int at = firstOf(key); at < count && itemAt(keys, at) == key;) {
    bool isBlock = (at & (BLOCK - 1)) == 0 && at + BLOCK <= count && itemAt(keys, at + BLOCK - 1) == key;
    total += isBlock ? texelFetch(blocks, texelOf(at / BLOCK, blockShift), 0).x : intBitsToFloat(itemAt(amounts, at));
    at += isBlock ? BLOCK : 1;
  }
  sums = isFirst == 1 ? vec4(0.0) : texelFetch(sumsBefore, cell, 0);
  sums += vec4(equal(ivec4(sum), ivec4(0, 1, 2, 3))) * total;
}
