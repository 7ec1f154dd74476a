// Adds up each BLOCK of sorted amounts, so that a cell on which everyone stands needs no long loop.
uniform isampler2D amounts;
uniform int count;
uniform int blockShift;
out float total;

void main() {
  int first = slotAt(gl_FragCoord.xy, blockShift) * (BLOCK / 4);
  int end = min(first + BLOCK / 4, count >> 2);
  vec4 sums = vec4(0.0);
  for (int texel = first; texel < end; texel++) sums += intBitsToFloat(four(amounts, texel));
  total = (sums.x + sums.y) + (sums.z + sums.w);
}
