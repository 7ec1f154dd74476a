import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ARROW_KEYS } from '../../app/arrow-keys';
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import type { Crop } from '../../maps/pack-map';

interface PiecePickerProps {
  readonly preview: ImageData;
  readonly piece: Crop;
  readonly isRound: boolean;
  readonly onPick: (piece: Crop) => void;
}

/** As shares of the map's sides. */
const SMALLEST = 0.02;
const KEY_STEP = 0.05;

/** The map, on which a drag marks the piece to use. */
export function PiecePicker({ preview, piece, isRound, onPick }: PiecePickerProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const start = useRef<Pair | undefined>(undefined);
  const [left, top, right, bottom] = piece;
  useLayoutEffect(() => canvas.current!.getContext('2d')!.putImageData(preview, 0, 0), [preview]);
  const locate = ({ clientX, clientY }: PointerEvent): Pair => {
    const box = canvas.current!.getBoundingClientRect();
    return [clamp((clientX - box.left) / box.width, 0, 1), clamp((clientY - box.top) / box.height, 0, 1)];
  };
  const pick = ([x, y]: Pair, [across, down]: Pair): void => {
    if (Math.min(Math.abs(across - x), Math.abs(down - y)) < SMALLEST) return;
    onPick([Math.min(x, across), Math.min(y, down), Math.max(x, across), Math.max(y, down)]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const way = ARROW_KEYS[event.key];
    if (!way) return;
    event.preventDefault();
    const x = clamp(way[0] * KEY_STEP, event.shiftKey ? left - right : -left, 1 - right);
    const y = clamp(way[1] * KEY_STEP, event.shiftKey ? top - bottom : -top, 1 - bottom);
    pick(event.shiftKey ? [left, top] : [left + x, top + y], [right + x, bottom + y]);
  };
  const percent = (share: number): string => `${share * 100}%`;
  return (
    <div
      class="piece-picker"
      role="application"
      tabIndex={0}
      aria-label="The map. Drag to choose a piece. Arrow keys move it, and with Shift resize it."
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = locate(event);
      }}
      onPointerMove={(event) => start.current && pick(start.current, locate(event))}
      onLostPointerCapture={() => (start.current = undefined)}
    >
      <canvas ref={canvas} width={preview.width} height={preview.height} />
      <div
        class={isRound ? 'piece round' : 'piece'}
        style={{ left: percent(left), top: percent(top), right: percent(1 - right), bottom: percent(1 - bottom) }}
      />
    </div>
  );
}
