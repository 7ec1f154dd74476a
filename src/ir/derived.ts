import type { Derived, ValueType } from './operations';
import { raised } from './power';
import { float, int, operate, vec3, type Float, type Int, type Value, type Vec3 } from './value';

// Each of these is composed from primitives, so every back end guards the same cases and rounds the same way.
// GPUs promise only 11 bits of a sine and WebAssembly has none at all, hence the series.

/** A divisor below this counts as zero. */
export const TINY = 1e-30;

const rawDivide = (a: Float, b: Float): Float => operate('rawDivide', 'float', a, b);
const rawToInt = (a: Float): Int => operate('rawToInt', 'int', a);
const bitsOf = (a: Float): Int => operate('floatToBits', 'int', a);
const fromBits = (a: Int): Float => operate('bitsToFloat', 'float', a);

function polynomial(x: Float, coefficients: readonly number[]): Float {
  return coefficients.slice(0, -1).reduceRight((sum, c) => sum.mul(x).add(c), float(coefficients.at(-1)!));
}

/** Takes whole turns off an angle. 2π is split in two so that the first product is exact. */
function withinHalfTurn(angle: Float): Float {
  const inTurns = angle.mul(1 / (2 * Math.PI));
  const turns = inTurns.add(0.5).floor();
  const nearly = angle.sub(turns.mul(6.28125));
  return nearly.sub(turns.mul(2 * Math.PI - 6.28125)).clamp(-Math.PI, Math.PI);
}

function sineWithinQuarterTurn(x: Float): Float {
  return x.mul(polynomial(x.mul(x), [1, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880, -1 / 39916800]));
}

function sin(angle: Float): Float {
  const x = withinHalfTurn(angle);
  return sineWithinQuarterTurn(x.min(float(Math.PI).sub(x)).max(float(-Math.PI).sub(x)));
}

function atan2(y: Float, x: Float): Float {
  const ratio = x.abs().min(y.abs()).div(x.abs().max(y.abs()));
  const isLarge = ratio.gt(Math.SQRT2 - 1);
  const t = isLarge.select(rawDivide(ratio.sub(1), ratio.add(1)), ratio);
  const series = t.mul(polynomial(t.mul(t), [1, -1 / 3, 1 / 5, -1 / 7, 1 / 9, -1 / 11, 1 / 13, -1 / 15]));
  const octant = series.add(isLarge.select(Math.PI / 4, 0));
  const isSteep = y.abs().gt(x.abs());
  const quadrant = isSteep.select(float(Math.PI / 2).sub(octant), octant);
  const half = x.lt(0).select(float(Math.PI).sub(quadrant), quadrant);
  return y.lt(0).select(half.neg(), half);
}

function exp(power: Float): Float {
  const x = power.clamp(-87, 88);
  const doublings = x.mul(Math.LOG2E).add(0.5).floor();
  const rest = x.sub(doublings.mul(0.6875)).sub(doublings.mul(Math.LN2 - 0.6875));
  const series = polynomial(rest, [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720, 1 / 5040]);
  return series.mul(fromBits(rawToInt(doublings).add(127).shiftLeft(23)));
}

function log(value: Float): Float {
  const bits = bitsOf(value.max(TINY));
  const mantissa = fromBits(operate('bitOr', 'int', bits.bitAnd(0x007fffff), int(0x3f800000)));
  const isHigh = mantissa.gt(Math.SQRT2);
  const nearOne = isHigh.select(mantissa.mul(0.5), mantissa);
  const exponent = bits.shiftRight(23).sub(127).toFloat().add(isHigh.toFloat());
  const t = rawDivide(nearOne.sub(1), nearOne.add(1));
  return t.mul(polynomial(t.mul(t), [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9])).add(exponent.mul(Math.LN2));
}

