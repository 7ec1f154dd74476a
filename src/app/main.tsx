import { render } from 'preact';
import { library } from '../../nodes';
import { parseDocument } from '../document/parse';
import { GraphCanvas } from '../editor/canvas/GraphCanvas';
import { EditorStore } from '../editor/store';
import type { BackendChoice } from '../simulation/status';
import { Engine } from './stage/engine';
import { Stage } from './stage/Stage';

const examples = import.meta.glob<string>('../../graphs/*.json', { query: '?raw', import: 'default' });
const query = new URLSearchParams(location.search);
const text = await examples[`../../graphs/${query.get('example') ?? 'first-flight'}.json`]!();
const store = new EditorStore(library, parseDocument(text));
const engine = new Engine(store);
if (query.has('backend')) engine.setBackend(query.get('backend') as BackendChoice);
const api = { store, engine, canvas: undefined as unknown };
Object.assign(window, { flockwright: api });
const ignore = (): void => {};

render(
  <div style="display:grid;grid-template-columns:1fr 1fr;height:100%">
    <div style="position:relative;min-width:0;overflow:hidden">
      <GraphCanvas
        store={store}
        theme="dark"
        handle={(handle) => void (api.canvas = handle)}
        onHelp={ignore}
        onShortcuts={ignore}
        onMessage={ignore}
        onPasteDocument={ignore}
      />
    </div>
    <div style="position:relative;min-width:0;overflow:hidden">
      <Stage engine={engine} store={store} theme="dark" editable />
    </div>
  </div>,
  document.getElementById('app')!,
);
