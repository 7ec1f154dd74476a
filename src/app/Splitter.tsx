import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { clamp } from '../geometry/clamp';
import { ARROW_KEYS } from './arrow-keys';

interface SplitterProps {
  readonly label: string;
  /** The share of the splitter's parent that the panel takes. */
  readonly size: Signal<number>;
  /** The edge of the parent that the panel lies against. */
  readonly edge: 'left' | 'right' | 'top' | 'bottom';
  readonly limits: readonly [number, number];
}

const KEY_STEP = 0.02;

export function Splitter({ label, size, edge, limits: [least, most] }: SplitterProps): JSX.Element {
  const resize = (share: number): void => void (size.value = clamp(share, least, most));
  return (
    <div
      class={`splitter splitter-${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === 'top' || edge === 'bottom' ? 'horizontal' : 'vertical'}
      aria-valuenow={Math.round(size.value * 100)}
      aria-valuemin={Math.round(least * 100)}
      aria-valuemax={Math.round(most * 100)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        const { left, right, top, bottom, width, height } = currentTarget.parentElement!.getBoundingClientRect();
        const shares = {
          left: (clientX - left) / width,
          right: (right - clientX) / width,
          top: (clientY - top) / height,
          bottom: (bottom - clientY) / height,
        };
        resize(shares[edge]);
      }}
      onKeyDown={({ key }) => {
        const [right, down] = ARROW_KEYS[key] ?? [0, 0];
        const growth = { left: right, right: -right, top: down, bottom: -down }[edge];
        if (growth !== 0) resize(size.value + growth * KEY_STEP);
      }}
    />
  );
}
