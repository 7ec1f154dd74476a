import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { Problem } from '../../document/problems';
import { fixFor } from '../fixes';
import type { EditorStore } from '../store';
import { Button } from './controls';
import { titleOf } from './names';

/** Nothing, where there is no obvious fix. */
export function FixButton({ store, problem }: { store: EditorStore; problem: Problem }): JSX.Element | null {
  const { path = [] } = problem;
  const { graph, isEditable } = store.follow(path.slice(0, -1));
  const fix = fixFor(problem, graph, store.definitions.value, (id) => titleOf(store, id, graph));
  if (!fix || !isEditable) return null;
  const apply = (): void =>
    batch(() => {
      store.reveal(path);
      store.editGraph(fix.apply);
    });
  return <Button label={fix.label} class="button fix" onClick={apply} />;
}
