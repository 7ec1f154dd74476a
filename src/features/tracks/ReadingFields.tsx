import type { ComponentChildren, JSX } from 'preact';
import { fail } from '../../document/problems';
import { readNumber } from '../../document/text';
import type { Pair } from '../../document/types';
import { Select, Switch, type Options } from '../../editor/panels/controls';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import type { Role } from '../../formats/tracks/header';
import { AXES, QUESTIONS, UNITS, type Axes, type TrackOptions } from '../../formats/tracks/options';
import type { Opened } from './tasks';

const ROLE_LABELS = { id: 'Id', time: 'Time', frame: 'Frame', x: 'x', y: 'y', z: 'z' } satisfies Partial<
  Record<Role, string>
>;
const UNIT_NAMES: Options = [
  ['m', 'Metres'],
  ['cm', 'Centimetres'],
  ['mm', 'Millimetres'],
  ['other', 'Another length'],
];
/** Where the length of another unit starts, until it is typed. */
const OTHER_UNIT = 0.002;

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="tracks-field">
      <span>{label}</span>
      {children}
    </div>
  );
}

function positiveIn(text: string): number | undefined {
  return text.trim() === '' ? undefined : (readTyped({ type: 'float', min: 1e-9, max: 1e9 }, text) as number);
}

function spanIn(text: string): Pair | undefined {
  if (/^\s*(all)?\s*$/i.test(text)) return undefined;
  const [from = NaN, to = NaN] = text.split(/to|[-–:]/).map((part) => readNumber(part.replace(',', '.')) ?? NaN);
  return from >= 0 && from < to ? [from, to] : fail('bad-value', 'Write two times, such as 10 to 40.');
}

interface Props {
  readonly opened: Opened;
  readonly options: TrackOptions;
  readonly onChange: (options: TrackOptions) => void;
}

/** The choices that a file leaves open, as they stand. */
export function ReadingFields({
  opened: { header, summary, error, saidUnit },
  options,
  onChange,
}: Props): JSX.Element | null {
  if (!header) return null;
  const change = (part: TrackOptions): void => onChange({ ...options, ...part });
  const unit = options.unit ?? summary?.reading.unit;
  const usualUnit = error === QUESTIONS.unit ? 'other' : (UNIT_NAMES.find(([name]) => name === saidUnit)?.[0] ?? 'm');
  const unitName = unit === undefined ? usualUnit : (UNIT_NAMES.find(([name]) => UNITS[name] === unit)?.[0] ?? 'other');
  const named = header.headings.map((heading, at): Options[number] => [
    String(at + 1),
    header.hasHeadings && heading ? heading : `Column ${at + 1}`,
  ]);
  return (
    <>
      <div class="tracks-roles" role="group" aria-label="Columns">
        {Object.entries(ROLE_LABELS).map(([role, label]) => (
          <Field key={role} label={label}>
            <Select
              label={`Column of ${role}`}
              options={[['none', 'None'], ...named]}
              value={String((header.columns[role as Role] ?? -1) + 1 || 'none')}
              onChange={(chosen) => {
                const others = Object.entries(options.columns ?? {}).filter(
                  ([, each]) => each === 'none' || each !== chosen,
                );
                change({ columns: { ...Object.fromEntries(others), [role]: chosen } });
              }}
            />
          </Field>
        ))}
      </div>
      <Field label="Frame rate">
        <TypedInput
          label="Frame rate"
          unit="/s"
          value={String(options.fps ?? summary?.reading.fps ?? '')}
          placeholder={summary ? 'Its times are in seconds' : error === QUESTIONS.fps ? 'Such as 25' : ''}
          onCommit={(text) => change({ fps: positiveIn(text) })}
        />
      </Field>
      <Field label="Unit">
        <Select
          label="Unit"
          options={UNIT_NAMES}
          value={unitName}
          onChange={(name) => change({ unit: UNITS[name] ?? OTHER_UNIT })}
        />
      </Field>
      {unitName === 'other' && (
        <Field label="One unit is">
          <TypedInput
            label="One unit is"
            unit="m"
            value={String(unit ?? '')}
            onCommit={(text) => change({ unit: positiveIn(text) })}
          />
        </Field>
      )}
      {summary && (
        <Field label="Axes">
          <Select<Axes>
            label="Axes"
            options={Object.entries(AXES)}
            value={summary.reading.axes}
            onChange={(axes) => change({ axes })}
          />
        </Field>
      )}
      <Field label="Keep">
        <TypedInput
          label="Seconds to keep"
          unit="s"
          value={options.between?.join(' to ') ?? ''}
          placeholder="All, or such as 10 to 40"
          onCommit={(text) => change({ between: spanIn(text) })}
        />
      </Field>
      {(summary?.hasStrays || options.strays) && (
        <Switch
          label="Leave out rows that leap or mark a lost track"
          isOn={options.strays !== 'keep'}
          onChange={(isOn) => change({ strays: isOn ? 'drop' : 'keep' })}
        />
      )}
    </>
  );
}
