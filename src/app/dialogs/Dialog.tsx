import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { dropTypedText, hasTypedText, keepTypedText } from '../../editor/typed-text';

interface Props {
  readonly title: string;
  readonly onClose: () => void;
  readonly isWide?: boolean;
  readonly children: ComponentChildren;
}

/**
 * A modal dialog that is open for as long as it is rendered. What is typed in it is kept when it closes. While a box
 * refuses its text, it does not close, and only a button with `data-discards` works: any other may lose that text, or
 * act on the value before it.
 */
export function Dialog({ title, onClose, isWide, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // A focused button that goes or is disabled would leave the keys with the page behind.
    const observer = new MutationObserver(() => {
      if (!document.activeElement?.matches('dialog :not(:disabled)')) body.current!.focus({ preventScroll: true });
    });
    observer.observe(element, { childList: true, subtree: true, attributeFilter: ['disabled'] });
    return () => {
      observer.disconnect();
      keepTypedText(element);
      // Closing, rather than only removing it, hands the focus back.
      element.close();
    };
  }, []);

  const [isHeld, setHeld] = useState(false);
  const isTyped = hasTypedText.value;
  useLayoutEffect(() => setHeld(false), [isTyped]);
  /** Returns whether the event may go on. */
  const settle = (event: Event): boolean => {
    if (keepTypedText(dialog.current!)) return true;
    event.preventDefault();
    event.stopPropagation();
    setHeld(true);
    requestAnimationFrame(() => dialog.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
    return false;
  };
  const close = (event: Event): void => {
    if (!event.cancelable || settle(event)) onClose();
  };
  const isButton = ({ target }: Event): boolean => (target as Element).closest('button:not([data-discards])') !== null;
  return (
    <dialog
      ref={dialog}
      class={isWide ? 'dialog wide' : 'dialog'}
      aria-label={title}
      onCancel={close}
      // A browser lets `cancel` be refused only once.
      onKeyDown={(event) => event.key === 'Escape' && !event.defaultPrevented && !event.isComposing && settle(event)}
      onMouseDown={(event) => event.target === dialog.current && close(event)}
      onClickCapture={(event) => isButton(event) && settle(event)}
    >
      <div class="dialog-header">
        <h2>{title}</h2>
        {isHeld && (
          <p class="dialog-held">
            <span class="error ellipsis">Mend the marked box first.</span>
            <Button
              label="Discard its text"
              class="chip"
              data-discards
              onClick={() => dropTypedText(dialog.current!)}
            />
          </p>
        )}
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div ref={body} class="dialog-body" tabIndex={0} role="group" aria-label={title} autofocus>
        {children}
      </div>
    </dialog>
  );
}
