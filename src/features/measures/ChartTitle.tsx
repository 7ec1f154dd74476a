import { Maximize2, Minimize2 } from 'lucide-preact';
import type { JSX } from 'preact';

interface ChartTitleProps {
  readonly title: string;
  readonly help: string;
  readonly isAlone: boolean;
  readonly onToggleAlone: () => void;
}

export function ChartTitle({ title, help, isAlone, onToggleAlone }: ChartTitleProps): JSX.Element {
  const Zoom = isAlone ? Minimize2 : Maximize2;
  return (
    <button
      type="button"
      class="chart-title"
      aria-pressed={isAlone}
      title={`${title}. ${help} Click to ${isAlone ? 'show every chart' : 'enlarge it'}.`}
      onClick={onToggleAlone}
    >
      <span class="ellipsis">{title}</span>
      <Zoom aria-hidden />
    </button>
  );
}
