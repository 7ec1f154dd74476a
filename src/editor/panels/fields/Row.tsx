import type { ComponentChildren, JSX } from 'preact';

interface RowProps {
  readonly label: string;
  readonly help?: string;
  readonly isWide?: boolean;
  /** A small button after the control. */
  readonly action?: ComponentChildren;
  /** Small buttons after the label. */
  readonly tools?: ComponentChildren;
  readonly errors?: readonly string[];
  readonly children: ComponentChildren;
}

/** A label and its control. The control carries its own accessible name. */
export function Row({ label, help, isWide, action, tools, errors = [], children }: RowProps): JSX.Element {
  return (
    <div class={isWide ? 'row wide' : 'row'}>
      <span class="row-label" title={help ?? label}>
        {label}
        {tools && <span class="row-tools">{tools}</span>}
      </span>
      <div class="row-control">
        {children}
        {errors.map((message) => (
          <span key={message} class="field-error">
            {message}
          </span>
        ))}
      </div>
      <span class="row-action">{action}</span>
    </div>
  );
}
