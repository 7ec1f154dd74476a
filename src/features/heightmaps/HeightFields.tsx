import type { JSX } from 'preact';
import type { Pair } from '../../document/types';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { ChoiceField } from './ReadingFields';

export interface Heights {
  readonly keepHeights: boolean;
  /** For a file that gives none. */
  readonly range: Pair;
}

interface HeightFieldsProps {
  readonly heights: Heights;
  /** Whether the file gives its heights in metres. */
  readonly isKnown: boolean;
  readonly onChange: (heights: Heights) => void;
}

const METRES = { type: 'float', unit: 'm' } as const;

export function HeightFields({ heights, isKnown, onChange }: HeightFieldsProps): JSX.Element {
  const { keepHeights, range } = heights;
  const [low, high] = range;
  const end = (label: string, value: number, rangeWith: (metres: number) => Pair): JSX.Element => (
    <div class="map-field">
      <span>{label}, m</span>
      <TypedInput
        label={label}
        value={String(value)}
        onCommit={(text) => onChange({ keepHeights, range: rangeWith(readTyped(METRES, text) as number) })}
      />
    </div>
  );
  return (
    <>
      <ChoiceField
        label="Heights"
        options={{ fitted: 'Fit them to the world', kept: isKnown ? 'Keep the map’s own' : 'Give them in metres' }}
        value={keepHeights ? 'kept' : 'fitted'}
        onChange={(chosen) => onChange({ keepHeights: chosen === 'kept', range })}
      />
      {keepHeights && !isKnown && (
        <>
          {end('Lowest', low, (metres) => [metres, metres < high ? high : metres + high - low])}
          {end('Highest', high, (metres) => [metres > low ? low : metres + low - high, metres])}
        </>
      )}
    </>
  );
}
