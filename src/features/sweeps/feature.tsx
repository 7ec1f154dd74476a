import { Grid3x3 } from 'lucide-preact';
import type { Feature } from '../../app/feature';

/** The share of the graph's height that a sweep's results need. */
const ROOM = 0.6;

export default {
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
