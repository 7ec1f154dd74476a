import { useComputed } from '@preact/signals';
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { atRate, DEFAULT_TIMELINE, TIMELINE_BOUNDS, timelineIn, withTimeline } from '../../bake/timeline';
import type { Timeline } from '../../bake/timeline';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { Alert, Button } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { clamp } from '../../geometry/clamp';
import type { FeatureProps } from '../../app/feature';
import { removeOldFiles } from './jobs';
import { KeyTracks } from './KeyTracks';
import { OutputState } from './output-state';
import { OutputRow } from './OutputRow';
import { Ruler } from './Ruler';
import { Scrubbing } from './scrubbing';
import { Setting } from './Setting';
import { lastKeyFrame, tracksOf } from './tracks';
import './timeline.css';

/** A timeline that is not sound gives way to the default, which the first edit saves over it. */
function timelineOrDefault(document: GraphDocument): { timeline: Timeline; fault?: string } {
  try {
    return { timeline: timelineIn(document) ?? DEFAULT_TIMELINE };
  } catch (error) {
    return { timeline: DEFAULT_TIMELINE, fault: messageOf(error) };
  }
}

export default function TimelinePanel(editor: FeatureProps): JSX.Element {
  const { store, engine } = editor;
  const document = store.meaning.value;
  const { timeline, fault } = useMemo(() => timelineOrDefault(document), [document]);
  const scrubbing = useMemo(() => new Scrubbing(store, engine), [store, engine]);
  const liveTime = useComputed(() => engine.status.value?.time ?? 0).value;
  const { preRoll, fps, firstFrame, lastFrame } = timeline;
  const held = scrubbing.frame.value;
  const progress = scrubbing.progress.value;
  const inRange = (frame: number): number => clamp(frame, firstFrame, lastFrame);
  const frame = inRange(held ?? Math.round((liveTime - preRoll) * fps));
  const scrub = (to: number): void => scrubbing.show(timeline, inRange(to));
  const keysEnd = lastKeyFrame(tracksOf(store), timeline);
  const error = fault ?? scrubbing.error.value;

  useEffect(() => removeOldFiles(editor.stateOf(OutputState)), []);
  useEffect(() => () => scrubbing.stop(), [scrubbing]);
  useEffect(() => {
    engine.exactUsers.value++;
    return () => {
      engine.exactUsers.value--;
    };
  }, [engine]);
  useEffect(() => {
    if (scrubbing.frame.peek() !== undefined) scrub(scrubbing.frame.peek()!);
  }, [document]);

  const save = (next: Timeline): void =>
    store.edit((present) => {
      const edited = withTimeline(fault ? withTimeline(present, undefined) : present, next);
      // Throws for a range that another rate has taken past the limit, and the box then shows why.
      timelineIn(edited);
      return edited;
    });
  const setting = (
    name: keyof Timeline,
    label: string,
    help: string,
    change: (value: number) => Timeline,
  ): JSX.Element => (
    <Setting
      {...{ label, help }}
      spec={{ ...TIMELINE_BOUNDS[name], unit: name === 'preRoll' ? 's' : undefined }}
      value={timeline[name]}
      onChange={(value) => save(change(value))}
    />
  );

  return (
    <>
      <header>
        <h2>Timeline</h2>
        <div class="segmented" role="group" aria-label="Frames">
          <IconButton icon={ChevronFirst} label="Go to the first frame" onClick={() => scrub(firstFrame)} />
          <IconButton icon={ChevronLeft} label="Previous frame" repeats onClick={() => scrub(frame - 1)} />
          <IconButton icon={ChevronRight} label="Next frame" repeats onClick={() => scrub(frame + 1)} />
          <IconButton icon={ChevronLast} label="Go to the last frame" onClick={() => scrub(lastFrame)} />
        </div>
        <span class="muted numeric ellipsis">
          {held === undefined
            ? 'Drag the ruler to see a frame as it will bake'
            : progress === undefined
              ? `Frame ${frame} · ${(frame / fps).toFixed(2)} s`
              : `Simulating to frame ${frame}: ${Math.floor(progress * 100)}%`}
        </span>
      </header>
      <div class="timeline">
        <div class="ruler-box">
          <Ruler {...{ timeline, frame }} isHeld={held !== undefined} onScrub={scrub} />
          <KeyTracks {...{ store, timeline }} />
        </div>
        <Alert class="timeline-advice error" text={error} />
        <div class="timeline-row">
          {setting('preRoll', 'Pre-roll', 'Seconds simulated before frame 0, for the flock to settle.', (value) => ({
            ...timeline,
            preRoll: value,
          }))}
          {setting('firstFrame', 'First frame', 'Frames keep their numbers in the file.', (value) => ({
            ...timeline,
            firstFrame: value,
            lastFrame: Math.max(value, lastFrame),
          }))}
          {setting('lastFrame', 'Last frame', 'It is part of the range.', (value) => ({
            ...timeline,
            firstFrame: Math.min(value, firstFrame),
            lastFrame: value,
          }))}
          {setting('fps', 'Frames a second', 'The range keeps its length in seconds.', (value) =>
            atRate(timeline, value),
          )}
          {keysEnd > lastFrame && (
            <Button
              label="Extend to the last key"
              class="chip"
              onClick={() => save({ ...timeline, lastFrame: keysEnd })}
            />
          )}
        </div>
        <OutputRow {...{ editor, timeline }} />
      </div>
    </>
  );
}
