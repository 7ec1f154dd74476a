import { linearFromSrgb } from '../colour';
import { Recording, type Run, type Track } from './recording';
import SCRIPT from './routes.py?raw';
import { ROW, ROW_FLOATS, type Shot, type Sink } from './shot';
import { TextStream } from './text-stream';

/** In body lengths: how far a curve may stray from the simulated position at any frame. */
const TOLERANCE = 0.05;
const [BEFORE_DATA, AFTER_DATA] = SCRIPT.split('@DATA@') as [string, string];

/**
 * A script for Blender that makes each agent's route a Bézier curve, and a body that follows it in time. Everything
 * that differs between bakes is lines of JSON inside one string, so none of it can run.
 */
export async function writeRoutes(shot: Shot, sink: Sink): Promise<void> {
  const { title, fps, firstFrame, frameCount, species } = shot;
  const recording = await Recording.of(shot, sink);
  const lastFrame = firstFrame + frameCount - 1;
  const out = new TextStream(sink.write).text(BEFORE_DATA);
  out.text(`{"title":${inertString(title)},"fps":${fps},"firstFrame":${firstFrame},"lastFrame":${lastFrame}}\n`);
  const list = (values: ArrayLike<number>, decimals?: number): TextStream =>
    out.text('[').numbers(values, 0, values.length, ',', decimals).text(']');
  for (const { name, figure } of species) {
    out.text(`{"name":${inertString(name)},"points":`);
    list(figure.rest, 7).text(',"triangles":');
    list(figure.triangles).text(',"paint":');
    list(
      figure.paint.map((part, index) => (index % 4 < 3 ? linearFromSrgb(part) : part)),
      4,
    ).text('}\n');
  }
  for await (const track of recording.tracks()) {
    out
      .text(`[${species.indexOf(track.cast)},${track.id},`)
      .number(track.scale, 5)
      .text(',');
    list(track.colour.map(linearFromSrgb), 4);
    for (const run of track.runs) {
      const at = run[0] * ROW_FLOATS + ROW.orientation;
      out.text(',[[').numbers(track.rows, at, 4, ',', 5).text(']');
      for (const frame of knotsOf(track, run)) {
        out.text(`,[${firstFrame + frame},`).numbers(track.rows, frame * ROW_FLOATS + ROW.position, 3, ',');
        out
          .text(',')
          .numbers(slopeAt(track, run, frame), 0, 3, ',', 7)
          .text(']');
      }
      out.text(']');
    }
    out.text(']\n');
    if (out.isFull) await out.flush();
  }
  await out.text(AFTER_DATA).flush();
}

/** A JSON string in which nothing could end a Python string or line. Blender refuses a name with a null or half a character. */
function inertString(text: string): string {
  const whole = text.replace(/\p{Cs}/gu, '\uFFFD').replaceAll('\0', ' ');
  return `"${whole.replace(/[^\w ]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
}

/** Metres a frame, from the positions, since a velocity leaves out wind and the rise of the ground. */
function slopeAt({ rows }: Track, [first, last]: Run, frame: number): number[] {
  const [before, after] = [Math.max(frame - 1, first), Math.min(frame + 1, last)];
  return [0, 1, 2].map(
    (axis) => (rows[after * ROW_FLOATS + axis]! - rows[before * ROW_FLOATS + axis]!) / (after - before || 1),
  );
}

/** The few frames through which a cubic Hermite curve keeps within the tolerance, so that it is easy to edit. */
function knotsOf(track: Track, run: Run): number[] {
  const knots = [run[0]];
  const ends = run[1] > run[0] ? [run[1]] : [];
  while (ends.length > 0) {
    const [from, to] = [knots.at(-1)!, ends.at(-1)!];
    if (fits(track, run, from, to)) knots.push(ends.pop()!);
    else ends.push((from + to) >> 1);
  }
  return knots;
}

function fits(track: Track, run: Run, from: number, to: number): boolean {
  const { rows, cast } = track;
  const [leaving, reaching] = [slopeAt(track, run, from), slopeAt(track, run, to)];
  const span = to - from;
  for (let frame = from + 1; frame < to; frame++) {
    const part = (frame - from) / span;
    const rest = 1 - part;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const [start, end] = [rows[from * ROW_FLOATS + axis]!, rows[to * ROW_FLOATS + axis]!];
      const bend = span * part * rest * (rest * leaving[axis]! - part * reaching[axis]!);
      const error = start + (end - start) * part * part * (3 - 2 * part) + bend - rows[frame * ROW_FLOATS + axis]!;
      squared += error * error;
    }
    if (Math.sqrt(squared) > TOLERANCE * cast.figure.size) return false;
  }
  return true;
}
