import type { JSX } from 'preact';
import type { EditorStore } from '../../editor/store';
import { speciesTitle } from '../../editor/panels/names';
import type { Legend } from '../../worker/field-display';
import './fields.css';

function short(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-3 || size >= 1e5) ? value.toExponential(1) : String(+value.toPrecision(3));
}

/** Says what the colours on the ground stand for. */
export function Legends({
  store,
  legends,
}: {
  readonly store: EditorStore;
  readonly legends: readonly Legend[];
}): JSX.Element {
  return (
    <ul class="over-picture field-legends" aria-label="Fields">
      {legends.map(({ name, colour, low, high }) => (
        <li key={name}>
          <span class="ellipsis">{speciesTitle(store, name)}</span>
          <span class="field-scale" style={{ backgroundImage: `linear-gradient(to right, transparent, ${colour})` }} />
          <span class="field-ends">
            <span>{short(low)}</span>
            <span>{`≥ ${short(high)} /m²`}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
