import type { JSX } from 'preact';
import { readLiteral } from '../../../compiler/literals';
import { orElse } from '../../../document/problems';
import type { Json, Pair } from '../../../document/types';
import type { EmbeddedFile, InputSpec } from '../../../sdk/ports';
import { labelOf } from '../../appearance';
import { Select } from '../controls';
import { CurveField } from './CurveField';
import type { FieldProps } from './field';
import { FileField } from './FileField';
import { NumberField, VectorField } from './NumberField';
import { PointsField, type Points } from './PointsField';
import { TypedInput } from './TypedInput';

/** The first of the candidates that the input accepts, in its clean form. A file may hold anything. */
export function acceptedValue(spec: InputSpec, ...candidates: unknown[]): Json | undefined {
  const [value, ...others] = candidates.filter((candidate) => candidate !== undefined);
  const next = (): Json | undefined => acceptedValue(spec, ...others);
  return value === undefined ? undefined : orElse(() => readLiteral(spec, value, {}), next);
}

/** The control for a value of any type. The value must be one that its input accepts. */
export function ValueField(given: FieldProps<Json>): JSX.Element {
  const { label, spec, value } = given;
  const onChange = (next: Json, isDragging?: boolean): void => given.onChange(readLiteral(spec, next, {}), isDragging);
  const props = { ...given, onChange };
  switch (spec.type) {
    case 'bool':
      return (
        <input
          type="checkbox"
          role="switch"
          aria-label={label}
          checked={value === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case 'choice': {
      const options = (spec.options ?? []).map((option) => [option, labelOf(option)] as const);
      return <Select {...{ label, options, onChange }} value={value as string} />;
    }
    case 'text':
      return (
        <div class="field">
          <TypedInput label={label} value={value as string} onCommit={onChange} />
        </div>
      );
    case 'colour':
      return <ColourField {...props} value={value as string} />;
    case 'points':
    case 'outline':
      return <PointsField {...props} value={value as Points} />;
    case 'curve':
      return <CurveField {...props} value={value as readonly Pair[]} />;
    case 'table':
      return <span class="muted">{(value as Json[]).length} rows</span>;
    case 'file':
      return <FileField {...props} value={value as EmbeddedFile} />;
    default:
      if (typeof value === 'number') return <NumberField {...props} value={value} />;
      return <VectorField {...props} value={value as readonly number[]} />;
  }
}

function ColourField({ label, value, onChange, onRelease }: FieldProps<string>): JSX.Element {
  return (
    <div class="field">
      <input
        type="color"
        aria-label={`${label} picker`}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value, true)}
        onChange={onRelease}
      />
      <TypedInput
        label={label}
        value={value}
        onCommit={(text) => onChange(text.trim().replace(/^(?=[\da-f]+$)/i, '#'))}
      />
    </div>
  );
}
