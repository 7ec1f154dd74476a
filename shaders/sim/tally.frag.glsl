// One round of a tally: each texel totals FAN_IN of the round before. Two bits of `how` say what is done to each lane.
uniform sampler2DArray parts;
uniform int layer;
uniform int count;
uniform int shift;
uniform int totalShift;
uniform int first;
uniform int how;
out vec4 total;

void main() {
  int start = (slotAt(gl_FragCoord.xy, totalShift) - first) * FAN_IN;
  vec4 sum = vec4(0.0);
  vec4 least = vec4(HUGE);
  vec4 most = vec4(-HUGE);
  for (int slot = start; slot < min(start + FAN_IN, count); slot++) {
    vec4 part = texelFetch(parts, ivec3(texelOf(slot, shift), layer), 0);
    sum += part;
    least = min(least, part);
    most = max(most, part);
  }
  ivec4 kinds = (ivec4(how) >> ivec4(0, 2, 4, 6)) & 3;
  total = mix(mix(sum, least, equal(kinds, ivec4(1))), most, equal(kinds, ivec4(2)));
}
