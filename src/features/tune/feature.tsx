import { Target } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  commands: [
    {
      menu: 'Study',
      label: 'Tune',
      hint: 'Say what the flock should do, and search for the values',
      icon: Target,
      rank: 55,
      run: ({ layout }) => layout.openDrawer('tune'),
    },
  ],
  drawers: { tune: { label: 'Tune', icon: Target, load: () => import('./TunePanel') } },
} satisfies Feature;
