import type { Stroke } from '../guides';
import { css } from '../palette';
import type { Pen } from './scenery';

/** A canvas draws many short paths far faster than one long one. */
const STROKES_PER_PATH = 32;

/** Draws in metres. `pixel` is the metres in a CSS pixel. */
export function drawStrokes(pen: Pen, strokes: readonly Stroke[], pixel: number): void {
  pen.save();
  pen.lineCap = 'round';
  for (let at = 0; at < strokes.length;) {
    const { colour, opacity, width } = strokes[at]!;
    const end = Math.min(at + STROKES_PER_PATH, strokes.length);
    pen.beginPath();
    for (; at < end; at++) {
      const next = strokes[at]!;
      if (next.colour !== colour || next.opacity !== opacity || next.width !== width) break;
      pen.moveTo(next.from[0], next.from[2]);
      // A line of no length is left out, ends and all.
      pen.lineTo(next.to[0] + pixel / 20, next.to[2]);
    }
    pen.strokeStyle = css(colour, opacity);
    pen.lineWidth = width * pixel;
    pen.stroke();
  }
  pen.restore();
}
