import { useComputed } from '@preact/signals';
import { MousePointerClick } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Pair } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { Lazy } from '../../app/Lazy';
import type { LayerProps, Feature, ViewProps } from '../../app/feature';

/** In pixels beyond the body. Agents are small and they move, but a click on a solid or a feature means that first. */
const CLICK_REACH = 20;
const CLICK_REACH_ON_NODE = 6;

function askAnyAgent({ stateOf }: ViewProps): void {
  void import('./probe-state').then(({ ProbeState }) => stateOf(ProbeState).askMiddle());
}

function Layer(props: LayerProps): JSX.Element | null {
  const { engine, store, editable } = props;
  const hasAgents = useComputed(() => (engine.status.value?.agents ?? 0) > 0).value;
  useEffect(() => {
    const { clicked } = engine.viewpoint;
    const before = clicked.peek();
    const pick = async (pixel: Pair): Promise<void> => {
      const isOnNode = store.selection.peek().size > 0;
      const found = await engine.service('probe').pick(pixel, isOnNode ? CLICK_REACH_ON_NODE : CLICK_REACH);
      if (!found) return;
      if (isOnNode) store.selection.value = new Set();
      engine.picked.value = found;
    };
    return clicked.subscribe((pixel) => pixel && pixel !== before && void pick(pixel));
  }, [engine, store]);
  if (engine.picked.value) return <Lazy isQuiet load={() => import('./Overlay')} props={props} />;
  if (!editable || !hasAgents) return null;
  return (
    <Button
      icon={MousePointerClick}
      label="Ask a bird why"

      class="layer-bar command probe-offer"
      title="See the forces on one agent. Or click any agent in the picture."
      onClick={() => askAnyAgent(props)}
    />
  );
}

export default {
  Layer,
  Inspector: (props) =>
    props.engine.picked.value ? <Lazy isQuiet load={() => import('./Why')} props={props} /> : null,
  drawers: {
    'by-hand': { label: 'By hand', icon: MousePointerClick, isUnlisted: true, load: () => import('./ByHand') },
  },
  commands: [
    {
      menu: 'Study',
      label: 'Ask a bird why',
      hint: 'See what one agent sees, and the force of each rule',
      icon: MousePointerClick,
      rank: 1,
      run: askAnyAgent,
    },
  ],
} satisfies Feature;
