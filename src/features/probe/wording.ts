import { numberText } from '../../app/number-text';
import type { WireValue } from '../../simulation/probe/finding';
import { shown } from './digits';

export function wireText(wire: WireValue): string {
  if (wire.kind === 'single') return shown(wire.value).text;
  if (wire.kind === 'list') return `{${wire.items.map(wireText).join(', ')}}`;
  if (wire.kind === 'neighbours') return `${wire.count} seen`;
  const { type, count, least, most, sum } = wire;
  if (count === 0) return 'none seen';
  if (type === 'bool') return `yes for ${sum} of ${count}`;
  const low = numberText(least, 2);
  const high = numberText(most, 2);
  const range = low === high ? low : `${low} to ${high}`;
  return type === 'vector' ? `${range} long` : range;
}
