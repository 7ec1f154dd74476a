// Browsers differ in the last bit of Math.sin and its like. A city's layout has many exact ties, which that bit decides, so
// one link would give different towns. These use only arithmetic that all engines round alike. The method and the
// coefficients are fdlibm's, as in Node.

const SINE = [
  0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6, -2.5050760253406863e-8, 1.58969099521155e-10,
];
const SINE_CUBIC = -0.16666666666666632;
const COSINE = [
  0.0416666666666666, -0.001388888888887411, 2.480158728947673e-5, -2.7557314351390663e-7, 2.087572321298175e-9,
  -1.1359647557788195e-11,
];
const ARCTANGENT_EVEN = [
  0.3333333333333293, 0.14285714272503466, 0.09090887133436507, 0.06661073137387531, 0.049768779946159324,
  0.016285820115365782,
];
const ARCTANGENT_ODD = [
  -0.19999999999876483, -0.11111110405462356, -0.0769187620504483, -0.058335701337905735, -0.036531572744216916,
];
const EXPONENTIAL = [
  0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-5, -1.6533902205465252e-6, 4.1381367970572385e-8,
];

/** A constant in two parts, whose sum holds more bits than one number can. */
type Split = readonly [head: number, tail: number];

const QUARTER_TURN: Split = [1.5707963267341256, 6.077100506506192e-11];
const QUARTER_TURN_TAIL: Split = [6.077100506303966e-11, 2.0222662487959506e-21];
const HALF_TURN: Split = [Math.PI, 1.2246467991473532e-16];
const LN2: Split = [0.6931471803691238, 1.9082149292705877e-10];

function polynomial(coefficients: readonly number[], x: number): number {
  let sum = 0;
  for (let at = coefficients.length - 1; at >= 0; at--) sum = coefficients[at]! + x * sum;
  return sum;
}

function sineNearZero(x: number, tail: number, isReduced: boolean): number {
  const square = x * x;
  const cube = square * x;
  const rest = polynomial(SINE, square);
  if (!isReduced) return x + cube * (SINE_CUBIC + square * rest);
  return x - (square * (tail / 2 - cube * rest) - tail - cube * SINE_CUBIC);
}

function cosineNearZero(x: number, tail: number): number {
  const square = x * x;
  const size = Math.abs(x);
  // Taken from both terms, so that their difference loses no bits.
  const shared = size < 0.3 ? 0 : size > 0.78125 ? 0.28125 : Math.fround(size / 4);
  return 1 - shared - (square / 2 - shared - (square * (square * polynomial(COSINE, square)) - x * tail));
}

/** The sine of an angle and some more quarter turns. It is accurate for angles of up to a million. */
function sineTurned(angle: number, moreQuarters: number): number {
  const quarters = Math.abs(angle) < 0.785398483 ? 0 : Math.round(angle / (Math.PI / 2));
  let rough = angle - quarters * QUARTER_TURN[0];
  let over = quarters * QUARTER_TURN[1];
  if (Math.abs(rough - over) < Math.abs(angle) / 2 ** 17) {
    const finer = rough - quarters * QUARTER_TURN_TAIL[0];
    over = quarters * QUARTER_TURN_TAIL[1] - (rough - finer - quarters * QUARTER_TURN_TAIL[0]);
    rough = finer;
  }
  const x = rough - over;
  const tail = rough - x - over;
  const quadrant = quarters + moreQuarters;
  const size = quadrant & 1 ? cosineNearZero(x, tail) : sineNearZero(x, tail, quarters !== 0);
  return quadrant & 2 ? -size : size;
}

export function sin(angle: number): number {
  return angle === 0 ? angle : sineTurned(angle, 0);
}

export function cos(angle: number): number {
  return sineTurned(angle, 1);
}

/** A known angle near the one whose tangent is given, and the tangent of what is left. */
function knownAngleNear(tangent: number): [...Split, number] {
  if (tangent < 7 / 16) return [0, 0, tangent];
  if (tangent < 11 / 16) return [0.4636476090008061, 2.2698777452961687e-17, (2 * tangent - 1) / (2 + tangent)];
  if (tangent < 19 / 16) return [HALF_TURN[0] / 4, HALF_TURN[1] / 4, (tangent - 1) / (tangent + 1)];
  if (tangent < 39 / 16) return [0.982793723247329, 1.3903311031230998e-17, (tangent - 1.5) / (1 + 1.5 * tangent)];
  return [HALF_TURN[0] / 2, HALF_TURN[1] / 2, -1 / tangent];
}

export function atan2(y: number, x: number): number {
  const tangent = Math.abs(y / x);
  // On an axis, the language says what the answer is.
  if (!(tangent > 0 && tangent < 2 ** 60)) return Math.atan2(y, tangent > 0 ? 0 : x);
  const [head, tail, rest] = knownAngleNear(tangent);
  const square = rest * rest;
  const fourth = square * square;
  const series = square * polynomial(ARCTANGENT_EVEN, fourth) + fourth * polynomial(ARCTANGENT_ODD, fourth);
  const acute = head - (rest * series - tail - rest);
  return Math.sign(y) * (x > 0 ? acute : HALF_TURN[0] - (acute - HALF_TURN[1]));
}

/** For powers of up to 709. */
export function exp(power: number): number {
  if (power < -708) return 0;
  const doublings = Math.round(power / Math.LN2);
  const head = power - doublings * LN2[0];
  const tail = doublings * LN2[1];
  const x = head - tail;
  const bent = x - x * x * polynomial(EXPONENTIAL, x * x);
  return (1 - (tail - (x * bent) / (2 - bent) - head)) * 2 ** doublings;
}

export function hypot(x: number, y: number): number {
  const longer = Math.max(Math.abs(x), Math.abs(y));
  const share = Math.min(Math.abs(x), Math.abs(y)) / longer;
  return longer && Math.sqrt(1 + share * share) * longer;
}
