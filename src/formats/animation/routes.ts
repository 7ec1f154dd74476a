import { linearFromSrgb } from '../colour';
import { Recording } from './recording';
import { fitRoute } from './route-curve';
import SCRIPT from './routes.py?raw';
import type { Shot, Sink } from './shot';
import { TextStream } from './text-stream';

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
    const paint = figure.paint.map((part, index) => (index % 4 < 3 ? linearFromSrgb(part) : part));
    list(paint, 4).text('}\n');
  }
  for await (const track of recording.tracks()) {
    out.text(`[${species.indexOf(track.cast)},${track.id},`);
    out.number(track.scale, 5).text(',');
    list(track.colour.map(linearFromSrgb), 4);
    for (const run of track.runs) {
      const { knots, progress } = fitRoute(track, run);
      out.text(`,[${firstFrame + run[0]},`);
      const numbers = knots.flatMap(({ position, heading, distance }) => [...position, ...heading, distance]);
      list(numbers, 5).text(',');
      list(progress, 4).text(']');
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
