import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reasonRefused } from '../../../document/problems';
import { lostText, useTypedText } from '../../typed-text';
import { useCommitOutside } from './use-commit-outside';

interface TypedInputProps {
  readonly label: string;
  readonly value: string;
  /** Throws a `GraphError` to refuse the text, which then stays in the box beside the reason. */
  readonly onCommit: (text: string) => void;
  readonly class?: string;
  readonly placeholder?: string;
  readonly multiline?: boolean;
  readonly unit?: string;
}

/**
 * A box whose text counts on Enter, or on leaving it. Escape drops a refused text, and a line that is typed in a panel.
 * It keeps a paragraph, and all that is typed in a dialog, where it means "close".
 */
export function TypedInput(props: TypedInputProps): JSX.Element {
  const { label, value, placeholder, multiline, unit } = props;
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState<string>();
  const box = useRef<HTMLSpanElement>(null);
  const refused = useRef<{ text: string; message: string }>();
  const errorId = useId();

  const reset = (): void => {
    setDraft(undefined);
    setError(undefined);
    refused.current = undefined;
  };
  const commit = (): string | undefined => {
    const reason = draft === undefined || draft === value ? undefined : reasonRefused(() => props.onCommit(draft));
    if (reason === undefined) reset();
    else {
      setError(reason);
      refused.current = { text: draft!, message: `${label} was not changed. ${reason}` };
    }
    return reason;
  };
  useTypedText(draft !== undefined && draft !== value, commit, { element: box, drop: reset });
  const onBlur = useCommitOutside(box, draft !== undefined, commit);
  useLayoutEffect(() => () => void (lostText.value = refused.current ?? lostText.peek()), []);
  const onEscape = (event: KeyboardEvent): void => {
    const isInDialog = Boolean(box.current!.closest('dialog'));
    if (refused.current && refused.current.text === draft) {
      // The dialog stays, to show what the box has gone back to.
      event.preventDefault();
      reset();
    } else if (multiline || isInDialog) commit();
    else reset();
  };
  // A refused text must not hide a value that a slider or an undo sets afterwards.
  const shown = useRef(value);
  if (shown.current !== value && error !== undefined) reset();
  shown.current = value;

  const shared = {
    'aria-label': label,
    'aria-invalid': error !== undefined,
    'aria-describedby': error === undefined ? undefined : errorId,
    'data-settled': draft === undefined || undefined,
    value: draft ?? value,
    placeholder,
    spellcheck: multiline === true,
    onInput: (event: { currentTarget: { value: string } }) => setDraft(event.currentTarget.value),
    onBlur,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === 'Enter' && !multiline && !event.isComposing) commit();
      if (event.key === 'Escape' && !event.isComposing) onEscape(event);
    },
  };
  return (
    <>
      <span ref={box} class={`typed ${props.class ?? ''}`}>
        {multiline ? <textarea rows={3} {...shared} /> : <input type="text" autocomplete="off" {...shared} />}
        {unit && <span class="unit">{unit}</span>}
      </span>
      {error !== undefined && (
        <span id={errorId} class="field-error" role="alert">
          {error}
        </span>
      )}
    </>
  );
}
