import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Puts a box's text into the document. Returns why the text was refused, if it was. */
type Keep = () => string | undefined;

/** What a box in a form offers besides, so that the form can ask after its own boxes only. */
interface InForm {
  readonly element: RefObject<HTMLElement>;
  readonly drop: () => void;
}

interface Box extends Partial<InForm> {
  readonly keep: Keep;
}

const boxes = signal<readonly Box[]>([]);

/** Whether some box holds text that is not yet in the document. */
export const hasTypedText: ReadonlySignal<boolean> = computed(() => boxes.value.length > 0);

/** The last refused text whose box went before it was mended, as when another node is selected. The app says so. */
export const lostText = signal<{ readonly message: string } | undefined>(undefined);

function boxesIn(form: Element | undefined): Box[] {
  return boxes.peek().filter(({ element }) => !form || form.contains(element?.current ?? null));
}

/** Keeps whatever is being typed, in one form or anywhere. Returns false where a box refuses its text. */
export function keepTypedText(form?: Element): boolean {
  const refusals = boxesIn(form).map(({ keep }) => keep());
  return refusals.every((reason) => reason === undefined);
}

export function dropTypedText(form: Element): void {
  for (const { drop } of boxesIn(form)) drop?.();
}

/** Every box whose text counts only later, such as on Enter, says here when it holds some. */
export function useTypedText(isTyped: boolean, keep: Keep, inForm?: InForm): void {
  const latest = useRef(keep);
  latest.current = keep;
  useLayoutEffect(() => {
    if (!isTyped) return undefined;
    const own: Box = { ...inForm, keep: () => latest.current() };
    boxes.value = [...boxes.peek(), own];
    return () => void (boxes.value = boxes.peek().filter((box) => box !== own));
  }, [isTyped]);
}
