import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { listenToDensity } from '../../editor/devices';
import type { Theme } from '../../viewport/types';
import type { LayerProps } from '../feature';
import { featuresIn } from '../all-features';
import { CameraBar } from './CameraBar';
import { DrawBar } from './drawing/DrawBar';
import { EditTools } from './edit-tools';
import { Gestures } from './gestures';
import { HandleLayer } from './HandleLayer';
import type { Viewpoint } from './viewpoint';
import './stage.css';

const MOST_PIXEL_RATIO = 3;

/** Keeps the viewpoint told of an element's size and of the screen's density. Returns what stops it. */
function followSize(element: HTMLElement, { size }: Viewpoint): () => void {
  const stop = new AbortController();
  const measure = (): void => {
    const { width, height } = element.getBoundingClientRect();
    size.value = { width, height, pixelRatio: Math.min(devicePixelRatio, MOST_PIXEL_RATIO) };
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  listenToDensity(stop.signal, measure);
  return () => {
    observer.disconnect();
    stop.abort();
    size.value = { ...size.peek(), width: 0, height: 0 };
  };
}

/** The viewport. It fills its parent. */
export function Stage({ theme, ...props }: LayerProps & { readonly theme: Theme }): JSX.Element {
  const { engine, store, editable } = props;
  const picture = useRef<HTMLDivElement>(null);
  const { viewpoint } = engine;
  const canvas = engine.canvas.value;
  const outage = engine.outage.value;
  // A drawing that was begun in one document must not be finished in the next.
  const tools = useMemo(
    () => (editable ? new EditTools(store, viewpoint) : undefined),
    [editable, store, viewpoint, store.loads.value],
  );
  useLayoutEffect(() => {
    viewpoint.theme.value = theme;
  }, [viewpoint, theme]);
  useLayoutEffect(() => picture.current!.replaceChildren(canvas ?? ''), [canvas]);
  useLayoutEffect(() => followSize(picture.current!, viewpoint), [viewpoint]);
  useLayoutEffect(() => {
    const gestures = new Gestures(picture.current!, viewpoint, tools);
    return () => gestures.stop();
  }, [viewpoint, tools]);
  return (
    <div class="stage">
      <div
        class="stage-picture"
        ref={picture}
        role="application"
        tabIndex={0}
        aria-label="The simulation. Arrow keys move the camera, and plus and minus zoom."
      />
      {featuresIn('Layer', props)}
      {tools && !tools.isResting && <HandleLayer tools={tools} viewpoint={viewpoint} />}
      {tools && !tools.isResting && <DrawBar store={store} tools={tools} onDone={() => picture.current!.focus()} />}
      <CameraBar viewpoint={viewpoint} />
      {outage !== undefined && (
        <p class="stage-notice" role="status">
          {outage}
        </p>
      )}
    </div>
  );
}
