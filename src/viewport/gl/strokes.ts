import type { Regl } from 'regl';
import type { Stroke } from '../guides';
import type { View } from '../types';
import { command, floatsIn, SEE_THROUGH, Vertices, type Draw, type Values } from './commands';

const LAYOUT = { start: 3, end: 3, corner: 3, paint: 4 } as const;
const CORNERS = [[0, -1], [1, -1], [1, 1], [0, -1], [1, 1], [0, 1]] as const; // prettier-ignore

/** Lines and dots. They are not instances, which software GL draws one by one. */
export class Strokes {
  private readonly vertices: Vertices;
  private readonly passes: { readonly draw: Draw; readonly strength: number }[];
  private strokes: readonly Stroke[] = [];

  /** `hiddenStrength` is how much of a stroke shows through what is in front of it. */
  constructor(regl: Regl, hiddenStrength: number) {
    const pass = (func: '<=' | '>', strength: number): (typeof this.passes)[number] => ({
      draw: command(regl, ['segment', 'stroke.vert'], ['stroke.frag'], {
        ...SEE_THROUGH,
        depth: { mask: false, func },
      }),
      strength,
    });
    this.vertices = new Vertices(regl, LAYOUT);
    this.passes = [pass('>', hiddenStrength), pass('<=', 1)].filter(({ strength }) => strength > 0);
  }

  draw(strokes: readonly Stroke[], values: Values, { width, height }: View): void {
    if (strokes !== this.strokes) this.vertices.fill(floatsOf(strokes));
    this.strokes = strokes;
    const { attributes, count } = this.vertices;
    for (const { draw, strength } of this.passes)
      draw({ ...values, ...attributes, count, strength, viewSize: [width, height] });
  }
}

function floatsOf(strokes: readonly Stroke[]): Float32Array {
  const floats = new Float32Array(strokes.length * CORNERS.length * floatsIn(LAYOUT));
  let at = 0;
  for (const { from, to, colour, opacity, width } of strokes) {
    for (const corner of CORNERS) {
      for (let axis = 0; axis < 3; axis++) {
        floats[at + axis] = from[axis]!;
        floats[at + 3 + axis] = to[axis]!;
        floats[at + 6 + axis] = corner[axis] ?? width;
        floats[at + 9 + axis] = colour[axis]!;
      }
      floats[at + 12] = opacity;
      at += 13;
    }
  }
  return floats;
}
