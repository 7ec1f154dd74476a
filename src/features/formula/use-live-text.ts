import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useTypedText } from '../../editor/typed-text';

/** Each change of a formula compiles, so a run of keys is written as one. */
const PAUSE_MILLISECONDS = 200;

export interface LiveText {
  readonly text: string;
  readonly type: (text: string) => void;
  /** Writes what was typed at once. */
  readonly flush: () => void;
}

/** Text that goes into the document as it is typed, whether or not it is right yet. */
export function useLiveText(stored: string, write: (text: string) => void): LiveText {
  const [draft, setDraft] = useState<string>();
  const waiting = useRef<{ text: string; timer: ReturnType<typeof setTimeout> } | undefined>(undefined);
  const latestWrite = useRef(write);
  latestWrite.current = write;

  const flush = (): undefined => {
    const typed = waiting.current;
    if (!typed) return;
    waiting.current = undefined;
    clearTimeout(typed.timer);
    latestWrite.current(typed.text);
    setDraft(undefined);
  };
  useTypedText(draft !== undefined, flush);
  // A press elsewhere may open another graph before the box loses the focus.
  useLayoutEffect(() => {
    window.addEventListener('pointerdown', flush, true);
    return () => {
      window.removeEventListener('pointerdown', flush, true);
      clearTimeout(waiting.current?.timer);
    };
  }, []);

  const type = (text: string): void => {
    clearTimeout(waiting.current?.timer);
    waiting.current = { text, timer: setTimeout(flush, PAUSE_MILLISECONDS) };
    setDraft(text);
  };
  return { text: draft ?? stored, type, flush };
}
