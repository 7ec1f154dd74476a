import { useComputed } from '@preact/signals';
import { GraduationCap, NotebookPen } from 'lucide-preact';
import type { JSX } from 'preact';
import { Lazy } from '../../app/Lazy';
import type { Feature, FeatureProps } from '../../app/feature';
import './lesson.css';

/** It has its width before its panel has loaded, so that the graph is framed in the room that is left. */
function Sidebar(editor: FeatureProps): JSX.Element | null {
  const { store } = editor;
  return useComputed(() => store.document.value.lesson !== undefined).value ? (
    <section key={store.loads.value} class="lesson" aria-label="Lesson">
      <Lazy load={() => import('./LessonPanel')} props={editor} />
    </section>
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
    'check-lesson': { title: 'Check this lesson', load: () => import('./LessonCheck') },
    'write-lesson': { title: 'Write a lesson', isWide: true, load: () => import('./LessonEditor') },
  },
} satisfies Feature;