/** The constants are those of Chris Wellons' public-domain "lowbias32". */
function hash(state: Int, next: Int): Int {
  let bits = state.add(next.add(1).mul(0x9e3779b9));
  bits = bits.bitXor(bits.shiftRight(16)).mul(0x7feb352d);
  bits = bits.bitXor(bits.shiftRight(15)).mul(0x846ca68b);
  return bits.bitXor(bits.shiftRight(16));
}

/** Gradient noise on a cubic lattice. */
function noise(point: Vec3, seed: Int): Float {
  const cell = point.floor();
  const inside = point.sub(cell);
  const cubed = inside.mul(inside).mul(inside);
  const ease = cubed.mul(inside.mul(inside.mul(6).sub(15)).add(10));
  const base = cell.x.toInt().mul(0x1b873593).add(cell.y.toInt().mul(0x27d4eb2f)).add(cell.z.toInt());
  const corner = (x: number, y: number, z: number): Float => {
    const bits = seed.hash(base.add(x * 0x1b873593 + y * 0x27d4eb2f + z));
    const part = (shift: number): Float => bits.shiftRight(shift).bitAnd(1023).toFloat();
    return vec3(part(2), part(12), part(22))
      .sub(511.5)
      .dot(inside.sub(vec3(x, y, z)));
  };
  const line = (y: number, z: number): Float => corner(0, y, z).mix(corner(1, y, z), ease.x);
  const face = (z: number): Float => line(0, z).mix(line(1, z), ease.y);
  const blended = face(0).mix(face(1), ease.z);
  return blended.mul(1.5 / 511.5).clamp(-1, 1);
}

export interface Derivation {
  readonly parameters: readonly ValueType[];
  readonly build: (...args: never[]) => Value;
}

const ofFloat = (build: (a: Float) => Value): Derivation => ({ parameters: ['float'], build });
const ofFloats = (build: (a: Float, b: Float) => Value): Derivation => ({ parameters: ['float', 'float'], build });
const ofVector = (build: (a: Vec3) => Value): Derivation => ({ parameters: ['vec3'], build });
const ofVectors = (build: (a: Vec3, b: Vec3) => Value): Derivation => ({ parameters: ['vec3', 'vec3'], build });

export const DERIVED: Readonly<Record<Derived, Derivation>> = {
  divide: ofFloats((a, b) => b.abs().lt(TINY).select(0, rawDivide(a, b))),
  sqrt: ofFloat((a) => operate('rawSqrt', 'float', a.max(0))),
  toInt: ofFloat((a) => rawToInt(a.clamp(-2e9, 2e9))),
  isFinite: ofFloat((a) => bitsOf(a).bitAnd(0x7fffffff).lt(0x7f800000)),
  dot: ofVectors((a, b) => a.x.mul(b.x).add(a.y.mul(b.y)).add(a.z.mul(b.z))),
  cross: ofVectors((a, b) =>
    vec3(a.y.mul(b.z).sub(a.z.mul(b.y)), a.z.mul(b.x).sub(a.x.mul(b.z)), a.x.mul(b.y).sub(a.y.mul(b.x))),
  ),
  length: ofVector((a) => operate('rawSqrt', 'float', a.dot(a))),
  unit: ofVector((a) => a.div(a.length())),
  limit: {
    parameters: ['vec3', 'float'],
    build(a: Vec3, most: Float): Vec3 {
      const length = a.length();
      return a.mul(length.gt(most).select(most.max(0).div(length), 1));
    },
  },
  sin: ofFloat(sin),
  cos: ofFloat((angle) => sineWithinQuarterTurn(float(Math.PI / 2).sub(withinHalfTurn(angle).abs()))),
  atan2: ofFloats(atan2),
  acos: ofFloat((a) => float(1).sub(a).mul(a.add(1)).sqrt().atan2(a)),
  exp: ofFloat(exp),
  log: ofFloat(log),
  power: ofFloats(raised),
  hash: { parameters: ['int', 'int'], build: hash },
  noise: { parameters: ['vec3', 'int'], build: noise },
};
