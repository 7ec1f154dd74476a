import { Columns2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { Lazy } from '../../app/Lazy';
import type { Feature, FeatureProps, LayerProps } from '../../app/feature';

const HINT = 'Freeze this graph as A, and run it beside your edits';

/** Freezes the open graph as A, and shows the plots. */
function startTwins({ engine, store, layout }: FeatureProps): void {
  engine.baseline.value = store.document.peek();
  // A close-up of one of B's agents would show nothing of A.
  if (engine.picked.peek()) engine.viewpoint.reset();
  layout.drawer.value = 'measures';
  layout.arrangement.value = 'both';
}

function Layer(props: LayerProps): JSX.Element | null {
  const { baseline } = props.engine;
  const { loads } = props.store;
  useEffect(() => loads.subscribe(() => (baseline.value = undefined)), [loads, baseline]);
  return baseline.value ? <Lazy isQuiet load={() => import('./TwinView')} props={props} /> : null;
}

function Toggle(props: FeatureProps): JSX.Element {
  const { baseline } = props.engine;
  const toggle = (): void => (baseline.value ? (baseline.value = undefined) : startTwins(props));
  return (
    <Button
      icon={Columns2}
      label={baseline.value ? 'End twin run' : 'Twin run'}
      class="command"
      title={HINT}
      onClick={toggle}
    />
  );
}

function Bar(props: FeatureProps): JSX.Element | null {
  return props.engine.baseline.value ? <Lazy isQuiet load={() => import('./TwinBar')} props={props} /> : null;
}

export default {
  Layer,
  addToDrawers: { measures: { Button: Toggle, Bar } },
  commands: [{ menu: 'Study', label: 'Twin run', hint: HINT, icon: Columns2, rank: 3, run: startTwins }],
} satisfies Feature;
