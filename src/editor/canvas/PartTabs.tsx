import type { JSX } from 'preact';
import type { Part } from './parts';
import type { GraphView } from './view';

/** A button for the whole graph, and one for each species and for the land. */
export function PartTabs({ view }: { view: GraphView }): JSX.Element | null {
  const { parts } = view.scene.value;
  if (parts.length < 2) return null;
  const tab = (label: string, digit: number, part?: Part): JSX.Element => (
    <button
      type="button"
      aria-pressed={view.part.value === part}
      title={`${part ? `Show ${label}` : 'Show the whole graph'}${digit < 10 ? ` (${digit})` : ''}`}
      onClick={() => {
        view.surface.canvas.focus();
        view.show(part);
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="canvas-bar is-parts" role="group" aria-label="Views">
      {tab('Whole', 0)}
      {parts.map((part, index) => tab(part.name, index + 1, part))}
    </div>
  );
}
