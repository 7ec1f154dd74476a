import { MapPin, Target } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { WishInbox } from '../../app/wish-inbox';
import { startTasks } from '../../app/workers';
import type { FeatureProps } from '../../app/feature';
import { isEmbedded } from '../../document/embedded';
import { Button } from '../../editor/panels/controls';
import { recordedWith } from '../../study/tracks/twins';
import './tracks.css';

type Worker = ReturnType<typeof startTasks<'tracks'>>;

/** For the selected Tracks node, and the others of its recording. */
export default function TrackTools({ id, ...props }: FeatureProps & { readonly id: string }): JSX.Element {
  const { store, engine, layout, stateOf, workspace } = props;
  const { notices } = workspace;
  const [isBusy, setBusy] = useState(false);
  const perform = (failure: string, work: (worker: Worker) => Promise<void>): void => {
    const worker = startTasks('tracks');
    setBusy(true);
    void work(worker)
      .catch((error: unknown) => notices.showError('tracks', failure, error))
      .finally(() => {
        worker.stop();
        setBusy(false);
      });
  };

  const match = async (worker: Worker): Promise<void> => {
    const document = store.document.peek();
    const { warnings, ...wish } = await worker.call((api) => api.match(document, { ids: recordedWith(document, id) }));
    const file = document.nodes[id]!.inputs?.file;
    stateOf(WishInbox).offer({ ...wish, source: isEmbedded(file) ? file.name : id });
    layout.openDrawer('tune');
    if (warnings.length > 0)
      notices.show({ topic: 'tracks', tone: 'warning', title: 'Tune to match', text: warnings.join(' ') });
  };
  const start = async (worker: Worker): Promise<void> => {
    const before = store.document.peek();
    const { document, remarks } = await worker.call((api) => api.startAt(before, recordedWith(before, id)));
    if (store.document.peek() !== before) throw new Error('The graph was edited meanwhile. Try again.');
    store.edit(() => document);
    engine.restart();
    notices.show({ topic: 'tracks', tone: 'info', title: 'Started at the tracks', text: remarks.join(' ') });
  };
  return (
    <div class="tracks-tools" aria-busy={isBusy}>
      <Button
        label="Tune to match"
        icon={Target}
        class="chip"
        disabled={isBusy}
        onClick={() => perform('The tracks could not be matched', match)}
      />
      <Button
        label="Start agents here"
        icon={MapPin}
        class="chip"
        disabled={isBusy}
        onClick={() => perform('The agents could not be started there', start)}
      />
    </div>
  );
}
