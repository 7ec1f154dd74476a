import { useComputed } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  BAKE_FORMATS,
  bytesOfBake,
  bytesOfStills,
  checkFits,
  holdsTerrain,
  holdsValues,
  lossesIn,
  type AnimatedCast,
  type BakeFormat,
  type StillSizes,
} from '../../bake/formats';
import { bitrateFor, PICTURE_SIDE } from '../../bake/picture';
import { frameCountOf, type Timeline } from '../../bake/timeline';
import { formatBytes } from '../../document/limits';
import { messageOf } from '../../document/problems';
import { Select, Switch, type Options } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { keepTypedText } from '../../editor/typed-text';
import type { FeatureProps } from '../../app/feature';
import { runJob } from './jobs';
import { OutputState, type OutputChoice, type OutputKind } from './output-state';
import { Setting } from './Setting';

/** A video is put together in memory. */
const MOST_VIDEO_BYTES = 2 ** 30;
const SETTLE_MILLISECONDS = 300;

const KINDS: Readonly<Record<OutputKind, readonly [label: string, hint: string]>> = {
  glb: ['glTF (.glb)', 'An object for each agent, for Blender and game engines.'],
  usda: ['USD (.usda)', 'A PointInstancer, for big flocks in Blender and Houdini.'],
  mdd: ['Point cache (.mdd)', 'Comes with the OBJ mesh that it moves.'],
  csv: ['Table (.csv)', 'A row for each agent in each frame.'],
  py: ['Routes for Blender (.py)', 'A script that makes a curve for each agent to follow.'],
  mp4: ['Video (.mp4)', 'The range, from the viewport’s camera.'],
  webm: ['Video (.webm)', 'The range, from the viewport’s camera.'],
  png: ['Picture (.png)', 'What the viewport shows now.'],
};
const KIND_OPTIONS: Options = Object.entries(KINDS).map(([kind, [label]]) => [kind, label]);

interface Advice {
  readonly tone: 'muted' | 'warning' | 'error';
  readonly text: string;
}

function adviceFor(
  choice: OutputChoice,
  timeline: Timeline,
  agents: number,
  casts: readonly AnimatedCast[],
  stills: StillSizes | undefined,
): Advice {
  const { kind, bodies } = choice;
  const frames = frameCountOf(timeline);
  const [, hint] = KINDS[kind];
  const sized = (bytes: string): Advice => ({ tone: 'muted', text: `${hint} ${countOf(frames, 'frame')}${bytes}.` });
  if (kind === 'png') return { tone: 'muted', text: hint };
  if (kind === 'mp4' || kind === 'webm') {
    const bytes = (bitrateFor(choice, timeline.fps) * frames) / timeline.fps / 8;
    if (choice.width % 2 || choice.height % 2)
      return { tone: 'error', text: 'A video’s width and height must be even.' };
    if (bytes <= MOST_VIDEO_BYTES) return sized(`, about ${formatBytes(bytes)}`);
    return {
      tone: 'error',
      text: 'This is over the limit of 1 GB for a video. Film a shorter range, or a smaller size.',
    };
  }
  try {
    const warning = checkFits(kind, agents, frames, casts);
    const losses = lossesIn(kind, casts, bodies);
    const bytes = bytesOfBake(kind, agents, frames, casts) + (stills ? bytesOfStills(kind, stills, choice.terrain) : 0);
    const { text } = sized(kind === 'mdd' && bodies ? '' : `, about ${formatBytes(bytes)}`);
    return { tone: warning || losses.length > 0 ? 'warning' : 'muted', text: [warning ?? text, ...losses].join(' ') };
  } catch (error) {
    return { tone: 'error', text: messageOf(error) };
  }
}

/** What to write, and the button that starts or cancels it. */
export function OutputRow({ editor, timeline }: { editor: FeatureProps; timeline: Timeline }): JSX.Element {
  const agents = useComputed(() => editor.engine.status.value?.agents ?? 0).value;
  const output = editor.stateOf(OutputState);
  const choice = output.choice.value;
  const running = output.job.value;
  const { kind } = choice;
  const isPicture = !(kind in BAKE_FORMATS);
  const [casts, setCasts] = useState<readonly AnimatedCast[]>([]);
  useEffect(() => {
    editor.engine
      .service('timeline')
      .animatedCasts()
      .then(
        (found = []) => setCasts(found),
        () => setCasts([]),
      );
  }, [editor.engine, editor.store.document.value, agents]);
  const [stills, setStills] = useState<StillSizes>();
  const layout = editor.engine.viewpoint.layout.value;
  useEffect(() => {
    // Counting takes the simulation's time, so it waits for a drag to end.
    const timer = setTimeout(() => {
      editor.engine
        .service('timeline')
        .stillSizes()
        .then(setStills, () => setStills(undefined));
    }, SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [editor.engine, editor.store.document.value, agents, layout]);
  const advice = adviceFor(choice, timeline, agents, casts, stills);
  const side = (name: 'width' | 'height', label: string): JSX.Element => (
    <Setting
      label={label}
      help="In pixels. The picture’s height shows what the viewport’s does."
      spec={{ ...PICTURE_SIDE, integer: true, unit: 'px' }}
      value={choice[name]}
      onChange={(pixels) => output.choose({ [name]: pixels })}
    />
  );
  const start = (button: HTMLElement): void => {
    // A box that refuses its text would be baked with the value before it.
    if (keepTypedText(button.closest('.drawer')!)) void runJob(editor, timeline, choice);
  };
  return (
    <>
      <div class="timeline-row">
        <label class="timeline-setting timeline-kind">
          <span class="muted">Save as</span>
          <Select label="Save as" options={KIND_OPTIONS} value={kind} onChange={(to) => output.choose({ kind: to })} />
        </label>
        {!isPicture && holdsTerrain(kind as BakeFormat) && (
          <Switch
            label="Terrain and obstacles"
            isOn={choice.terrain}
            onChange={(terrain) => output.choose({ terrain })}
          />
        )}
        {!isPicture && holdsValues(kind as BakeFormat) && (
          <Switch label="Agents’ values" isOn={choice.values} onChange={(values) => output.choose({ values })} />
        )}
        {kind === 'mdd' && (
          <Switch label="Whole bodies" isOn={choice.bodies} onChange={(bodies) => output.choose({ bodies })} />
        )}
        {isPicture && side('width', 'Width')}
        {isPicture && side('height', 'Height')}
        <button
          type="button"
          class={running ? 'button' : 'button primary'}
          disabled={!running && advice.tone === 'error'}
          onClick={({ currentTarget }) => (running ? running.cancel() : start(currentTarget))}
        >
          {!running && <Download aria-hidden />}
          {running ? 'Cancel' : kind === 'png' ? 'Save picture' : isPicture ? 'Film' : 'Bake'}
        </button>
      </div>
      {running ? (
        <p class="timeline-advice">
          {running.doing}
          <progress aria-label={running.doing} {...(running.fraction !== undefined && { value: running.fraction })} />
          <span class="numeric">{Math.floor((running.fraction ?? 0) * 100)}%</span>
        </p>
      ) : (
        <p class={`timeline-advice ${advice.tone}`} role="status">
          {advice.text}
        </p>
      )}
    </>
  );
}
