import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../document/problems';
import type { Theme } from '../appearance';
import type { EditorStore } from '../store';
import { Bars } from './Bars';
import './canvas.css';
import { Floating } from './Floating';
import type { CanvasCallbacks, CanvasHandle } from './handle';
import { Minimap } from './Minimap';
import { handleOf, mountView } from './mount';
import { OwnFieldCard } from './OwnFieldCard';
import { paletteOf } from './palette';
import { Picker } from './Picker';
import { TextEditor } from './TextEditor';
import type { GraphView } from './view';

export type { CanvasHandle } from './handle';

export interface GraphCanvasProps extends CanvasCallbacks {
  readonly store: EditorStore;
  readonly theme: Theme;
  /** What only running finds, to be shown on the nodes beside what the store's analysis finds. */
  readonly runProblems?: readonly Problem[];
  readonly handle: (handle: CanvasHandle) => void;
}

/** It handles undo, redo and the clipboard for the whole page, except in text fields and dialogs. */
export function GraphCanvas(props: GraphCanvasProps): JSX.Element {
  const { store, theme, runProblems = [] } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [view, setView] = useState<GraphView>();

  useLayoutEffect(() => {
    const life = new AbortController();
    const host: CanvasCallbacks = {
      onHelp: () => latest.current.onHelp(),
      onShortcuts: () => latest.current.onShortcuts(),
      onMessage: (text) => latest.current.onMessage(text),
      onPasteDocument: (text) => latest.current.onPasteDocument(text),
    };
    const mounted = mountView(canvas.current!, store, host, life.signal);
    setView(mounted);
    latest.current.handle(handleOf(mounted));
    return () => life.abort();
  }, [store]);
  useLayoutEffect(() => {
    if (view) view.palette.value = paletteOf(theme);
  }, [view, theme]);
  useLayoutEffect(() => {
    if (view) view.runProblems.value = runProblems;
  }, [view, JSON.stringify(runProblems)]);

  return (
    <div class="graph-canvas">
      <canvas ref={canvas} tabIndex={0} role="application" aria-label="Node graph. Press ? for the keys." />
      {view && <Bars view={view} />}
      {view && <Minimap view={view} />}
      {view && <Notices view={view} />}
      {view && <OpenPopup view={view} />}
    </div>
  );
}

function Notices({ view }: { view: GraphView }): JSX.Element {
  const tip = view.tip.value;
  const selected = view.selectedNodes;
  const spoken = selected
    .slice(0, 5)
    .map(({ caption, nodeId, problems }) => `${caption} ${nodeId}. ${problems[0]?.message ?? ''}`);
  return (
    <>
      {view.scene.value.boxes.length === 0 && (
        <p class="canvas-empty">
          {matchMedia('(pointer: coarse)').matches ? 'Tap + or double-tap' : 'Press Space or double-click'} to add a
          node.
          <br />A flock starts with a Species.
        </p>
      )}
      {tip && (
        <Floating at={[tip.at[0] + 12, tip.at[1] + 18]}>
          <p class={tip.isAlarm ? 'canvas-tip is-alarm' : 'canvas-tip'} role="tooltip">
            {tip.text}
          </p>
        </Floating>
      )}
      <p class="canvas-spoken" aria-live="polite">
        {selected.length > 0 && `${selected.length} selected: ${spoken.join(' ')}`}
      </p>
    </>
  );
}

function OpenPopup({ view }: { view: GraphView }): JSX.Element | null {
  const popup = view.popup.value;
  // One popup may open another at once, which must not inherit its state.
  const key = useMemo(() => Symbol('popup'), [popup]);
  if (!popup) return null;
  const close = (): void => {
    if (view.popup.peek() !== popup) return;
    view.popup.value = undefined;
    view.store.endGesture();
    if (document.activeElement?.closest('.canvas-floating')) view.surface.canvas.focus({ preventScroll: true });
  };
  if (popup.kind === 'menu' || popup.kind === 'search') return <Picker key={key} popup={popup} close={close} />;
  if (popup.kind === 'own') return <OwnFieldCard key={key} view={view} popup={popup} close={close} />;
  return <TextEditor key={key} popup={popup} close={close} onMessage={view.host.onMessage} />;
}
