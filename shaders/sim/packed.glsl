// Reads lists that hold four integers a texel.
uniform int sortShift;

ivec4 four(isampler2D list, int texel) {
  return texelFetch(list, texelOf(texel, sortShift), 0);
}

int itemAt(isampler2D list, int index) {
  ivec4 items = four(list, index >> 2);
  ivec2 pair = (index & 2) == 0 ? items.xy : items.zw;
  return (index & 1) == 0 ? pair.x : pair.y;
}
