import type { Figure } from './shot';

const MOST_SHADES = 64;
/** Colours nearer than this share a shade. */
const ALIKE = 0.06;

/** sRGB for each vertex of a body, for an agent of some colour. */
export function paintBody({ paint }: Pick<Figure, 'paint'>, colour: ArrayLike<number>): Float32Array<ArrayBuffer> {
  return new Float32Array((paint.length / 4) * 3).map((_, index) => {
    const vertex = Math.floor(index / 3) * 4;
    const own = colour[index % 3]!;
    return own + (paint[vertex + (index % 3)]! - own) * paint[vertex + 3]!;
  });
}

/** The few colours in which a species' agents are shown, since each needs a mesh of its own. */
export class ShadeTable {
  readonly shades: Float32Array[] = [];
  private readonly known = new Map<number, number>();

  /** The index of the shade for the colour that starts at `at`. */
  shadeOf(values: Float32Array, at: number): number {
    const key = ((values[at]! * 63) << 12) | ((values[at + 1]! * 63) << 6) | (values[at + 2]! * 63);
    if (!this.known.has(key)) this.known.set(key, this.choose(values.slice(at, at + 3)));
    return this.known.get(key)!;
  }

  private choose(colour: Float32Array): number {
    const distances = this.shades.map((shade) =>
      Math.sqrt(shade.reduce((sum, part, lane) => sum + (part - colour[lane]!) * (part - colour[lane]!), 0)),
    );
    const least = Math.min(...distances);
    return least < ALIKE || distances.length === MOST_SHADES ? distances.indexOf(least) : this.shades.push(colour) - 1;
  }
}
