import { readProgress, withoutLesson } from '../../document/lesson';
import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';
import { keepTypedText } from '../../editor/typed-text';
import { parseGraphFile } from '../../formats/page';
import { reasonOf, verdictOf, type MarkScheme } from '../../study/marking';
import type { Row } from '../../study/marking/sheet';
import type { FeatureProps } from '../../app/feature';
import { encodeFragment, LONGEST_LINK } from '../../app/sharing/link';
import type { GraphSource } from '../../app/sharing/source';
import { shownHandIn } from '../../app/shown-hand-in';
import { WayBack } from './way-back';

/** The student's graph and answers, under the lecturer's goals, at the page that lists them all. */
function documentToShow(bytes: Uint8Array, scheme: MarkScheme, { mark, name, notes }: Row): GraphDocument {
  const work = parseGraphFile(bytes);
  const progress = {
    ...readProgress(work),
    shownAs: `${name || mark.file}: ${verdictOf(mark)}`,
    shownNotes: [reasonOf(mark), ...notes].filter(Boolean),
  };
  if (mark.otherTitle !== undefined) return { ...work, progress };
  const step = scheme.lesson.steps.length;
  const start = withoutLesson(scheme.start);
  return { ...work, lesson: scheme.start.lesson, progress: { ...progress, start, step, reached: step } };
}

/** What a link opens stays out of Recent until it is changed. */
async function sourceOf(document: GraphDocument, name: string): Promise<GraphSource> {
  const fragment = await encodeFragment(document);
  if (fragment.length <= LONGEST_LINK) return { kind: 'link', fragment };
  return { kind: 'file', file: new File([serialiseDocument(document)], name) };
}

/** Plays a hand-in in the editor. Throws a `GraphError` if it cannot be read. */
export async function visit(editor: FeatureProps, bytes: Uint8Array, scheme: MarkScheme, row: Row): Promise<void> {
  const { store, engine, workspace, layout, stateOf } = editor;
  const source = await sourceOf(documentToShow(bytes, scheme, row), row.mark.file);
  keepTypedText();
  await workspace.autosave.peek()?.flush();
  const isFirst = !shownHandIn(store.document.peek());
  if (isFirst) stateOf(WayBack).leave(editor);
  layout.dialog.value = undefined;
  if (!(await workspace.open(source))) {
    if (isFirst) stateOf(WayBack).stay();
    return;
  }
  // Its "Go back" would be a second way back, and one that does not lead to the table.
  if (workspace.notices.shown.peek().some(({ topic, tone }) => topic === 'open' && tone === 'info'))
    workspace.notices.close('open');
  engine.play();
}
