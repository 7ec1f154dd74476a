import { signal, useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { settingsOf } from '../../document/types';
import { IconButton } from '../../editor/panels/IconButton';
import { Gestures } from '../../app/stage/gestures';
import type { Viewpoint } from '../../app/stage/viewpoint';
import type { LayerProps } from '../../app/feature';
import { differencesBetween } from '../../editor/differences';
import { TwinState } from './twin-state';
import './twin.css';

/** A slider that has rested this long has been let go. */
const QUIET_MILLISECONDS = 400;

/** Graph A's picture, beside the viewport's own. */
export default function TwinView({ engine, store, stateOf }: LayerProps): JSX.Element {
  const { restartsOnEdit } = stateOf(TwinState);
  const picture = useRef<HTMLDivElement>(null);
  const fault = useSignal<string | undefined>(undefined);
  const document = engine.baseline.value;

  useEffect(() => {
    if (!document) return undefined;
    // A canvas can be given away only once.
    const canvas = window.document.createElement('canvas');
    picture.current!.replaceChildren(canvas);
    const service = engine.service('twin');
    void service.open(document, canvas.transferControlToOffscreen()).then((refusal) => {
      fault.value = refusal;
      if (canvas.isConnected && !refusal && !engine.outage.peek()) engine.restart();
    });
    return () => void service.close();
  }, [engine, document, engine.canvas.value]);

  useEffect(() => {
    // Dragging in A moves the one camera, but a click there is not on any of B's agents.
    const viewpoint = Object.create(engine.viewpoint, { clicked: { value: signal(undefined) } }) as Viewpoint;
    const gestures = new Gestures(picture.current!, viewpoint, undefined);
    return () => gestures.stop();
  }, [engine]);
  useEffect(() => engine.listen('twin', (sent) => (fault.value = sent)), [engine]);

  useEffect(() => {
    let last = store.meaning.peek();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = store.meaning.subscribe((next) => {
      const isOtherSeed = settingsOf(next).seed !== settingsOf(last).seed;
      const isChanged = differencesBetween(last, next, store.definitions.peek()).length > 0;
      last = next;
      if (!isOtherSeed && !(isChanged && restartsOnEdit.peek())) return;
      clearTimeout(timer);
      timer = setTimeout(() => engine.restart(), QUIET_MILLISECONDS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [engine, store]);

  return (
    <>
      <section class="twin-view" aria-label="Twin A">
        <div class="twin-picture" ref={picture} />
        <div class="layer-bar twin-tag">
          <strong class="twin-a">A</strong> frozen
          <IconButton icon={X} label="End the twin run" onClick={() => (engine.baseline.value = undefined)} />
        </div>
        {fault.value && (
          <p class="stage-notice" role="alert">
            A cannot run. {fault.value}
          </p>
        )}
      </section>
      <div class="layer-bar twin-tag">
        <strong class="twin-b">B</strong> your edits
      </div>
    </>
  );
}
