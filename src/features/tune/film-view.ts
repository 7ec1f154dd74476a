import type { Triple } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import { centreAlong } from '../../simulation/measures/order';
import { widestDirections } from '../../simulation/measures/shape';
import { dot, type Vector } from '../../study/tuning/matrix';
import type { Film, Shot } from '../../study/tuning/film';

/** Stragglers beyond this share of the agents may fall outside the picture. */
const FRAMED_SHARE = 0.95;
const MARGIN = 1.15;
const LEAST_PIXELS = 3;
const FROM_ABOVE = [[1, 0, 0], [0, 0, 1]] as const; // prettier-ignore
/** A flock that spans this much of a wrapping axis has no centre along it to follow. */
const FILLING = 0.2;

/** Draws a film from the side on which its flock is widest, and follows the flock. */
export class FilmView {
  private readonly centres: readonly Vector[];
  private readonly axes: readonly Vector[];
  /** How far the flock reaches from its centre, across and down the picture. */
  private readonly reach: readonly number[];

  constructor(private readonly film: Film) {
    const { frames, period } = film;
    const all = frames.map((shots) => Float32Array.from(shots.flatMap(({ positions }) => [...positions])));
    const last = all.at(-1)!;
    const isFilled = [0, 1, 2].map((axis) => fills(last, axis, period[axis]!));
    this.centres = all.map((positions) =>
      period.map((size, axis) => (isFilled[axis] ? 0 : centreAlong(positions, axis, size))),
    );
    this.axes = film.isOnMap || last.length < 12 ? FROM_ABOVE : widestDirections(last, period);
    const offsets = [0, all.length - 1].flatMap((frame) => this.offsetsIn(all[frame]!, frame));
    const body = Math.max(...film.species.map(({ size }) => size));
    this.reach = this.axes.map((axis) => {
      const lengths = offsets.map((offset) => Math.abs(dot(offset, axis))).sort((a, b) => a - b);
      return MARGIN * (lengths[Math.floor(FRAMED_SHARE * lengths.length)] ?? 0) + 2 * body;
    });
  }

  draw(context: CanvasRenderingContext2D, frame: number): void {
    const { width, height } = context.canvas;
    const scale = Math.min(width / this.reach[0]!, height / this.reach[1]!) / 2;
    context.clearRect(0, 0, width, height);
    for (const [species, shot] of this.film.frames[frame]!.entries()) {
      const { colour, size } = this.film.species[species]!;
      // A dark species would be lost on the dark picture.
      context.fillStyle = `color-mix(in oklab, ${colour} 70%, white)`;
      const length = Math.max(LEAST_PIXELS * devicePixelRatio, size * scale * (this.film.isOnMap ? 0.6 : 1));
      this.drawShot(context, shot, frame, scale, length);
    }
  }

  private drawShot(context: CanvasRenderingContext2D, shot: Shot, frame: number, scale: number, length: number): void {
    const { width, height } = context.canvas;
    const onPicture = (vector: Vector): [number, number] => [dot(vector, this.axes[0]!), dot(vector, this.axes[1]!)];
    context.beginPath();
    for (const [agent, offset] of this.offsetsIn(shot.positions, frame).entries()) {
      const [across, down] = onPicture(offset);
      const [x, y] = [width / 2 + across * scale, height / 2 + down * scale];
      const [vx, vy] = onPicture([...shot.velocities.subarray(3 * agent, 3 * agent + 3)]);
      const angle = Math.atan2(vy, vx);
      const [dx, dy] = [(Math.cos(angle) * length) / 2, (Math.sin(angle) * length) / 2];
      context.moveTo(x + dx, y + dy);
      context.lineTo(x - dx - dy / 2, y - dy + dx / 2);
      context.lineTo(x - dx + dy / 2, y - dy - dx / 2);
    }
    context.fill();
  }

  private offsetsIn(positions: Float32Array, frame: number): Triple[] {
    const offset = (agent: number, axis: 0 | 1 | 2): number =>
      shortWay(positions[3 * agent + axis]! - this.centres[frame]![axis]!, this.film.period[axis]);
    return Array.from({ length: positions.length / 3 }, (_, each) => [
      offset(each, 0),
      offset(each, 1),
      offset(each, 2),
    ]);
  }
}

function fills(positions: Float32Array, axis: number, period: number): boolean {
  const centre = centreAlong(positions, axis, period);
  const along = positions.filter((_, at) => at % 3 === axis);
  const squares = along.reduce((sum, each) => sum + shortWay(each - centre, period) ** 2, 0);
  return period > 0 && Math.sqrt(squares / along.length) > FILLING * period;
}
