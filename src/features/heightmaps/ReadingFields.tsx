import type { JSX } from 'preact';
import { LIMITS } from '../../document/limits';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { readNumber } from '../../document/text';
import { Select } from '../../editor/panels/controls';
import type { ReadOptions } from '../../formats/heightmaps/raster';

const COLUMNS = { type: 'float', integer: true, min: 2, max: LIMITS.heightmapSide } as const;
export const BYTE_ORDER_NAMES = { little: 'Little-endian (Windows)', big: 'Big-endian (Mac)' };
export const FIRST_ROW_NAMES = { north: 'North edge (GIS, Unreal)', south: 'South edge (Unity)' };
const LENGTH_NAMES = { m: 'Metres', ft: 'Feet', 'us-ft': 'US survey feet', km: 'Kilometres' };

interface ChoiceProps<Key extends string> {
  readonly label: string;
  readonly options: Readonly<Record<Key, string>>;
  readonly value: Key;
  readonly onChange: (value: Key) => void;
}

export function ChoiceField<Key extends string>({ label, options, value, onChange }: ChoiceProps<Key>): JSX.Element {
  return (
    <label class="map-field">
      <span>{label}</span>
      <Select {...{ label, value, onChange }} options={Object.entries<string>(options)} />
    </label>
  );
}

/** The choices that the file leaves open, as they stand. */
export function ReadingFields({
  reading,
  onChange,
}: {
  reading: ReadOptions;
  onChange: (change: ReadOptions) => void;
}): JSX.Element {
  const { encoding, sample, byteOrder = 'little', columns, firstRow = 'north', noData, cellUnit, heightUnit } = reading;
  const readNoData = (text: string): ReadOptions['noData'] =>
    /^\s*(none)?\s*$/i.test(text) ? 'none' : (readNumber(text) ?? (readTyped({ type: 'float' }, text) as number));
  return (
    <>
      {encoding && (
        <ChoiceField
          label="Colours are"
          options={{ grey: 'Brightness', terrarium: 'Terrarium', 'terrain-rgb': 'Terrain-RGB' }}
          value={encoding}
          onChange={(chosen) => onChange({ encoding: chosen })}
        />
      )}
      {sample && (
        <>
          <ChoiceField
            label="Samples"
            options={{ r16: '16-bit whole numbers', r32: '32-bit floats' }}
            value={sample}
            onChange={(chosen) => onChange({ sample: chosen })}
          />
          <ChoiceField
            label="Byte order"
            options={BYTE_ORDER_NAMES}
            value={byteOrder}
            onChange={(chosen) => onChange({ byteOrder: chosen })}
          />
          <div class="map-field">
            <span>Columns</span>
            <TypedInput
              label="Columns"
              value={String(columns ?? '')}
              onCommit={(text) => onChange({ columns: readTyped(COLUMNS, text) as number })}
            />
          </div>
          <ChoiceField
            label="First row"
            options={FIRST_ROW_NAMES}
            value={firstRow}
            onChange={(chosen) => onChange({ firstRow: chosen })}
          />
        </>
      )}
      {cellUnit && (
        <ChoiceField
          label="Cells in"
          options={{ ...LENGTH_NAMES, degrees: 'Degrees' }}
          value={cellUnit}
          onChange={(chosen) => onChange({ cellUnit: chosen })}
        />
      )}
      {heightUnit && (
        <ChoiceField
          label="Heights in"
          options={{ ...LENGTH_NAMES, dm: 'Decimetres', cm: 'Centimetres', mm: 'Millimetres' }}
          value={heightUnit}
          onChange={(chosen) => onChange({ heightUnit: chosen })}
        />
      )}
      <div class="map-field">
        <span>No data at</span>
        <TypedInput
          label="No data at"
          placeholder="none"
          value={Number.isFinite(noData) ? String(noData) : ''}
          onCommit={(text) => onChange({ noData: readNoData(text) })}
        />
      </div>
    </>
  );
}
