import { effect } from '@preact/signals';
import { LocateFixed, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { middleAt } from '../../simulation/probe/finding';
import type { Engine } from '../../app/stage/engine';
import type { LayerProps } from '../../app/feature';
import { arrowsOf, ArrowScale, drawArrows } from './arrows';
import type { Area } from './labels';
import { ProbeState } from './probe-state';
import { drawSights } from './sights';
import './probe.css';

/** In pixels. With less room between the buttons, the arrows may pass under them. */
const LEAST_HEIGHT = 60;

/** The picture, less the rows of buttons along its top and its bottom. */
function freeAreaOf(canvas: HTMLCanvasElement): Area {
  const { top, width, height } = canvas.getBoundingClientRect();
  const bars = [...canvas.parentElement!.querySelectorAll('.layer-bar, .stage-bar')].map((bar) =>
    bar.getBoundingClientRect(),
  );
  const free = { left: 0, top: 0, right: width, bottom: height };
  for (const bar of bars.filter((each) => each.height > 0 && each.height < height / 3)) {
    if (bar.top - top < height / 2) free.top = Math.max(free.top, bar.bottom - top);
    else free.bottom = Math.min(free.bottom, bar.top - top);
  }
  return free.bottom - free.top < LEAST_HEIGHT ? { ...free, top: 0, bottom: height } : free;
}

/** Redraws the canvas with each frame of the picture under it. Returns what stops that. */
function keepDrawn(canvas: HTMLCanvasElement, probe: ProbeState, { viewpoint, status }: Engine): () => void {
  // On the CPU, so that it does not queue behind the simulation.
  const pen = canvas.getContext('2d', { willReadFrequently: true })!;
  const scale = new ArrowScale();
  let request = 0;
  const stop = effect(() => {
    const finding = probe.finding.value;
    const readable = probe.readable.value;
    const rules = probe.rules.all.value;
    const lens = viewpoint.lens.value;
    const theme = viewpoint.theme.value;
    const { pixelRatio } = viewpoint.size.value;
    const time = probe.shownTime.value;
    const isChained = probe.isChained.value;
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      const width = Math.round(lens.width * pixelRatio);
      const height = Math.round(lens.height * pixelRatio);
      if (canvas.width !== width || canvas.height !== height) {
        canvas.width = width;
        canvas.height = height;
      }
      pen.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
      pen.clearRect(0, 0, lens.width + 1, lens.height + 1);
      if (!finding) return;
      const drawing = { pen, lens, theme, centre: middleAt(finding, time) };
      const arrows = arrowsOf(finding, readable ?? finding, rules, { theme, isChained });
      drawSights(drawing, finding, viewpoint.layout.peek()?.world);
      drawArrows(drawing, arrows, scale.fit(arrows, status.peek()?.playing ?? false), freeAreaOf(canvas));
    });
  });
  return () => {
    stop();
    cancelAnimationFrame(request);
  };
}

/** What the picked agent sees and the forces on it, over the viewport's picture. */
export default function Overlay({ engine, stateOf }: LayerProps): JSX.Element {
  const probe = stateOf(ProbeState);
  const canvas = useRef<HTMLCanvasElement>(null);
  const picked = engine.picked.value;
  const isFollowed = probe.isFollowed.value;
  useEffect(() => keepDrawn(canvas.current!, probe, engine), [probe, engine]);
  useEffect(() => {
    const stage = canvas.current!.parentElement!;
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') engine.picked.value = undefined;
    };
    stage.addEventListener('keydown', onKey);
    return () => stage.removeEventListener('keydown', onKey);
  }, [engine]);
  return (
    <>
      <canvas class="stage-layer" ref={canvas} aria-hidden />
      <div class="layer-bar probe-asked" role="group" aria-label="The asked agent">
        <strong class="ellipsis">
          {probe.rules.species.value?.title ?? picked?.species} #{picked?.id}
        </strong>
        <Button
          icon={LocateFixed}
          label="Close up"

          class="chip"
          aria-pressed={isFollowed}
          title="Close in, and keep it in the middle"
          onClick={() => probe.follow(!isFollowed)}
        />
        <IconButton icon={X} label="Stop asking" onClick={() => (engine.picked.value = undefined)} />
      </div>
    </>
  );
}
