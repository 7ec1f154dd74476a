import { formatCount } from '../document/limits';
import { didYouMean, fail, quote } from '../document/problems';
import { readNumber } from '../document/text';
import { isRecord, type GraphDocument } from '../document/types';

/** Frame f shows the simulation at `preRoll + f / fps` seconds. Both ends of the range are in it. */
export interface Timeline {
  readonly preRoll: number;
  readonly fps: number;
  readonly firstFrame: number;
  readonly lastFrame: number;
}

export const DEFAULT_TIMELINE: Timeline = { preRoll: 0, fps: 24, firstFrame: 0, lastFrame: 240 };

/** Past this, a 32-bit time can no longer tell the keys round a wrap apart. */
const LAST_FRAME = 100_000;
export const TIMELINE_BOUNDS: Readonly<Record<keyof Timeline, { min: number; max: number; integer?: boolean }>> = {
  preRoll: { min: 0, max: 86_400 },
  fps: { min: 0.01, max: 1000 },
  firstFrame: { min: 0, max: LAST_FRAME, integer: true },
  lastFrame: { min: 0, max: LAST_FRAME, integer: true },
};

/** The timeline that a graph carries, if any. Throws a `GraphError` for one that is not sound. */
export function timelineIn(document: GraphDocument): Timeline | undefined {
  const { timeline: saved } = document as { timeline?: unknown };
  if (saved === undefined) return undefined;
  if (!isRecord(saved)) fail('format', `"timeline" should be an object, not ${quote(saved)}.`);
  const timeline = { ...DEFAULT_TIMELINE };
  const names = Object.keys(TIMELINE_BOUNDS) as (keyof Timeline)[];
  for (const name of names) {
    const { min, max, integer } = TIMELINE_BOUNDS[name];
    const value = readNumber(saved[name] ?? timeline[name]);
    if (value === undefined || value < min || value > max || (integer && !Number.isInteger(value))) {
      const wanted = `a ${integer ? 'whole ' : ''}number from ${min} to ${formatCount(max)}`;
      fail('format', `The timeline's "${name}" should be ${wanted}, not ${quote(saved[name])}.`);
    }
    timeline[name] = value;
  }
  for (const key of Object.keys(saved)) {
    const hint = Object.hasOwn(timeline, key) ? '' : didYouMean(key, names);
    if (hint) fail('format', `The timeline has no key ${quote(key)}.${hint}`);
  }
  if (timeline.lastFrame < timeline.firstFrame) fail('format', 'The timeline’s last frame is before its first.');
  return timeline;
}

/** Keeps any keys of the graph's timeline that this version does not know. */
export function withTimeline(document: GraphDocument, timeline: Timeline | undefined): GraphDocument {
  const { timeline: saved, ...rest } = document as GraphDocument & { timeline?: unknown };
  return timeline ? ({ ...rest, timeline: { ...(isRecord(saved) && saved), ...timeline } } as GraphDocument) : rest;
}

/** The same stretch of time at another rate. */
export function atRate(timeline: Timeline, fps: number): Timeline {
  const scaled = (frame: number): number => Math.round((frame * fps) / timeline.fps);
  return { ...timeline, fps, firstFrame: scaled(timeline.firstFrame), lastFrame: scaled(timeline.lastFrame) };
}

export function frameCountOf({ firstFrame, lastFrame }: Timeline): number {
  return lastFrame - firstFrame + 1;
}

/** In simulated seconds. */
export function timeOf({ preRoll, fps }: Timeline, frame: number): number {
  return preRoll + frame / fps;
}
