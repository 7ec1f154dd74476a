import { Grid3x3 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Feature, LayerProps } from '../../app/feature';
import { Lazy } from '../../app/Lazy';

/** The share of the graph's height that a sweep's results need. */
const ROOM = 0.6;

/** It belongs to the link that the page was opened with, and so to the first graph. */
const STOP = location.hash && /[?&]stop=(\d{1,9})(&|$)/.exec(location.search)?.[1];

function Layer(props: LayerProps): JSX.Element | null {
  return STOP ? <Lazy isQuiet load={() => import('./StopFromLink')} props={{ ...props, steps: Number(STOP) }} /> : null;
}

export default {
  Layer,
  commands: [
    {
      menu: 'Study',
      label: 'Sweep',
      hint: 'Vary inputs over several seeds, and compare the measures',
      icon: Grid3x3,
      rank: 50,
      run({ layout }) {
        layout.sizes.drawer.value = Math.max(layout.sizes.drawer.value, ROOM);
        layout.openDrawer('sweep');
      },
    },
  ],
  drawers: { sweep: { label: 'Sweep', icon: Grid3x3, load: () => import('./SweepPanel') } },
} satisfies Feature;
