import type { Signal } from '@preact/signals';
import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

interface FoldProps {
  /** Its class, beside `fold`. */
  readonly name: string;
  readonly title: string;
  readonly keys: string;
  readonly isOpen: Signal<boolean>;
  readonly children: ComponentChildren;
}

/** A panel that folds away to its button. What it holds stays mounted, and keeps its state. */
export function Fold({ name, title, keys, isOpen, children }: FoldProps): JSX.Element {
  return (
    <div class={`fold ${name} ${isOpen.value ? 'open' : 'folded'}`}>
      <button
        type="button"
        class="command fold-button"
        aria-expanded={isOpen.value}
        aria-label={`${title} panel`}
        aria-keyshortcuts={keys}
        title={`${isOpen.value ? 'Fold away' : 'Show'} the ${title.toLowerCase()} (${keys})`}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        <ChevronDown aria-hidden />
        <span>{title}</span>
      </button>
      <div class="fold-body">{children}</div>
    </div>
  );
}
