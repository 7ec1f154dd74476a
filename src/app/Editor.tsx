import { useComputed, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { GraphCanvas } from '../editor/canvas/GraphCanvas';
import { provideTools } from '../editor/node-tools';
import { Blackboard } from '../editor/panels/Blackboard';
import { Button } from '../editor/panels/controls';
import { FileKindsContext, type FileKinds } from '../editor/panels/fields/FileField';
import { Inspector } from '../editor/panels/Inspector';
import { Palette } from '../editor/panels/Palette';
import { mergeProblems } from '../editor/panels/Problems';
import { lostText } from '../editor/typed-text';
import { Dialogs } from './dialogs/Dialogs';
import { Drawer } from './Drawer';
import type { FeatureProps } from './feature';
import { Fold } from './Fold';
import { NoticeList } from './NoticeList';
import { revealNode } from './reveal';
import { displayTitle } from './sharing/files';
import { Splitter } from './Splitter';
import { Stage } from './stage/Stage';
import { StartNotice } from './StartNotice';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';
import { FEATURE_DRAWERS, FEATURES, featuresIn, nodeToolsFor } from './all-features';
import { useOnePanelOnPhones } from './use-one-panel';
import { usePageGestures } from './use-page-gestures';
import { PANEL_KEYS, usePanelKeys } from './use-panel-keys';

const READABLE_SHARE = 0.3;

/** The whole page. Every panel stays mounted in every arrangement, since the viewport's canvas cannot be made twice. */
export function Editor(editor: FeatureProps): JSX.Element {
  const { store, engine, workspace, layout, canvas } = editor;
  const { notices } = workspace;
  const { sizes, isOpen } = layout;
  const theme = layout.theme.value;
  const isFileOver = usePageGestures(editor);
  usePanelKeys(layout);
  const inspector = useRef<HTMLElement>(null);
  const arrangement = layout.arrangement.value;
  const graph = useRef<HTMLElement>(null);
  // The status changes several times a second, and its problems seldom do.
  const runProblemsKey = useComputed(() => JSON.stringify(engine.status.value?.problems)).value;
  const runProblems = useMemo(() => engine.status.peek()?.problems, [runProblemsKey]);
  const found = store.analysis.value.problems;
  const problems = useMemo(() => mergeProblems(found, runProblems ?? []), [found, runProblems]);
  const hasLesson = useComputed(() => store.document.value.lesson !== undefined).value;
  const isSidebarOpen = hasLesson ? isOpen.lesson : isOpen.palette;
  useOnePanelOnPhones(layout, isSidebarOpen);
  const fileKinds: FileKinds = useMemo(
    () => Object.assign({}, ...FEATURES.map((each) => each.fileKinds?.(editor))),
    [],
  );

  useMemo(() => provideTools(store, nodeToolsFor(editor)), []);

  useSignalEffect(() => void (document.title = `${displayTitle(store.document.value)} · Flockwright`));

  useSignalEffect(() => {
    if (lostText.value) notices.show({ topic: 'typed', tone: 'info', text: lostText.value.message });
  });

  const focusCanvas = (): void => graph.current?.querySelector('canvas')?.focus();
  // The canvas measures its new size at the end of the coming frame.
  useOnChange(
    arrangement,
    () => arrangement !== 'viewport' && requestAnimationFrame(() => setTimeout(() => canvas.peek()?.frameAll())),
  );
  // Otherwise Space would press New again, and not open the search.
  useOnChange(store.loads.value, focusCanvas);
  useOnChange(store.loads.value, () => (isOpen.lesson.value = true));

  const goToGraph = (): void => {
    layout.showGraph();
    requestAnimationFrame(focusCanvas);
  };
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
    isOpen.inspector.value = true;
    requestAnimationFrame(() => about.scrollIntoView({ block: 'start' }));
  };
  const shares = Object.entries(sizes).map(([name, size]) => [`--${name}`, `${size.value * 100}%`]);

  return (
    <div class="editor" data-arrangement={arrangement} style={Object.fromEntries(shares)}>
      <Button label="Go to the graph" class="button primary skip" onClick={goToGraph} />
      <Toolbar {...editor} />
      <main class="panels">
        <Fold name="sidebar" title={hasLesson ? 'Lesson' : 'Palette'} keys={PANEL_KEYS.sidebar} isOpen={isSidebarOpen}>
          {featuresIn('Sidebar', editor)}
          <Palette store={store} theme={theme} onAdd={(...added) => canvas.value?.addNode(...added)} />
        </Fold>
        {isSidebarOpen.value && (
          <Splitter label="Width of the palette" size={sizes.sidebar} edge="left" limits={[0.1, 0.3]} />
        )}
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
          <Fold name="blackboard-fold" title="Blackboard" keys={PANEL_KEYS.blackboard} isOpen={isOpen.blackboard}>
            <Blackboard key={store.loads.value} store={store} editing={{ onAdd: addParameter, onReveal: reveal }} />
          </Fold>
          {(layout.drawer.value === 'problems' || FEATURE_DRAWERS.has(layout.drawer.value ?? '')) && (
            <>
              <Splitter label="Height of the lower panel" size={sizes.drawer} edge="bottom" limits={[0.15, 0.85]} />
              <Drawer editor={editor} problems={problems} />
            </>
          )}
        </div>
        <Splitter label="Width of the viewport" size={sizes.viewport} edge="right" limits={[0.2, 0.65]} />
        <Splitter label="Height of the viewport" size={sizes.top} edge="top" limits={[0.15, 0.7]} />
        <div class="view-column">
          <div class="view-frame">
            <section class="view" aria-label="Viewport">
              <Stage {...editor} theme={theme} editable />
              <StartNotice {...editor} />
            </section>
            <NoticeList notices={notices} />
          </div>
          {isOpen.inspector.value && (
            <Splitter label="Height of the inspector" size={sizes.inspector} edge="bottom" limits={[0.15, 0.8]} />
          )}
          <Fold name="inspector-fold" title="Inspector" keys={PANEL_KEYS.inspector} isOpen={isOpen.inspector}>
            <section ref={inspector} class="inspector" aria-label="Inspector">
              {featuresIn('Inspector', editor)}
              <FileKindsContext value={fileKinds}>
                <Inspector
                  key={store.loads.value}
                  store={store}
                  theme={theme}
                  canvas={canvas.value}
                  problems={problems}
                />
              </FileKindsContext>
            </section>
          </Fold>
        </div>
      </main>
      <StatusBar {...{ engine, layout, problems }} />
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
