import { float, vec3, type Float, type Int, type Vec3 } from '../../../src/sdk';

const COLUMN_STEP = 0x1b873593;
const ROW_STEP = 0x27d4eb2f;

/** Gradient noise over x and z, from about −1 to 1, for a quarter of the work of noise in three dimensions. */
export function mapNoise(point: Vec3, seed: Int): Float {
  const column = point.x.floor();
  const row = point.z.floor();
  const x = point.x.sub(column);
  const z = point.z.sub(row);
  const base = column.toInt().mul(COLUMN_STEP).add(row.toInt().mul(ROW_STEP)).add(seed);
  const corner = (across: number, down: number): Float => {
    const stir = (bits: Int, by: number): Int => bits.bitXor(bits.shiftRight(15)).mul(by);
    const bits = stir(stir(base.add(across * COLUMN_STEP + down * ROW_STEP), 0x7feb352d), 0x846ca68b);
    const slopeX = bits.shiftRight(22);
    const slopeZ = bits.shiftRight(12).bitAnd(1023);
    const riseX = slopeX.toFloat().sub(511.5).mul(x.sub(across));
    return riseX.add(slopeZ.toFloat().sub(511.5).mul(z.sub(down)));
  };
  const ease = (t: Float): Float =>
    t
      .mul(t)
      .mul(t)
      .mul(t.mul(t.mul(6).sub(15)).add(10));
  const across = ease(x);
  const line = (down: number): Float => corner(0, down).mix(corner(1, down), across);
  return line(0)
    .mix(line(1), ease(z))
    .mul(1.5 / 511.5);
}

const OCTAVES = 3;

/** Ever finer noises, each given a shape and then counted less. The weights sum to 1. */
export function layeredNoise(point: Vec3, seed: Int, shape: (noise: Float) => Float): Float {
  let total = float(0);
  let at = point;
  for (let octave = 0; octave < OCTAVES; octave++) {
    // Each is turned against the last, so that their lattices do not line up.
    at = vec3(at.x.mul(0.8).add(at.z.mul(0.6)).add(0.37), 0, at.z.mul(0.8).sub(at.x.mul(0.6)).add(0.61));
    total = total.add(shape(mapNoise(at, seed.hash(octave))).mul((0.4 ** octave * 0.6) / (1 - 0.4 ** OCTAVES)));
    at = at.mul(2.1);
  }
  return total;
}

/** From 0 to 1, with features about one unit wide. */
export function rollingNoise(point: Vec3, seed: Int): Float {
  const signed = layeredNoise(point, seed, (noise) => noise);
  return signed.mul(0.9).add(0.5).saturate();
}
