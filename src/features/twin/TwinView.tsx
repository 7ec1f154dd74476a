import { signal, useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { settingsOf } from '../../document/types';
import { IconButton } from '../../editor/panels/IconButton';
import { Gestures } from '../../app/stage/gestures';
import type { Viewpoint } from '../../app/stage/viewpoint';
import { listenToStudy, tellStudy } from '../../app/study';
import type { LayerProps } from '../../app/feature';
import { differencesBetween } from './differences';
import { twinsOf } from './twins';
import './twin.css';

/** A slider that has rested this long has been let go. */
const QUIET_MILLISECONDS = 400;

/** Graph A's picture, beside the viewport's own. */
export default function TwinView({ engine, store }: LayerProps): JSX.Element {
  const { frozen, restartsOnEdit } = twinsOf(engine);
  const picture = useRef<HTMLDivElement>(null);
  const fault = useSignal<string | undefined>(undefined);
  const document = frozen.value;

  useEffect(() => {
    if (!document) return undefined;
    // A canvas can be given away only once.
    const canvas = window.document.createElement('canvas');
    picture.current!.replaceChildren(canvas);
    tellStudy(engine, async (study) => {
      fault.value = await study.openTwin(document, canvas.transferControlToOffscreen());
      if (canvas.isConnected && !fault.peek()) engine.restart();
    });
    return () => tellStudy(engine, (study) => study.closeTwin());
  }, [engine, document, engine.canvas.value]);

  useEffect(() => {
    // Dragging in A moves the one camera, but a click there is not on any of B's agents.
    const viewpoint = Object.create(engine.viewpoint, { clicked: { value: signal(undefined) } }) as Viewpoint;
    const gestures = new Gestures(picture.current!, viewpoint, undefined);
    const stop = listenToStudy(engine, (message) => {
      if (message.kind === 'twin-fault') fault.value = message.fault;
    });
    return () => {
      gestures.stop();
      stop();
    };
  }, [engine]);

  useEffect(() => {
    let [last, timer]: [typeof document, ReturnType<typeof setTimeout>?] = [store.meaning.peek()];
    const stop = store.meaning.subscribe((next) => {
      const isOtherSeed = settingsOf(next).seed !== settingsOf(last!).seed;
      const isChanged = differencesBetween(last!, next, store.definitions.peek()).length > 0;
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
        <div class="probe-bar twin-tag">
          <strong class="twin-a">A</strong> frozen
          <IconButton icon={X} label="End the twin run" onClick={() => (frozen.value = undefined)} />
        </div>
        {fault.value && (
          <p class="stage-notice" role="alert">
            A cannot run. {fault.value}
          </p>
        )}
      </section>
      <div class="probe-bar twin-tag">
        <strong class="twin-b">B</strong> your edits
      </div>
    </>
  );
}
