import { useComputed, useSignalEffect, type Signal } from '@preact/signals';
import { Eraser, Hand, Paintbrush, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { LayerProps } from '../../app/feature';
import { IconButton } from '../../editor/panels/IconButton';
import { marksOf, projectionOf, ringOf } from './draw-painting';
import { listenForStrokes } from './paint-gestures';
import { Painter } from './painter';

function Slider({
  label,
  value,
  least,
  most,
}: {
  label: string;
  value: Signal<number>;
  least: number;
  most: number;
}): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="range"
        min={least}
        max={most}
        step={0.005}
        style={{ '--filled': (value.value - least) / (most - least) }}
        value={value.value}
        onInput={(event) => (value.value = event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** Shows the selected node's painting over the ground, with the brush and its bar. */
export default function PaintLayer({ engine: { viewpoint }, stateOf }: LayerProps): JSX.Element {
  const painter = stateOf(Painter);
  const canvas = useRef<HTMLCanvasElement>(null);
  const marks = useComputed(
    () => painter.painting.value && marksOf(painter.painting.value, painter.worldSize.value, projectionOf(viewpoint)),
  );
  useSignalEffect(() =>
    painter.isOn.value ? listenForStrokes(canvas.current!.closest('.stage')!, painter) : undefined,
  );
  useSignalEffect(() => {
    const { width, height, pixelRatio } = viewpoint.size.value;
    const pen = Object.assign(canvas.current!, { width: width * pixelRatio, height: height * pixelRatio }).getContext(
      '2d',
    )!;
    pen.scale(pixelRatio, pixelRatio);
    Object.assign(pen, { fillStyle: '#fffc', strokeStyle: '#141a2699', lineWidth: 1.5 });
    if (marks.value) pen.stroke(marks.value);
    if (marks.value) pen.fill(marks.value);
    if (!painter.place.value) return;
    const ring = ringOf(painter.place.value, painter.brush.radius, projectionOf(viewpoint));
    Object.assign(pen, { lineWidth: 3.5 }).stroke(ring);
    Object.assign(pen, { lineWidth: 1.5, strokeStyle: '#fff' }).stroke(ring);
  });

  const { isOn, isErasing } = painter;
  const choose = (paints: boolean, erases: boolean) => (): void => {
    isOn.value = paints;
    isErasing.value = erases;
  };
  return (
    <>
      <canvas ref={canvas} class="stage-layer" />
      <div class="over-picture paint-bar" role="group" aria-label="Brush">
        <IconButton
          icon={Paintbrush}
          label="Paint"
          pressed={isOn.value && !isErasing.value}
          onClick={choose(true, false)}
        />
        <IconButton
          icon={Eraser}
          label="Rub out"
          pressed={isOn.value && isErasing.value}
          onClick={choose(true, true)}
        />
        <IconButton
          icon={Hand}
          label="Put the brush down, and move the camera"
          pressed={!isOn.value}
          onClick={choose(false, false)}
        />
        <Slider label="Size" value={painter.size} least={0.01} most={0.25} />
        <Slider label="Strength" value={painter.strength} least={0.05} most={1} />
        <IconButton
          icon={Trash2}
          label="Clear the painting"
          disabled={!painter.file.value?.data}
          onClick={() => painter.clear()}
        />
      </div>
    </>
  );
}
