import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FORMULA_LIMITS } from '../../../nodes/shared/formula/terms';
import { callAt, completionsAt, wantsAnotherLine, type Completion } from './completion';
import { Highlighted, type Mark } from './Highlighted';
import type { Source } from './sources';

interface FormulaBoxProps {
  readonly text: string;
  readonly marks: readonly Mark[];
  /** The names that have a wire or a value. */
  readonly ports: readonly string[];
  readonly findSources: () => readonly Source[];
  readonly describedBy: string;
  readonly hasFocusAtFirst: boolean;
  readonly typedAhead: (() => string) | undefined;
  readonly onInput: (text: string) => void;
  readonly onWire: (source: Source) => void;
  readonly onLeave: () => void;
  /** Enter or Escape, where neither has anything else to do. */
  readonly onFinish: () => void;
}

/** What a new formula holds, which is there to be typed over. */
const PLAIN_VALUE = /^(true|false|-?[\d.]+|vec\([-\d., ]+\))$/;

/** A plain text box, so that selection, undo and input methods are the browser's own. */
export function FormulaBox(props: FormulaBoxProps): JSX.Element {
  const { text, marks, ports } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  /** Left out while the box has no focus. */
  const [caret, setCaret] = useState<number>();
  const [isOffering, setOffering] = useState(false);
  /** None until an arrow key is pressed, so that Enter never swaps a new name for a function. */
  const [chosen, setChosen] = useState(-1);
  const isHelped = caret !== undefined && text.length <= FORMULA_LIMITS.characters;
  const found = isHelped && isOffering ? completionsAt(text, caret, ports, props.findSources()) : undefined;
  const offers = found?.offers ?? [];
  const call = isHelped ? callAt(text, caret) : undefined;

  useLayoutEffect(() => {
    if (!props.hasFocusAtFirst) return;
    box.current!.focus({ preventScroll: true });
    box.current!.setSelectionRange(PLAIN_VALUE.test(text) ? 0 : text.length, text.length);
    const ahead = props.typedAhead?.();
    if (!ahead) return;
    box.current!.setRangeText(ahead, box.current!.selectionStart, text.length, 'end');
    props.onInput(box.current!.value);
  }, []);

  const accept = ({ text: whole, source }: Completion): void => {
    const element = box.current!;
    element.setSelectionRange(found!.word.start, found!.word.end);
    // No other way of writing into a box can be undone there.
    if (!document.execCommand('insertText', false, whole)) {
      element.setRangeText(whole, found!.word.start, found!.word.end, 'end');
      props.onInput(element.value);
    }
    setOffering(false);
    if (source) props.onWire(source);
  };
  const actionFor = ({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): (() => void) | undefined => {
    if (offers.length > 0) {
      if (key === 'ArrowDown') return () => setChosen((chosen + 1) % offers.length);
      if (key === 'ArrowUp') return () => setChosen((Math.max(chosen, 0) + offers.length - 1) % offers.length);
      if (key === 'Escape') return () => setOffering(false);
      if ((key === 'Tab' && !shiftKey) || (key === 'Enter' && chosen >= 0))
        return () => accept(offers[Math.max(chosen, 0)]!);
    }
    const goesOn = shiftKey || (!ctrlKey && !metaKey && wantsAnotherLine(text, box.current!.selectionStart));
    if (key !== 'Escape' && (key !== 'Enter' || goesOn)) return undefined;
    return () => {
      setOffering(false);
      props.onFinish();
    };
  };
  const followCaret = (): void => setCaret(box.current!.selectionStart);

  return (
    <div class="formula-box">
      <div class="formula-text" data-invalid={marks.some(({ severity }) => severity === 'error') || undefined}>
        <Highlighted text={text} marks={marks} />
        <textarea
          ref={box}
          rows={1}
          value={text}
          aria-label="Formula"
          aria-invalid={marks.some(({ severity }) => severity === 'error')}
          aria-describedby={props.describedBy}
          aria-autocomplete="list"
          aria-controls={offers.length > 0 ? listId : undefined}
          aria-activedescendant={offers[chosen] && `${listId}-${chosen}`}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => {
            props.onInput(event.currentTarget.value);
            followCaret();
            setOffering(true);
            setChosen(-1);
          }}
          onKeyDown={(event) => {
            const action = event.isComposing ? undefined : actionFor(event);
            if (!action && /^(Arrow|Home|End)/.test(event.key)) setOffering(false);
            if (!action) return;
            event.preventDefault();
            event.stopPropagation();
            action();
          }}
          onKeyUp={followCaret}
          onPointerUp={() => {
            followCaret();
            setOffering(false);
          }}
          onFocus={followCaret}
          onBlur={() => {
            setCaret(undefined);
            props.onLeave();
          }}
        />
      </div>
      {offers.length > 0 && (
        <ul id={listId} class="formula-offers" role="listbox" aria-label="Completions">
          {offers.map((offer, index) => (
            <li
              key={index}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(offer)}
            >
              <code>{offer.label}</code>
              <span class="muted ellipsis">{offer.help}</span>
              {index === Math.max(chosen, 0) && <kbd>Tab</kbd>}
            </li>
          ))}
        </ul>
      )}
      {call && offers.length === 0 && (
        <p class="formula-call">
          <code>
            {call.operator.name}(
            {call.operator.operands.map((name, index) => [
              index > 0 && ', ',
              index === call.operand ? <strong key={name}>{name}</strong> : name,
            ])}
            )
          </code>{' '}
          {call.operator.node.help}
        </p>
      )}
    </div>
  );
}
