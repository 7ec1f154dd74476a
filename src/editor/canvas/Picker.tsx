import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Floating } from './Floating';
import type { Choice, MenuPopup, SearchPopup } from './popups';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** A list to choose from with the pointer or the keys: a menu, or the results of a search. */
export function Picker({ popup, close }: { popup: MenuPopup | SearchPopup; close: () => void }): JSX.Element {
  const [{ query, active }, setState] = useState({ query: '', active: 0 });
  const root = useRef<HTMLDivElement>(null);
  const isSearch = popup.kind === 'search';
  const choices = isSearch ? popup.find(query) : popup.choices;
  const activeId = choices[active] && `canvas-choice-${active}`;

  useLayoutEffect(() => root.current!.querySelector<HTMLElement>('input, ul')!.focus({ preventScroll: true }), []);
  useLayoutEffect(
    () => root.current!.querySelector('.is-active')?.scrollIntoView({ block: 'nearest' }),
    [query, active],
  );

  const choose = (choice: Choice | undefined): void => {
    if (!choice) return;
    close();
    choice.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step) setState({ query, active: (active + step + choices.length) % Math.max(1, choices.length) });
    else if (event.key === 'Enter' && !event.isComposing) choose(choices[active]);
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <Floating at={popup.at}>
      <div
        ref={root}
        class={`canvas-picker is-${popup.kind}`}
        onKeyDown={onKeyDown}
        onFocusOut={close}
        onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
        onContextMenu={(event) => event.preventDefault()}
      >
        {isSearch && (
          <input
            role="combobox"
            aria-label={popup.title}
            aria-expanded="true"
            aria-controls="canvas-choices"
            aria-activedescendant={activeId}
            placeholder={popup.title}
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => setState({ query: event.currentTarget.value, active: 0 })}
          />
        )}
        <ul
          id="canvas-choices"
          role={isSearch ? 'listbox' : 'menu'}
          aria-label={popup.title}
          aria-activedescendant={isSearch ? undefined : activeId}
          tabIndex={isSearch ? -1 : 0}
        >
          {choices.map((choice, index) => (
            <li
              id={`canvas-choice-${index}`}
              role={isSearch ? 'option' : 'menuitem'}
              aria-selected={isSearch ? index === active : undefined}
              class={index === active ? 'is-active' : undefined}
              onPointerMove={() => index === active || setState({ query, active: index })}
              onClick={() => choose(choice)}
            >
              {choice.colour && <i class="swatch" style={{ background: choice.colour }} />}
              <span>{choice.label}</span>
              <small>{choice.aside}</small>
            </li>
          ))}
        </ul>
        {choices.length === 0 && <p>Nothing fits.</p>}
        {choices[active]?.help !== undefined && <p>{choices[active].help}</p>}
      </div>
    </Floating>
  );
}
