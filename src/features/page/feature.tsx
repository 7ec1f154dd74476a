import { FileCode, WifiOff } from 'lucide-preact';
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
    {
      menu: 'Export',
      label: 'Keep for offline',
      hint: 'Store every tool in this browser, for use with no network',
      icon: WifiOff,
      rank: 90,
      run: ({ workspace: { notices } }) =>
        void import('../../app/offline/store-everything').then(
          ({ storeEverything }) => storeEverything(notices),
          (error: unknown) => notices.showError('offline', 'Flockwright could not be stored', error),
        ),
    },
  ],
  dialogs: { page: { title: 'Export a web page', load: () => import('./ExportPage') } },
} satisfies Feature;
