import { useComputed, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { GraphCanvas } from '../editor/canvas/GraphCanvas';
import { Blackboard } from '../editor/panels/Blackboard';
import { FileKindsContext, type FileKinds } from '../editor/panels/fields/FileField';
import { Inspector } from '../editor/panels/Inspector';
import { Palette } from '../editor/panels/Palette';
import { mergeProblems } from '../editor/panels/Problems';
import { Dialogs } from './dialogs/Dialogs';
import { Drawer } from './Drawer';
import type { FeatureProps } from './feature';
import { NoticeList } from './NoticeList';
import { revealNode } from './reveal';
import { displayTitle } from './sharing/files';
import { Splitter } from './Splitter';
import { Stage } from './stage/Stage';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';
import { FEATURE_DRAWERS, FEATURES, featuresIn } from './all-features';
import { usePageGestures } from './use-page-gestures';

const READABLE_SHARE = 0.3;

/** The whole page. Every panel stays mounted in every arrangement, since the viewport's canvas cannot be made twice. */
export function Editor(editor: FeatureProps): JSX.Element {
  const { store, engine, workspace, layout, canvas } = editor;
  const { notices } = workspace;
  const { sizes } = layout;
  const theme = layout.theme.value;
  const isFileOver = usePageGestures(editor);
  const inspector = useRef<HTMLElement>(null);
  const problems = useComputed(() => mergeProblems(store.analysis.value.problems, engine.status.value?.problems ?? []));
  const arrangement = layout.arrangement.value;
  const graph = useRef<HTMLElement>(null);
  // The status changes several times a second, and its problems seldom do.
  const runProblemsKey = useComputed(() => JSON.stringify(engine.status.value?.problems)).value;
  const runProblems = useMemo(() => engine.status.peek()?.problems, [runProblemsKey]);
  const fileKinds: FileKinds = useMemo(
    () => Object.assign({}, ...FEATURES.map((each) => each.fileKinds?.(editor))),
    [],
  );

  useSignalEffect(() => void (document.title = `${displayTitle(store.document.value)} · Flockwright`));

  // The canvas measures its new size at the end of the coming frame.
  useOnChange(
    arrangement,
    () => arrangement !== 'viewport' && requestAnimationFrame(() => setTimeout(() => canvas.peek()?.frameAll())),
  );
  // Otherwise Space would press New again, and not open the search.
  useOnChange(store.loads.value, () => graph.current?.querySelector('canvas')?.focus());

  const reveal = (path: readonly string[]): void => revealNode(editor, path);
  const addParameter = (type: string): void => {
    store.reveal([]);
    canvas.value?.addNode(type);
  };
  const showHelp = (): void => {
    const about = inspector.current?.querySelector('.about:not([hidden])');
    if (!about) return void (layout.dialog.value = 'keys');
    // A panel that has been dragged shut opens far enough to read.
    sizes.inspector.value = Math.max(sizes.inspector.value, READABLE_SHARE);
    about.scrollIntoView({ block: 'start' });
  };
  const shares = Object.entries(sizes).map(([name, size]) => [`--${name}`, `${size.value * 100}%`]);

  return (
    <div class="editor" data-arrangement={arrangement} style={Object.fromEntries(shares)}>
      <Toolbar {...editor} />
      <main class="panels">
        <div class="sidebar">
          {featuresIn('Sidebar', editor)}
          <Palette store={store} theme={theme} onAdd={(type, at) => canvas.value?.addNode(type, at)} />
          <Blackboard key={store.loads.value} store={store} editing={{ onAdd: addParameter, onReveal: reveal }} />
        </div>
        <Splitter label="Width of the palette" size={sizes.sidebar} edge="left" limits={[0.1, 0.3]} />
        <div class="graph-column">
          <section ref={graph} class="graph" aria-label="Graph">
            <GraphCanvas
              store={store}
              theme={theme}
              runProblems={runProblems}
              handle={(handle) => void (canvas.value = handle)}
              onHelp={showHelp}
              onShortcuts={() => (layout.dialog.value = 'keys')}
              onMessage={(text) => notices.show({ topic: 'canvas', tone: 'info', text })}
              onPasteDocument={(text) => void workspace.open({ kind: 'pasted', text })}
            />
          </section>
          {(layout.drawer.value === 'problems' || FEATURE_DRAWERS.has(layout.drawer.value ?? '')) && (
            <>
              <Splitter label="Height of the lower panel" size={sizes.drawer} edge="bottom" limits={[0.15, 0.85]} />
              <Drawer editor={editor} problems={problems} />
            </>
          )}
        </div>
        <Splitter label="Width of the viewport" size={sizes.viewport} edge="right" limits={[0.2, 0.65]} />
        <div class="view-column">
          <section class="view" aria-label="Viewport">
            <Stage {...editor} theme={theme} editable />
          </section>
          <Splitter label="Height of the inspector" size={sizes.inspector} edge="bottom" limits={[0.06, 0.8]} />
          <section ref={inspector} class="inspector" aria-label="Inspector">
            {featuresIn('Inspector', editor)}
            <FileKindsContext value={fileKinds}>
              <Inspector
                key={store.loads.value}
                store={store}
                theme={theme}
                canvas={canvas.value}
                problems={mergeProblems(store.analysis.value.problems, runProblems ?? [])}
              />
            </FileKindsContext>
          </section>
        </div>
      </main>
      <StatusBar {...{ engine, layout, problems }} />
      <NoticeList notices={notices} />
      <Dialogs {...editor} />
      {isFileOver && <div class="drop-hint">Drop a graph, a heightmap or hand-ins</div>}
    </div>
  );
}

function useOnChange(value: unknown, react: () => unknown): void {
  const last = useRef(value);
  useLayoutEffect(() => {
    if (last.current !== value) react();
    last.current = value;
  }, [value]);
}
