import { signal, untracked } from '@preact/signals';
import { render } from 'preact';
import { library } from '../../nodes';
import { messageOf } from '../document/problems';
import { emptyDocument } from '../document/types';
import type { CanvasHandle } from '../editor/canvas/handle';
import { EditorStore } from '../editor/store';
import type { BackendChoice } from '../simulation/status';
import { FEATURE_DRAWERS } from './all-features';
import { pressButtonsOnce } from './double-clicks';
import { Editor } from './Editor';
import type { ViewProps } from './feature';
import { Layout, themeSignal } from './layout';
import { keepForOffline } from './offline/register';
import { Player } from './Player';
import { FIRST_EXAMPLE } from './sharing/examples';
import { displayTitle } from './sharing/files';
import { graphOfPage, readSource, sourceInAddress, sourceInPage } from './sharing/source';
import { Engine } from './stage/engine';
import { BACKEND_CHOICES } from './StatusBar';
import './styles/index.css';
import { Workspace } from './workspace';

const root = document.getElementById('app')!;
const query = new URLSearchParams(location.search);
const store = new EditorStore(library, emptyDocument());
const engine = new Engine(store);
const states = new Map<unknown, unknown>();
const viewProps: ViewProps = {
  store,
  engine,
  stateOf(Kind) {
    if (!states.has(Kind))
      states.set(
        Kind,
        untracked(() => new Kind(viewProps)),
      );
    return states.get(Kind) as InstanceType<typeof Kind>;
  },
};
const canvas = signal<CanvasHandle | undefined>(undefined);

async function startEditor(): Promise<void> {
  const layout = new Layout();
  const workspace = new Workspace(store, engine);
  // A lab report's link, whose charts are drawn as it plays.
  if (query.has('stop') && location.hash) {
    layout.openDrawer('measures');
    // Measures are taken only once the panel is there, so it is fetched before the run starts.
    await FEATURE_DRAWERS.get('measures')!
      .load()
      .catch(() => {});
  }
  await workspace.start();
  render(<Editor {...{ ...viewProps, workspace, layout, canvas }} />, root);
}

async function startPlayer(): Promise<void> {
  const theme = themeSignal();
  let fault: string | undefined;
  try {
    store.load(
      await readSource(sourceInAddress(location) ?? sourceInPage() ?? { kind: 'example', name: FIRST_EXAMPLE }),
    );
    engine.load();
  } catch (error) {
    fault = messageOf(error);
  }
  document.title = `${displayTitle(store.document.value)} · Flockwright`;
  window.addEventListener('hashchange', () => location.reload());
  render(<Player {...{ ...viewProps, theme, fault }} />, root);
}

pressButtonsOnce();
keepForOffline(engine.isUnderWay);
const backend = query.get('backend') ?? '';
if (Object.hasOwn(BACKEND_CHOICES, backend)) engine.setBackend(backend as BackendChoice);

/** For tests and scripts. It appears once the first document is open. */
const flockwright = {
  store,
  engine,
  get canvas(): CanvasHandle | undefined {
    return canvas.peek();
  },
};
const view = query.get('view') ?? graphOfPage()?.view;
const isOldBrowser = !document.getElementById('old-browser')!.hidden;
if (!isOldBrowser)
  void (view === 'player' ? startPlayer() : startEditor()).then(() => Object.assign(window, { flockwright }));
