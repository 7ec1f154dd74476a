import { useComputed } from '@preact/signals';
import { GraduationCap, NotebookPen } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLoaded } from '../../app/use-loaded';
import type { Feature, FeatureProps } from '../../app/feature';
import './lesson.css';

/** It has its width at once, so that the graph is framed in the room that is left. */
function Frame(editor: FeatureProps): JSX.Element {
  const { value, error } = useLoaded(() => import('./LessonPanel'));
  return (
    <section class="lesson" aria-label="Lesson">
      {value ? <value.default {...editor} /> : <p class="empty">{error ?? 'Loading…'}</p>}
    </section>
  );
}

function Sidebar(editor: FeatureProps): JSX.Element | null {
  const { store } = editor;
  return useComputed(() => store.document.value.lesson !== undefined).value ? (
    <Frame key={store.loads.value} {...editor} />
  ) : null;
}

export default {
  Sidebar,
  commands: [
    {
      menu: 'Study',
      label: 'Lessons',
      hint: 'A course in flocking, with goals that check themselves',
      icon: GraduationCap,
      rank: 0,
      run: ({ layout }) => (layout.dialog.value = 'lessons'),
    },
    {
      menu: 'Study',
      label: 'Write a lesson',
      hint: 'Give this graph steps, questions and goals',
      icon: NotebookPen,
      rank: 80,
      run: ({ layout }) => (layout.dialog.value = 'write-lesson'),
    },
  ],
  dialogs: {
    lessons: { title: 'Lessons', isWide: true, load: () => import('./LessonGallery') },
    'write-lesson': { title: 'Write a lesson', isWide: true, load: () => import('./LessonEditor') },
  },
} satisfies Feature;
