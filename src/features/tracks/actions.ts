// What can be done with a Tracks node, and the others of its recording.
import type { FeatureProps } from '../../app/feature';
import { WishInbox } from '../../app/wish-inbox';
import { startTasks } from '../../app/workers';
import { isEmbedded } from '../../document/embedded';
import type { GraphDocument } from '../../document/types';
import type { Suited } from '../../study/tracks/suit';
import { recordedWith } from '../../study/tracks/twins';

type Worker = ReturnType<typeof startTasks<'tracks'>>;

export function tuneToMatch(editor: FeatureProps, id: string): Promise<void> {
  return withWorker(editor, 'The tracks could not be matched', (worker) => offerMatch(editor, id, worker, true));
}

export function startAgents(editor: FeatureProps, id: string): Promise<void> {
  return withWorker(editor, 'The agents could not be started there', (worker) =>
    edit(editor, 'Started at the tracks', (before) =>
      worker.call((api) => api.startAt(before, recordedWith(before, id))),
    ),
  );
}

function suitAndMatch(editor: FeatureProps, id: string): Promise<void> {
  return withWorker(editor, 'The graph could not be suited to the tracks', async (worker) => {
    await edit(editor, 'Suited to the tracks', (before) =>
      worker.call((api) => api.suit(before, { ids: recordedWith(before, id) })),
    );
    await offerMatch(editor, id, worker, false);
  });
}

async function offerMatch(editor: FeatureProps, id: string, worker: Worker, maySuit: boolean): Promise<void> {
  const document = editor.store.document.peek();
  const { isSuitable, ...wish } = await worker.call((api) => api.match(document, { ids: recordedWith(document, id) }));
  const file = document.nodes[id]!.inputs?.file;
  const remedy = { label: 'Suit the graph to the tracks', apply: () => suitAndMatch(editor, id) };
  editor.stateOf(WishInbox).offer({
    ...wish,
    source: isEmbedded(file) ? file.name : id,
    remedy: isSuitable && maySuit ? remedy : undefined,
  });
  editor.layout.openDrawer('tune');
}

async function edit(
  { store, engine, workspace }: FeatureProps,
  title: string,
  change: (before: GraphDocument) => Promise<Suited>,
): Promise<void> {
  const before = store.document.peek();
  const { document, remarks } = await change(before);
  if (store.document.peek() !== before) throw new Error('The graph was edited meanwhile. Try again.');
  store.edit(() => document);
  engine.restart();
  const text = remarks.join(' ') || 'Nothing could be changed for you.';
  workspace.notices.show({ topic: 'tracks', tone: 'info', title, text });
}

async function withWorker(
  editor: FeatureProps,
  failure: string,
  work: (worker: Worker) => Promise<void>,
): Promise<void> {
  const worker = startTasks('tracks');
  await work(worker).catch((error: unknown) => editor.workspace.notices.showError('tracks', failure, error));
  worker.stop();
}
