import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Output, Quality } from 'mediabunny';
import { Mp4OutputFormat, WebMOutputFormat, type VideoCodec } from 'mediabunny';
import { drawnSpeciesOf } from '../../bake/instances';
import { bitrateFor, viewToKeep, type PictureSize } from '../../bake/picture';
import { Playhead } from '../../bake/playhead';
import { frameCountOf, timeOf, type Timeline } from '../../bake/timeline';
import type { Simulation } from '../../simulation/simulation';
import type { FollowedAgent } from '../../viewport/chase';
import type { View } from '../../viewport/types';
import { FrameComposer } from '../../worker/frame-composer';
import { openGraphicsToDraw, rendererFor } from '../../worker/graphics';

export type VideoFormat = 'mp4' | 'webm';

export interface FilmRequest {
  readonly format: VideoFormat;
  readonly timeline: Timeline;
  readonly size: PictureSize;
  readonly view: View;
  /** The agent that the viewport's camera follows. */
  readonly followed: FollowedAgent | undefined;
}

const CODECS: Readonly<Record<VideoFormat, VideoCodec[]>> = { mp4: ['avc', 'vp9', 'av1'], webm: ['vp9', 'vp8', 'av1'] };

/** Draws and encodes each frame in turn, so the rate is even however long a frame takes. */
export async function film(
  simulation: Simulation,
  { format, timeline, size, view, followed }: FilmRequest,
  progress: (unit: 'steps' | 'frames', done: number, total: number) => void,
): Promise<Blob> {
  const { fps, firstFrame } = timeline;
  if (typeof VideoEncoder === 'undefined')
    throw new Error('This browser has no video encoder here. It needs WebCodecs, on a page from https or localhost.');
  const quality = new Quality({ bitrate: bitrateFor(size, fps) });
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { ...size, quality });
  if (!codec)
    throw new Error(
      `This browser cannot encode ${size.width} × ${size.height} as .${format}. Try a smaller size, or the other format.`,
    );

  const canvas = new OffscreenCanvas(size.width, size.height);
  const graphics = openGraphicsToDraw(canvas);
  const renderer = rendererFor(canvas, graphics);
  const composer = new FrameComposer(renderer, !graphics, () => {});
  await composer.prepare(simulation);
  composer.stage(simulation);
  composer.chase.followed = followed;
  const container = format === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format: container, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();

  const playhead = new Playhead(simulation);
  const frames = frameCountOf(timeline);
  const shown = viewToKeep(view, size);
  for (let done = 0; done < frames; done++) {
    const time = timeOf(timeline, firstFrame + done);
    while (await playhead.advance(time)) if (done === 0) progress('steps', playhead.steps, playhead.stepAt(time));
    renderer.setAgents(drawnSpeciesOf(simulation.species, await playhead.posesAt(time)), time);
    composer.fields.show(simulation);
    composer.draw(shown, time, 0, false);
    if (graphics?.gl.isContextLost()) throw new Error('The graphics context was lost. Try a smaller size.');
    await source.add(done / fps, 1 / fps);
    progress('frames', done + 1, frames);
  }
  await output.finalize();
  return new Blob([output.target.buffer!], { type: container.mimeType });
}
