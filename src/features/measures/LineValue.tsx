import type { JSX } from 'preact';

interface LineValueProps {
  readonly line: { readonly label: string; readonly colour: string; readonly isDashed: boolean };
  readonly text: string;
}

/** What one line of a chart reads, in that line's colour. */
export function LineValue({ line: { label, colour, isDashed }, text }: LineValueProps): JSX.Element {
  return (
    <output
      class={isDashed ? 'dashed' : undefined}
      aria-label={label}
      aria-live="off"
      title={label}
      style={{ color: colour }}
    >
      {text}
    </output>
  );
}
