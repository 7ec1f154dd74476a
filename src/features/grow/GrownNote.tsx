import type { JSX } from 'preact';
import type { ViewProps } from '../../app/feature';
import { describeGrown } from './grown';

/** Above the Species' fields and the graph's settings, whose count and size are not those that run. */
export default function GrownNote({ store, engine }: ViewProps): JSX.Element | null {
  const document = store.document.value;
  const species = document.grow as string;
  const selection = store.selection.value;
  if (selection.size > 0 && !selection.has(species)) return null;
  const text = describeGrown(document, engine.status.value?.counts[species] ?? 0);
  return text ? <p class="grown-note">{text}</p> : null;
}
