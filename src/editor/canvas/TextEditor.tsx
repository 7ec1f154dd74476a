import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reasonRefused } from '../../document/problems';
import { useTypedText } from '../typed-text';
import { Floating } from './Floating';
import type { EditorPopup } from './popups';

interface TextEditorProps {
  readonly popup: EditorPopup;
  readonly close: () => void;
  readonly onMessage: (text: string) => void;
}

/**
 * A real text box over a value, a name or a note. Enter or a click elsewhere keeps the text, and Escape drops it. In a
 * note Enter starts a new line, so there Escape keeps the text too.
 */
export function TextEditor({ popup, close, onMessage }: TextEditorProps): JSX.Element {
  const { kind, box, title, text } = popup;
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const isDone = useRef(false);
  const [refusal, setRefusal] = useState<string>();
  const [isTyped, setTyped] = useState(false);

  useLayoutEffect(() => {
    const field = ref.current!;
    field.value = text;
    field.focus({ preventScroll: true });
    if (kind === 'colour') field.click();
    else field.select();
  }, []);

  /** Returns why the text was refused, if it was. */
  const offer = (): string | undefined =>
    kind === 'colour' || ref.current!.value !== text
      ? reasonRefused(() => popup.accept(ref.current!.value))
      : undefined;
  const finish = (): void => {
    isDone.current = true;
    close();
  };
  useTypedText(isTyped, () => {
    const reason = isDone.current ? undefined : offer();
    if (reason) setRefusal(reason);
    else finish();
    return reason;
  });
  const onInput = (): void => setTyped(ref.current!.value !== text);
  const onBlur = (): void => {
    if (isDone.current) return;
    const reason = offer();
    if (reason) onMessage(`${title}: ${reason}`);
    finish();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isEnter = event.key === 'Enter' && (kind !== 'paragraph' || event.ctrlKey || event.metaKey);
    const keeps = isEnter || event.key === 'Tab' || (kind === 'paragraph' && event.key === 'Escape');
    if (event.isComposing || (!keeps && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    const reason = keeps ? offer() : undefined;
    if (reason) setRefusal(reason);
    else finish();
  };

  const style = { width: Math.max(box.width, 56), height: Math.max(box.height, 22) };
  const shared = { ref, style, onInput, onBlur, onKeyDown, class: 'canvas-editor', 'aria-label': title };
  return (
    <Floating at={[box.x, box.y - (style.height - box.height) / 2]}>
      {kind === 'paragraph' && <textarea {...shared} placeholder="Type a note. Esc finishes it." />}
      {kind === 'colour' && <input {...shared} type="color" onInput={offer} />}
      {kind === 'line' && (
        <input {...shared} aria-invalid={refusal !== undefined} autocomplete="off" spellcheck={false} />
      )}
      {refusal && (
        <p class="canvas-tip is-alarm" role="alert">
          {refusal}
        </p>
      )}
    </Floating>
  );
}
