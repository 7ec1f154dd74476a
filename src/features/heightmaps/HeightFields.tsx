import type { JSX } from 'preact';
import type { Pair } from '../../document/types';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import type { Fit, PlaceOptions } from '../../maps/place-map';
import { ChoiceField } from './ReadingFields';

export type Measures = Pick<PlaceOptions, 'keepHeights' | 'range' | 'extent'>;

interface HeightFieldsProps {
  /** What the user has given. */
  readonly measures: Measures;
  /** What it comes to with those. */
  readonly fit: Fit;
  /** Whether the file gives these in metres. */
  readonly hasHeights: boolean;
  readonly hasSize: boolean;
  readonly onChange: (change: Measures) => void;
}

const HEIGHT = { type: 'float', unit: 'm', min: -1e6, max: 1e6 } as const;
const LENGTH = { ...HEIGHT, min: 0.01 } as const;

/** Asks for what the file leaves out, starting from what would be assumed. */
export function HeightFields({ measures, fit, hasHeights, hasSize, onChange }: HeightFieldsProps): JSX.Element {
  const low = fit.base;
  const high = fit.base + fit.height;
  const field = (
    label: string,
    value: number,
    spec: typeof HEIGHT | typeof LENGTH,
    change: (metres: number) => Measures,
  ): JSX.Element => (
    <div class="map-field">
      <span>{label}</span>
      <TypedInput
        label={label}
        unit="m"
        value={String(Number(value.toPrecision(6)))}
        onCommit={(text) => onChange(change(readTyped(spec, text) as number))}
      />
    </div>
  );
  const between = (...range: Pair): Measures => ({ range });
  return (
    <>
      {!hasSize && field('Longer side', fit.extent, LENGTH, (extent) => ({ extent }))}
      {hasHeights ? (
        <ChoiceField
          label="Heights"
          options={{ fitted: 'Fit them to the world', kept: 'Keep the map’s own' }}
          value={measures.keepHeights ? 'kept' : 'fitted'}
          onChange={(chosen) => onChange({ keepHeights: chosen === 'kept' })}
        />
      ) : (
        <>
          {field('Lowest', low, HEIGHT, (metres) => between(metres, metres < high ? high : metres + high - low))}
          {field('Highest', high, HEIGHT, (metres) => between(metres > low ? low : metres + low - high, metres))}
        </>
      )}
    </>
  );
}
