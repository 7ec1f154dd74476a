import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Puts a box's text into the document. Returns why the text was refused, if it was. */
type Keep = () => string | undefined;

const boxes = signal<readonly Keep[]>([]);

/** Whether some box holds text that is not yet in the document. */
export const hasTypedText: ReadonlySignal<boolean> = computed(() => boxes.value.length > 0);

/** Keeps whatever is being typed, before a save or the page's end. Returns false where a box refuses its text. */
export function keepTypedText(): boolean {
  const refusals = boxes.peek().map((keep) => keep());
  return refusals.every((reason) => reason === undefined);
}

/** Every box whose text counts only later, such as on Enter, says here when it holds some. */
export function useTypedText(isTyped: boolean, keep: Keep): void {
  const latest = useRef(keep);
  latest.current = keep;
  useLayoutEffect(() => {
    if (!isTyped) return undefined;
    const own: Keep = () => latest.current();
    boxes.value = [...boxes.peek(), own];
    return () => void (boxes.value = boxes.peek().filter((box) => box !== own));
  }, [isTyped]);
}
