import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { Problem } from '../document/problems';
import { IconButton } from '../editor/panels/IconButton';
import { Problems } from '../editor/panels/Problems';
import { revealNode } from './reveal';
import { FEATURE_DRAWERS, FEATURES } from './all-features';
import { Lazy } from './Lazy';
import type { FeatureProps } from './feature';

interface Props {
  readonly editor: FeatureProps;
  readonly problems: readonly Problem[];
}

/** What opens under the graph: its problems, or a feature's panel. */
export function Drawer({ editor, problems }: Props): JSX.Element {
  const { store, layout } = editor;
  const name = layout.drawer.value ?? '';
  const drawer = FEATURE_DRAWERS.get(name);
  const added = (part: 'Button' | 'Bar'): ComponentChildren =>
    FEATURES.map(({ addToDrawers }, index) => {
      const Part = addToDrawers?.[name]?.[part];
      return Part && <Part key={index} {...editor} />;
    });
  return (
    <section class="drawer" aria-label={drawer ? (drawer.title ?? drawer.label) : 'Problem list'}>
      <IconButton
        class="drawer-close"
        icon={X}
        label="Close the panel"
        onClick={() => (layout.drawer.value = undefined)}
      />
      {drawer ? (
        <Lazy
          key={name}
          load={drawer.load}
          props={{ ...editor, addedButtons: added('Button'), addedBars: added('Bar') }}
        />
      ) : (
        <>
          <header>
            <h2>Problems</h2>
          </header>
          <Problems store={store} problems={problems} onReveal={(path) => revealNode(editor, path)} />
        </>
      )}
    </section>
  );
}
