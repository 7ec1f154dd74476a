import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { timeOf, type Timeline } from '../../bake/timeline';
import type { EditorStore } from '../../editor/store';
import { clamp } from '../../geometry/clamp';
import { tracksOf, withKeyMoved, type Track } from './tracks';

const MOST_REPEATS = 200;
/** In pixels: a press that moves less than this is a click. */
const SLACK = 3;
const ARROWS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

interface KeyTracksProps {
  readonly store: EditorStore;
  readonly timeline: Timeline;
}

/** A lane of the ruler for each Keyframes node. */
export function KeyTracks({ store, timeline }: KeyTracksProps): JSX.Element | null {
  const tracks = tracksOf(store);
  if (tracks.length === 0) return null;
  return (
    <div class="key-tracks">
      {tracks.map((track) => (
        <Lane key={`${track.group} ${track.id}`} {...{ store, timeline, track }} />
      ))}
    </div>
  );
}

function Lane({ store, timeline, track }: KeyTracksProps & { readonly track: Track }): JSX.Element {
  const { preRoll, fps, firstFrame, lastFrame } = timeline;
  const { keys, title } = track;
  const span = useRef<HTMLDivElement>(null);
  const press = useRef<{ x: number; isDrag: boolean }>();
  const frameOf = (time: number): number => (time - preRoll) * fps;
  const shareOf = (time: number): number => (frameOf(time) - firstFrame) / (lastFrame - firstFrame || 1);
  const isShown = (time: number): boolean => Math.abs(shareOf(time) - 0.5) <= 0.5 + 1e-4;

  const moveTo = (index: number, frame: number): void => {
    const time = Number(timeOf(timeline, clamp(Math.round(frame), firstFrame, lastFrame)).toFixed(4));
    store.edit((document) => withKeyMoved(document, track, index, time), `key ${track.id} ${index}`);
  };
  const drag = ({ clientX }: PointerEvent, index: number): void => {
    if (!press.current) return;
    press.current.isDrag ||= Math.abs(clientX - press.current.x) >= SLACK;
    const { left, width } = span.current!.getBoundingClientRect();
    if (press.current.isDrag) moveTo(index, firstFrame + ((clientX - left) / width) * (lastFrame - firstFrame));
  };
  const release = (): void => {
    if (press.current?.isDrag === false && track.group === undefined) store.reveal([track.id]);
    press.current = undefined;
    store.endGesture();
  };
  const nudge = (event: KeyboardEvent, index: number): void => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    moveTo(index, frameOf(keys[index]![0]) + way * (event.shiftKey ? fps : 1));
  };

  const outside = keys.filter(([time]) => !isShown(time)).length;
  return (
    <div class="key-lane" role="group" aria-label={`Keys of ${title}`}>
      <div ref={span} class="key-lane-span">
        <span class="key-lane-title muted ellipsis" style={widestGap(keys.map(([time]) => shareOf(time)))}>
          {title}
          {outside > 0 && ` · ${outside} more outside these frames`}
        </span>
        {repeatsOf(track, timeline)
          .filter(isShown)
          .map((time, at) => (
            <span key={`repeat ${at}`} class="key-mark is-repeat" style={{ '--at': shareOf(time) }} aria-hidden />
          ))}
        {keys.map(([time, value], index) => {
          const says = `${time} s, frame ${Math.round(frameOf(time))}: ${[value].flat().join(', ')}`;
          return (
            isShown(time) && (
              <span
                key={index}
                class="key-mark"
                style={{ '--at': shareOf(time) }}
                role="slider"
                tabIndex={0}
                title={says}
                aria-label={`${title}, key ${index + 1}`}
                aria-valuemin={firstFrame}
                aria-valuemax={lastFrame}
                aria-valuenow={Math.round(frameOf(time))}
                aria-valuetext={says}
                onPointerDown={(event) => {
                  event.currentTarget.setPointerCapture(event.pointerId);
                  press.current = { x: event.clientX, isDrag: false };
                }}
                onPointerMove={(event) => drag(event, index)}
                onLostPointerCapture={release}
                onKeyDown={(event) => nudge(event, index)}
                onKeyUp={() => store.endGesture()}
              />
            )
          );
        })}
      </div>
    </div>
  );
}

/** Where a lane has most room for its title. */
function widestGap(shares: readonly number[]): { left: string; width: string } {
  const stops = [0, ...shares.map((share) => clamp(share, 0, 1)), 1];
  const widths = stops.slice(1).map((stop, at) => stop - stops[at]!);
  const width = Math.max(...widths);
  return { left: `${stops[widths.indexOf(width)]! * 100}%`, width: `${width * 100}%` };
}

/** The times at which a looping node comes to its keys again, unless they are too many to tell apart. */
function repeatsOf({ keys, loops }: Track, timeline: Timeline): number[] {
  const start = keys[0]![0];
  const period = keys.at(-1)![0] - start;
  if (!loops || period <= 0) return [];
  const lapAt = (frame: number): number => Math.floor((timeOf(timeline, frame) - start) / period);
  const first = lapAt(timeline.firstFrame);
  const count = lapAt(timeline.lastFrame) - first + 1;
  if (count * keys.length > MOST_REPEATS) return [];
  const laps = Array.from({ length: count }, (_, at) => first + at).filter((lap) => lap !== 0);
  return laps.flatMap((lap) => keys.slice(0, -1).map(([time]) => time + lap * period));
}
