import { FileCode } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  commands: [
    {
      menu: 'Export',
      label: 'Web page',
      hint: 'This graph and the app as one HTML file that needs no network',
      icon: FileCode,
      rank: 80,
      run: ({ layout }) => (layout.dialog.value = 'page'),
    },
  ],
  dialogs: { page: { title: 'Export a web page', load: () => import('./ExportPage') } },
} satisfies Feature;
