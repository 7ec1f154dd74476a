import type { JSX } from 'preact';
import { COMMAND_KEY, SHORTCUTS } from '../../editor/canvas/shortcuts';

const KEYS = [
  ...SHORTCUTS,
  { section: 'Viewport', keys: 'Drag', action: 'Turn the camera, or move a dot (Shift lifts it)' },
  { section: 'Viewport', keys: 'Right-drag', action: 'Slide the camera (or two fingers)' },
  { section: 'Viewport', keys: 'Wheel', action: 'Zoom (or pinch)' },
  { section: 'File', keys: `${COMMAND_KEY}+O`, action: 'Open a file (or drop one on the page)' },
  { section: 'File', keys: `${COMMAND_KEY}+S`, action: 'Save as a file' },
];

export default function KeySheet(): JSX.Element {
  return (
    <div class="key-sheet">
      {[...new Set(KEYS.map(({ section }) => section))].map((title) => (
        <div key={title}>
          <h3>{title}</h3>
          <dl>
            {KEYS.filter(({ section }) => section === title).map(({ keys, action }) => (
              <div key={keys}>
                <dt>{action}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}
