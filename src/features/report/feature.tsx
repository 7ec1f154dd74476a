import { FileText } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  commands: [
    {
      menu: 'Study',
      label: 'Lab report',
      hint: 'The graph, its formulas, your answers and the charts, to print',
      icon: FileText,
      rank: 55,
      run: ({ layout }) => (layout.dialog.value = 'report'),
    },
  ],
  dialogs: { report: { title: 'Lab report', load: () => import('./ReportDialog') } },
} satisfies Feature;
