import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { Alert, Button } from '../../editor/panels/controls';
import type { ReadOptions } from '../../formats/heightmaps/raster';
import { placeMap } from '../../maps/place-map';
import { WHOLE, type PackedMap, type Crop } from '../../maps/pack-map';
import type { HeightmapSummary } from './reader';
import { fileNameFor } from '../../app/sharing/files';
import { isCancellation } from '../../threads/worker-handle';
import type { DialogProps, FeatureProps } from '../../app/feature';
import { startTasks } from '../../app/workers';
import { HeightFields, type Heights } from './HeightFields';
import { ImportState, type PendingImport } from './import-state';
import { PiecePicker } from './PiecePicker';
import { ChoiceField, ReadingFields } from './ReadingFields';
import './heightmaps.css';

const USES = {
  ground: 'The ground of this world',
  mountain: 'A mountain in this world',
  world: 'A new graph, at its true size',
};
type Use = keyof typeof USES;

async function place(map: PackedMap, use: Use, heights: Heights, { store, workspace }: FeatureProps): Promise<void> {
  const into = use === 'world' ? undefined : store.document.peek();
  const kept = heights.keepHeights ? { keepHeights: true, range: map.range ? undefined : heights.range } : {};
  const placing = use === 'mountain' ? { mountain: true } : kept;
  const { document, id, account } = placeMap(map, into, store.definitions.peek(), placing);
  if (into) store.edit(() => document);
  else {
    const file = new File([serialiseDocument(document)], fileNameFor(document.title));
    if (!(await workspace.open({ kind: 'file', file }))) return;
  }
  store.reveal([id]);
  const text = [account, ...map.remarks].join(' ');
  workspace.notices.show({ topic: 'heightmap', tone: 'info', title: `${map.file.name} was imported`, text });
}

function Importer({ pending, ...props }: DialogProps & { pending: PendingImport }): JSX.Element {
  const { file, scaleFile, answer } = pending;
  const [wanted, setWanted] = useState<ReadOptions>({});
  const [outcome, setOutcome] = useState<{ wanted?: ReadOptions; summary?: HeightmapSummary; error?: string }>({});
  const [use, setUse] = useState<Use>('ground');
  const [heights, setHeights] = useState<Heights>({ keepHeights: false, range: [0, 20] });
  const [picked, setPicked] = useState<Crop>();
  const [isPacking, setPacking] = useState(false);
  const worker = useMemo(() => startTasks('heightmaps'), [wanted]);
  useEffect(() => {
    worker
      .call((api) => api.read(file, scaleFile, wanted))
      .then(
        (summary) => setOutcome({ wanted, summary }),
        (error: unknown) => isCancellation(error) || setOutcome({ wanted, error: messageOf(error) }),
      );
    return () => worker.stop();
  }, [worker]);

  const { summary, error } = outcome;
  const isBusy = outcome.wanted !== wanted || isPacking;
  const piece = picked ?? (use === 'mountain' && summary ? summary.peak : WHOLE);
  const take = async (): Promise<void> => {
    setPacking(true);
    try {
      const map = await worker.call((api) => api.pack(piece));
      if (answer) answer(map.file);
      else await place(map, use, heights, props);
      props.onClose();
    } catch (thrown) {
      setOutcome({ ...outcome, error: messageOf(thrown) });
      setPacking(false);
    }
  };
  // A RAW file that could not be read may only need its layout given.
  const isRaw = /\.(raw|r16|[rf]32)$/i.test(file.name);
  const reading =
    summary?.reading ?? (error && isRaw ? { sample: file.name.endsWith('32') ? 'r32' : 'r16' } : undefined);
  const canCorrect = reading !== undefined || Object.keys(wanted).length > 0;

  return (
    <div class="map-dialog" aria-busy={isBusy}>
      <div role="status">
        <strong class="ellipsis">{file.name}</strong>
        <p class="muted">{summary?.facts.join(' ') ?? (error ? '' : 'Reading…')}</p>
        {summary && <p class="warning">{Object.values(summary.assumed).join(' ')}</p>}
      </div>
      <Alert text={error} />
      <div class="map-columns">
        {summary && (
          <PiecePicker preview={summary.preview} piece={piece} isRound={use === 'mountain'} onPick={setPicked} />
        )}
        <div class="map-fields">
          {summary && !answer && <ChoiceField label="Use it as" options={USES} value={use} onChange={setUse} />}
          {summary && !answer && use !== 'mountain' && (
            <HeightFields heights={heights} isKnown={summary.hasHeights} onChange={setHeights} />
          )}
          {canCorrect && (
            <ReadingFields
              reading={{ ...reading, ...wanted }}
              onChange={(change) => setWanted({ ...wanted, ...change })}
            />
          )}
          {summary && !picked && <p class="muted">Drag on the map to choose a piece of it.</p>}
          {summary && picked && <Button label="Reset the piece" class="chip" onClick={() => setPicked(undefined)} />}
        </div>
      </div>
      <div class="dialog-actions">
        <Button label="Cancel" data-discards onClick={props.onClose} />
        <Button
          label={isPacking ? 'Importing…' : 'Import'}
          class="button primary"
          disabled={!summary || isBusy}
          onClick={() => void take()}
        />
      </div>
    </div>
  );
}

export default function ImportDialog(props: DialogProps): JSX.Element | null {
  const pending = props.stateOf(ImportState).pending.value;
  // Another file that is dropped meanwhile starts afresh.
  const key = useMemo(Symbol, [pending]);
  return pending ? <Importer key={key} pending={pending} {...props} /> : null;
}
