import { ChevronDown } from 'lucide-preact';
import type { JSX } from 'preact';
import { FEATURES } from './all-features';
import type { MenuCommand, FeatureProps } from './feature';
import { useMenu } from './use-menu';

const MOVES: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

const MARGIN = 8;

function keepInWindow(menu: HTMLElement | null): void {
  if (!menu) return;
  const { right, top } = menu.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  menu.style.left = `${Math.min(0, clientWidth - MARGIN - right)}px`;
  menu.style.maxHeight = `${clientHeight - MARGIN - top}px`;
}

/** One of the toolbar's menus, with what the features have put in it. */
export function Menu({ name, editor }: { name: MenuCommand['menu']; editor: FeatureProps }): JSX.Element | null {
  const { root, isOpen, setOpen, focusNext } = useMenu();
  const commands = FEATURES.flatMap((feature) => feature.commands ?? [])
    .filter(({ menu }) => menu === name)
    .sort((a, b) => a.rank - b.rank);
  const close = (): void => {
    // Focus that arrives inside keeps the menu open, so it moves first.
    root.current!.querySelector('button')!.focus();
    setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (event.key === 'Escape') close();
    if (!move) return;
    event.preventDefault();
    if (isOpen) focusNext(move);
    else setOpen(true);
  };
  if (commands.length === 0) return null;

  return (
    <div class="toolbar-menu" ref={root} onKeyDown={onKeyDown}>
      <button
        type="button"
        class="command"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {name}
        <ChevronDown aria-hidden />
      </button>
      {isOpen && (
        <div ref={keepInWindow} role="menu" aria-label={name}>
          {commands.map(({ label, hint, icon: Icon, run }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              aria-label={label}
              onClick={() => {
                close();
                run(editor);
              }}
            >
              <Icon aria-hidden />
              <span>
                {label}
                <small>{hint}</small>
              </span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
