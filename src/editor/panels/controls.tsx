import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps, JSX } from 'preact';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  readonly label: string;
  readonly icon?: LucideIcon;
}

/** Its class is `button` unless another is given, such as `chip` or `command`. */
export function Button({ label, icon: Icon, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="button" {...rest}>
      {Icon && <Icon aria-hidden />}
      {label}
    </button>
  );
}

export type Options = readonly (readonly [value: string, text: string])[];

interface SelectProps<Value extends string> {
  readonly label: string;
  readonly options: Options;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, options, value, onChange }: SelectProps<Value>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
  readonly title?: string;
}

export function Switch({ label, isOn, onChange, title }: SwitchProps): JSX.Element {
  return (
    <label class="switch-label" title={title}>
      <input type="checkbox" role="switch" checked={isOn} onChange={() => onChange(!isOn)} />
      {label}
    </label>
  );
}

/** Shows nothing while there is no text. */
export function Alert({ text, class: look = 'error' }: { text?: string; class?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class={look} role="alert">
      {text}
    </p>
  );
}
