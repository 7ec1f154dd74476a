import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_POINTS } from '../../../compiler/literals';
import { IconButton } from '../IconButton';
import { Button } from '../controls';
import { countOf } from '../names';
import type { FieldProps } from './field';
import { VectorField } from './NumberField';
import { roundTo } from './typed-number';

export type Points = readonly (readonly number[])[];

const ROWS_AT_A_TIME = 50;
const AXES: Readonly<Record<string, readonly string[]>> = { outline: ['x', 'z'], curve: ['x', 'y'] };

/** Halfway to the next point. After the last, that is the first of an outline, and otherwise one stretch further on. */
function pointAfter(points: Points, index: number, isClosed: boolean): number[] {
  const here = points[index]!;
  const next = points[index + 1] ?? (isClosed ? points[0] : undefined);
  const before = points[index - 1] ?? here.with(0, here[0]! - 1);
  return here.map((lane, axis) => roundTo(next ? (lane + next[axis]!) / 2 : 2 * lane - before[axis]!, 1e-6));
}

export function PointsField({ label, spec, value, onChange }: FieldProps<Points>): JSX.Element {
  const [rows, setRows] = useState(0);
  return (
    <details class="points-field" onToggle={(event) => setRows(event.currentTarget.open ? ROWS_AT_A_TIME : 0)}>
      <summary>{countOf(value.length, 'point')}</summary>
      <ol>
        {value.slice(0, rows).map((point, index) => (
          <li key={index}>
            <VectorField
              label={`${label} point ${index + 1}`}
              spec={{ type: 'vec3' }}
              axes={AXES[spec.type]}
              value={point}
              onChange={(moved) => onChange(value.with(index, moved as number[]))}
            />
            <IconButton
              icon={Plus}
              label={`Add a point after ${index + 1}`}
              repeats
              disabled={value.length >= MOST_POINTS}
              onClick={() => onChange(value.toSpliced(index + 1, 0, pointAfter(value, index, spec.type === 'outline')))}
            />
            <IconButton
              icon={X}
              label={`Remove point ${index + 1}`}
              disabled={value.length <= (spec.min ?? 1)}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ol>
      {rows > 0 && rows < value.length && <Button label="Show more" onClick={() => setRows(rows + ROWS_AT_A_TIME)} />}
    </details>
  );
}
