// A GPU divides by multiplying with a reciprocal, so 41 / 41 can fall just short of 1, and its roots are as rough.
// These round as the CPU does. The remainder is worked out in integers, which no driver rearranges.
uint digitsOf(float value) {
  return (floatBitsToUint(value) & 0x7fffffu) | 0x800000u;
}

int exponentOf(float value) {
  return (floatBitsToInt(value) >> 23) & 255;
}

float corrected(float rough, uint divisor, float dividend, int shift, float rate) {
  int remainder = int((digitsOf(dividend) << (shift & 31)) - digitsOf(rough) * divisor);
  float digits = float(digitsOf(rough)) + rate * float(remainder) / float(divisor);
  float lastPlace = intBitsToFloat((floatBitsToInt(rough) & ~0x7fffff) - (23 << 23));
  return pick(uint(exponentOf(rough) - 24) < 231u, digits * lastPlace, rough);
}

float exactDivide(float a, float b) {
  float rough = pick(abs(b) < TINY, 0.0, a / b);
  return corrected(rough, digitsOf(b), a, exponentOf(a) - exponentOf(b) - exponentOf(rough) + 150, 1.0);
}

float exactSqrt(float a) {
  float rough = sqrt(max(a, 0.0));
  return corrected(rough, digitsOf(rough), a, exponentOf(a) - 2 * exponentOf(rough) + 150, 0.5);
}
