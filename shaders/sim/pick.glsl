// Chooses with no branch. ANGLE makes a branch of each conditional operator, and each one in a loop doubles the time
// that SwiftShader takes to compile it. `mix` will not do: on Metal an overflow on the side not chosen spoils it.
int pick(bool condition, int yes, int no) {
  return no ^ ((yes ^ no) & -int(condition));
}

bool pick(bool condition, bool yes, bool no) {
  return pick(condition, int(yes), int(no)) != 0;
}

float pick(bool condition, float yes, float no) {
  return intBitsToFloat(pick(condition, floatBitsToInt(yes), floatBitsToInt(no)));
}

vec3 pick(bool condition, vec3 yes, vec3 no) {
  ivec3 bits = floatBitsToInt(no);
  return intBitsToFloat(bits ^ ((floatBitsToInt(yes) ^ bits) & -int(condition)));
}
