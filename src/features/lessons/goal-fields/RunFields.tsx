import type { JSX } from 'preact';
import type { RunGoal } from '../../../document/goal';
import { isMeasureName, MEASURES, type MeasureInfo } from '../../../simulation/measures/names';
import { Choice, NumberBox, type KindProps } from './controls';

const TIMING_NAMES = { within: 'at some time', throughout: 'all the time', average: 'on average', at: 'at the end' };

export function RunFields({ goal, set }: KindProps<RunGoal>): JSX.Element {
  const { measure = '', over, under, when, ignoreFirst = 0, seconds } = goal;
  const info: MeasureInfo | undefined = isMeasureName(measure) ? MEASURES[measure] : undefined;
  const kind = { unit: info?.unit || undefined, isShare: info?.max === 1 };
  const level = over ?? under!;
  const above = kind.isShare && level < 1 ? 1 : level + 1;
  const bound = (word: string): void =>
    set({ over: word === 'under' ? undefined : level, under: { under: level, between: above }[word] });
  return (
    <>
      <Choice
        label="Bounds"
        value={over === undefined ? 'under' : under === undefined ? 'over' : 'between'}
        options={['over', 'under', 'between'].map((word) => [word, word])}
        onChange={bound}
      />
      {over !== undefined && (
        <NumberBox label="Over" value={over} {...kind} onChange={(value) => set({ over: value })} />
      )}
      {under !== undefined && (
        <NumberBox label="Under" value={under} {...kind} onChange={(value) => set({ under: value })} />
      )}
      <Choice
        label="When"
        value={when}
        options={Object.entries(TIMING_NAMES)}
        onChange={(value) => set({ when: value })}
      />
      {when !== 'at' && (
        <>
          from <NumberBox label="From" unit="s" value={ignoreFirst} onChange={(value) => set({ ignoreFirst: value })} />{' '}
          to
        </>
      )}
      <NumberBox
        label="Seconds"
        unit="s"
        value={seconds}
        onChange={(value) => set({ seconds: value, ...(when === 'at' && { ignoreFirst: undefined }) })}
      />
    </>
  );
}
