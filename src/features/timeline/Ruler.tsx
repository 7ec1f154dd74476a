import type { JSX } from 'preact';
import type { Timeline } from '../../bake/timeline';

const MOST_MARKS = 10;
const SPACINGS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

interface RulerProps {
  readonly timeline: Timeline;
  readonly frame: number;
  /** Whether the viewport shows that very frame, rather than the live run at about its time. */
  readonly isHeld: boolean;
  readonly onScrub: (frame: number) => void;
}

/** Frame numbers to mark: whole seconds where the range is long enough, and otherwise frames. */
function marksOf({ firstFrame, lastFrame, fps }: Timeline): number[] {
  const least = (lastFrame - firstFrame) / MOST_MARKS;
  const second = Math.max(Math.round(fps), 1);
  const spacings = [...SPACINGS.filter((frames) => frames * 2 <= second), ...SPACINGS.map((count) => count * second)];
  const spacing = spacings.find((frames) => frames >= least) ?? Math.ceil(least);
  const first = Math.ceil(firstFrame / spacing);
  return Array.from({ length: Math.floor(lastFrame / spacing) - first + 1 }, (_, mark) => (first + mark) * spacing);
}

export function Ruler({ timeline, frame, isHeld, onScrub }: RulerProps): JSX.Element {
  const { firstFrame, lastFrame, fps } = timeline;
  const placeOf = (at: number): { '--at': number } => ({ '--at': (at - firstFrame) / (lastFrame - firstFrame || 1) });
  return (
    <div class="ruler" data-held={isHeld || undefined}>
      {marksOf(timeline).map((mark) => (
        <span key={mark} class="ruler-mark" style={placeOf(mark)} aria-hidden>
          {mark}
        </span>
      ))}
      <input
        type="range"
        aria-label="Playhead"
        aria-valuetext={`Frame ${frame}, ${(frame / fps).toFixed(2)} seconds`}
        min={firstFrame}
        max={lastFrame}
        value={frame}
        onInput={(event) => onScrub(event.currentTarget.valueAsNumber)}
        onPointerDown={() => onScrub(frame)}
      />
      <span class="ruler-playhead" style={placeOf(frame)} aria-hidden>
        <span>{frame}</span>
      </span>
    </div>
  );
}
