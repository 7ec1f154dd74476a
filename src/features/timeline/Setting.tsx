import type { JSX } from 'preact';
import { NumberField } from '../../editor/panels/fields/NumberField';
import type { InputSpec } from '../../sdk/ports';

interface SettingProps {
  readonly label: string;
  readonly help: string;
  readonly spec: Omit<InputSpec, 'type'>;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

/** A number under its label. */
export function Setting({ label, help, spec, value, onChange }: SettingProps): JSX.Element {
  return (
    <div class="timeline-setting" title={help}>
      <span class="muted">{label}</span>
      <NumberField
        {...{ label, value }}
        spec={{ ...spec, type: 'float', range: [0, 0] }}
        onChange={(typed) => onChange(typed as number)}
        onRelease={() => {}}
      />
    </div>
  );
}
