import type { ReadonlySignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Problem } from '../document/problems';
import { IconButton } from '../editor/panels/IconButton';
import { Problems } from '../editor/panels/Problems';
import { revealNode } from './reveal';
import { Loaded, FEATURE_DRAWERS } from './features';
import type { FeatureProps } from './feature';

interface DrawerProps {
  readonly tools: FeatureProps;
  readonly problems: ReadonlySignal<readonly Problem[]>;
}

/** What opens under the graph: its problems, or a tool's panel. */
export function Drawer({ tools, problems }: DrawerProps): JSX.Element {
  const { store, layout } = tools;
  const name = layout.drawer.value ?? '';
  const drawer = FEATURE_DRAWERS.get(name);
  return (
    <section class="drawer" aria-label={drawer ? (drawer.title ?? drawer.label) : 'Problem list'}>
      <IconButton
        class="drawer-close"
        icon={X}
        label="Close the panel"
        onClick={() => (layout.drawer.value = undefined)}
      />
      {drawer ? (
        <Loaded key={name} load={drawer.load} props={tools} />
      ) : (
        <>
          <header>
            <h2>Problems</h2>
          </header>
          <Problems store={store} problems={problems.value} onReveal={(path) => revealNode(tools, path)} />
        </>
      )}
    </section>
  );
}
