import type { ReadonlySignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Problem } from '../document/problems';
import { IconButton } from '../editor/panels/IconButton';
import { Problems } from '../editor/panels/Problems';
import type { EditorStore } from '../editor/store';
import type { Layout } from './layout';
import { useLoaded } from './use-loaded';

interface DrawerProps {
  readonly store: EditorStore;
  readonly layout: Layout;
  readonly problems: ReadonlySignal<readonly Problem[]>;
  readonly onReveal: (path: readonly string[]) => void;
}

/** What opens under the graph: its problems, or its code. */
export function Drawer({ store, layout, problems, onReveal }: DrawerProps): JSX.Element {
  const isCode = layout.drawer.value === 'code';
  return (
    <section class="drawer" aria-label={isCode ? 'Generated code' : 'Problem list'}>
      <IconButton
        class="drawer-close"
        icon={X}
        label="Close the panel"
        onClick={() => (layout.drawer.value = undefined)}
      />
      {isCode ? (
        <CodeOnDemand store={store} onReveal={onReveal} />
      ) : (
        <>
          <header>
            <h2>Problems</h2>
          </header>
          <Problems store={store} problems={problems.value} onReveal={onReveal} />
        </>
      )}
    </section>
  );
}

function CodeOnDemand(props: Pick<DrawerProps, 'store' | 'onReveal'>): JSX.Element {
  const { value: loaded, error } = useLoaded(() => import('./code/CodePanel'));
  if (loaded) return <loaded.CodePanel {...props} />;
  return <p class="empty">{error ? `The code panel could not be loaded: ${error}` : 'Loading…'}</p>;
}
