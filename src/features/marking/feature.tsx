import { ClipboardCheck } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  commands: [
    {
      menu: 'Study',
      label: 'Mark hand-ins',
      hint: 'Try a lesson’s goals on a folder of students’ files',
      icon: ClipboardCheck,
      rank: 90,
      run: ({ layout }) => (layout.dialog.value = 'marking'),
    },
  ],
  dialogs: { marking: { title: 'Mark hand-ins', isWide: true, load: () => import('./Marking') } },
  takeFiles(files, { stateOf, layout }) {
    const graphs = files.filter(({ name }) => /\.(json|html?)$/i.test(name));
    const isFolder = graphs.length === files.length && graphs.some(({ name }) => name.includes('/'));
    if (graphs.length < 2 && !isFolder && layout.dialog.peek() !== 'marking') return false;
    layout.dialog.value = 'marking';
    void import('./marking-state').then(({ MarkingState }) => stateOf(MarkingState).take(files));
    return true;
  },
} satisfies Feature;
