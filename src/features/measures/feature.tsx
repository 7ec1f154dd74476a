import { ChartLine } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  drawers: { measures: { label: 'Measures', icon: ChartLine, load: () => import('./MeasuresPanel') } },
  commands: [
    {
      menu: 'Study',
      label: 'Measures',
      hint: 'Plot order, spacing, groups and collisions, and save them as CSV',
      icon: ChartLine,
      rank: 2,
      run: ({ layout }) => layout.openDrawer('measures'),
    },
  ],
} satisfies Feature;
