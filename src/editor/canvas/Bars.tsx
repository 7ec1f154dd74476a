import type { JSX } from 'preact';
import { titlesAlong } from '../panels/names';
import { searchForNode } from './adding';
import { makeEditable, openTrail, tidy } from './commands';
import { PartTabs } from './PartTabs';
import type { GraphView } from './view';

const TOOLS: readonly { label: string; keys: string; path: string; run: (view: GraphView) => void }[] = [
  { label: 'Add a node', keys: 'Space', path: 'M8 3v10M3 8h10', run: (view) => searchForNode(view) },
  {
    label: 'Show the whole graph',
    keys: 'A',
    path: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
    run: (view) => view.frameAll(),
  },
  {
    label: 'Tidy the layout',
    keys: 'L',
    path: 'M2 2.5h4.5v4H2zM2 9.5h4.5v4H2zM10 6h4.5v4H10zM6.5 4.5 10 8l-3.5 3.5',
    run: tidy,
  },
];

/** The breadcrumbs and the buttons along the top of the canvas. */
export function Bars({ view }: { view: GraphView }): JSX.Element {
  const { store } = view;
  const { trail, isEditable } = store.open.value;
  const titles = titlesAlong(store, trail);
  const act = (run: () => void) => (): void => {
    view.surface.canvas.focus();
    run();
  };
  return (
    <div class="canvas-bars">
      {trail.length > 0 && (
        <nav class="canvas-bar" aria-label="Open groups">
          {[store.document.value.title || 'Graph', ...titles].map((title, depth) => (
            <button
              type="button"
              aria-current={depth === trail.length ? 'location' : undefined}
              onClick={act(() => openTrail(view, trail.slice(0, depth)))}
            >
              {title}
            </button>
          ))}
        </nav>
      )}
      <PartTabs view={view} />
      {!isEditable && (
        <div class="canvas-bar is-notice">
          <span>Built in, and read-only</span>
          <button type="button" class="is-primary" onClick={act(() => makeEditable(view, trail))}>
            Make editable
          </button>
        </div>
      )}
      <div class="canvas-bar is-tools" role="group" aria-label="Canvas">
        {TOOLS.map(({ label, keys, path, run }) => (
          <button type="button" aria-label={label} title={`${label} (${keys})`} onClick={act(() => run(view))}>
            <svg class="path-icon" viewBox="0 0 16 16" aria-hidden="true">
              <path d={path} />
            </svg>
          </button>
        ))}
      </div>
    </div>
  );
}
