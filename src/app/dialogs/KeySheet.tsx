import type { JSX } from 'preact';
import { SHORTCUTS, withCommandKey } from '../../editor/canvas/shortcuts';

export default function KeySheet(): JSX.Element {
  return (
    <div class="key-sheet">
      {Object.entries(SHORTCUTS).map(([title, rows]) => (
        <div key={title}>
          <h3>{title}</h3>
          <dl>
            {rows.map(([keys, action]) => (
              <div key={keys}>
                <dt>{withCommandKey(action)}</dt>
                <dd>
                  <kbd>{withCommandKey(keys)}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}
