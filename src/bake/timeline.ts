import * as v from 'valibot';
import { fail, within } from '../document/problems';
import { checked, numberWithin, object, refuseMisspelt, type NumberBounds } from '../document/schema';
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
export const TIMELINE_BOUNDS: Readonly<Record<keyof Timeline, NumberBounds>> = {
  preRoll: { min: 0, max: 86_400 },
  fps: { min: 0.01, max: 1000 },
  firstFrame: { min: 0, max: LAST_FRAME, integer: true },
  lastFrame: { min: 0, max: LAST_FRAME, integer: true },
};

const TIMELINE = {
  preRoll: v.nullish(numberWithin(TIMELINE_BOUNDS.preRoll), DEFAULT_TIMELINE.preRoll),
  fps: v.nullish(numberWithin(TIMELINE_BOUNDS.fps), DEFAULT_TIMELINE.fps),
  firstFrame: v.nullish(numberWithin(TIMELINE_BOUNDS.firstFrame), DEFAULT_TIMELINE.firstFrame),
  lastFrame: v.nullish(numberWithin(TIMELINE_BOUNDS.lastFrame), DEFAULT_TIMELINE.lastFrame),
};

/** The timeline that a graph carries, if any. Throws a `GraphError` for one that is not sound. */
export function timelineIn({ timeline }: GraphDocument): Timeline | undefined {
  if (timeline === undefined) return undefined;
  const read = (): Timeline => checked(object(TIMELINE, refuseMisspelt), timeline, 'It');
  const { preRoll, fps, firstFrame, lastFrame } = within('The timeline', read);
  if (lastFrame < firstFrame) fail('format', 'The timeline’s last frame is before its first.');
  return { preRoll, fps, firstFrame, lastFrame };
}

/** Keeps any keys of the graph's timeline that this version does not know. */
export function withTimeline(document: GraphDocument, timeline: Timeline | undefined): GraphDocument {
  const { timeline: saved, ...rest } = document;
  return timeline ? { ...rest, timeline: { ...(isRecord(saved) && saved), ...timeline } } : rest;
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
