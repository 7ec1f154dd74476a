import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';

interface IconButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly onClick: () => void;
  readonly disabled?: boolean;
  readonly pressed?: boolean;
  /** Whether a double-click is two presses. */
  readonly repeats?: boolean;
  readonly class?: string;
}

export function IconButton({
  icon: Icon,
  label,
  pressed,
  repeats,
  class: extra = '',
  ...rest
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      data-repeats={repeats}
      {...rest}
    >
      <Icon aria-hidden />
    </button>
  );
}
