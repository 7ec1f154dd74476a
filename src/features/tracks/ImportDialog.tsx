import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { ImportActions } from '../../app/ImportActions';
import { fileNameFor } from '../../app/sharing/files';
import { TracksInbox, type PendingTracks } from '../../app/tracks-inbox';
import { startTasks } from '../../app/workers';
import type { DialogProps, FeatureProps } from '../../app/feature';
import { checkFileSize } from '../../document/parse';
import { messageOf } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { Alert, Select, Switch } from '../../editor/panels/controls';
import { QUESTIONS, type TrackOptions } from '../../formats/tracks/options';
import { speciesIn } from '../../study/rosters';
import type { PlacedTracks } from '../../study/tracks/place';
import { isCancellation } from '../../threads/worker-handle';
import { Preview } from './Preview';
import { Field, ReadingFields } from './ReadingFields';
import type { Opened } from './tasks';
import './tracks.css';

const USES = { into: 'Beside this graph', alone: 'In a new graph' };

async function show(placed: PlacedTracks, name: string, isNew: boolean, props: FeatureProps): Promise<void> {
  const { store, engine, workspace } = props;
  const { document, ids, remarks } = placed;
  const text = serialiseDocument(document);
  checkFileSize(text.length);
  if (isNew && !(await workspace.open({ kind: 'file', file: new File([text], fileNameFor(document.title)) }))) return;
  if (!isNew) store.edit(() => document);
  engine.restart();
  store.reveal(ids.slice(0, 1));
  const account = ['Its tracks play as ghosts, and Measures charts them.', ...remarks].join(' ');
  workspace.notices.show({ topic: 'tracks', tone: 'info', title: `${name} was imported`, text: account });
}

function Importer({ pending: { file, answer }, ...props }: DialogProps & { pending: PendingTracks }): JSX.Element {
  const { store } = props;
  const all = speciesIn(store.document.value);
  const [options, setOptions] = useState<TrackOptions>({});
  const [outcome, setOutcome] = useState<{ options?: TrackOptions; opened: Opened }>({ opened: {} });
  const [use, setUse] = useState<keyof typeof USES>('into');
  const [chosen, setChosen] = useState(all.find((id) => store.selection.peek().has(id)));
  const [fit, setFit] = useState(Object.keys(store.document.peek().nodes).length === 0);
  const [startThere, setStartThere] = useState(false);
  const [isPlacing, setPlacing] = useState(false);
  const worker = useMemo(() => startTasks('tracks'), []);
  useEffect(() => () => worker.stop(), [worker]);
  useEffect(() => {
    let isWanted = true;
    void worker
      .call((api) => api.read(file, options))
      .catch((error: unknown): Opened => ({ error: isCancellation(error) ? undefined : messageOf(error) }))
      .then((opened) => isWanted && setOutcome({ options, opened }));
    return () => void (isWanted = false);
  }, [options]);

  const { summary, error } = outcome.opened;
  const isBusy = outcome.options !== options || isPlacing;
  const isBeside = !answer && use === 'into';
  const hasChoice = isBeside && all.length > 1 && summary?.species.length === 1;
  const species = hasChoice ? (chosen ?? all.find((id) => id === summary.species[0]) ?? all[0]) : undefined;
  const take = async (): Promise<void> => {
    setPlacing(true);
    try {
      if (answer) answer(await worker.call((api) => api.pack()));
      else {
        const into = isBeside ? store.document.peek() : undefined;
        const placed = await worker.call((api) => api.place(into, isBeside ? { species, fit, startThere } : {}));
        await show(placed, file.name, !isBeside, props);
      }
      props.onClose();
    } catch (thrown) {
      setOutcome({ ...outcome, opened: { ...outcome.opened, error: messageOf(thrown) } });
      setPlacing(false);
    }
  };
  const isQuestion = Object.values(QUESTIONS).some((question) => error?.endsWith(question));
  const notes = summary ? [...Object.values(summary.assumed), ...summary.remarks] : [];

  return (
    <div class="tracks-dialog" aria-busy={isBusy}>
      <div role="status">
        <strong class="ellipsis">{file.name}</strong>
        <p class="muted">{summary?.facts ?? (error ? '' : 'Reading…')}</p>
        {notes.length > 0 && <p class="warning">{notes.join(' ')}</p>}
      </div>
      <Alert text={error} class={isQuestion ? 'warning' : 'error'} />
      {outcome.opened.header && (
        <div class="tracks-columns">
          <Preview sketch={summary?.sketch} />
          <div class="tracks-fields">
            <ReadingFields opened={outcome.opened} options={options} onChange={setOptions} />
            {summary && !answer && (
              <Field label="Play them">
                <Select label="Play them" options={Object.entries(USES)} value={use} onChange={setUse} />
              </Field>
            )}
            {species !== undefined && (
              <Field label="Tracks of">
                <Select label="Tracks of" options={all.map((id) => [id, id])} value={species} onChange={setChosen} />
              </Field>
            )}
            {summary && isBeside && <Switch label="Fit the world to the tracks" isOn={fit} onChange={setFit} />}
            {summary && isBeside && all.length > 0 && (
              <Switch label="Start the agents where the tracks start" isOn={startThere} onChange={setStartThere} />
            )}
          </div>
        </div>
      )}
      <ImportActions isImporting={isPlacing} isReady={!!summary && !isBusy} onImport={take} onCancel={props.onClose} />
    </div>
  );
}

export default function ImportDialog(props: DialogProps): JSX.Element | null {
  const pending = props.stateOf(TracksInbox).pending.value;
  // Another file that is dropped meanwhile starts afresh.
  const key = useMemo(Symbol, [pending]);
  return pending ? <Importer key={key} pending={pending} {...props} /> : null;
}
