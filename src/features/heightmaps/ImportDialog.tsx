import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { without } from '../../document/edits';
import { messageOf } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import type { Pair } from '../../document/types';
import { Alert, Button } from '../../editor/panels/controls';
import { isRawName } from '../../formats/heightmaps/names';
import type { ReadOptions } from '../../formats/heightmaps/raster';
import { withoutLand } from '../../maps/land';
import { fitOf, guessesIn, placeMap, withRoomFor, type PlaceOptions } from '../../maps/place-map';
import { WHOLE, type Crop, type MapMeasures, type PackedMap } from '../../maps/pack-map';
import type { HeightmapSummary } from './reader';
import { ImportActions } from '../../app/ImportActions';
import { fileNameFor } from '../../app/sharing/files';
import { isCancellation } from '../../threads/worker-handle';
import type { DialogProps, FeatureProps } from '../../app/feature';
import { startTasks } from '../../app/workers';
import { HeightFields, type Measures } from './HeightFields';
import { ImportState, type PendingImport } from './import-state';
import { PiecePicker } from './PiecePicker';
import { ChoiceField, ReadingFields } from './ReadingFields';
import './heightmaps.css';

const USES = {
  ground: 'The ground of this world',
  added: 'Added to the land here',
  mountain: 'A mountain in this world',
  world: 'A new graph, at its true size',
};
type Use = keyof typeof USES;

/** What was typed for a file that lacks a measure does not hold once another way of reading it gives one. */
function placingFor(use: Use, { keepHeights, range, extent }: Measures, map: MapMeasures): PlaceOptions {
  if (use === 'mountain') return { mountain: true };
  return {
    add: use === 'added',
    keepHeights: keepHeights && use !== 'added' && map.range !== undefined,
    range: map.range ? undefined : range,
    extent: map.isMeasured ? undefined : extent,
  };
}

function measuresOfPiece(map: MapMeasures, [left, top, right, bottom]: Crop): MapMeasures {
  return { ...map, size: [map.size[0] * (right - left), map.size[1] * (bottom - top)] };
}

async function place(map: PackedMap, use: Use, measures: Measures, props: FeatureProps): Promise<void> {
  const { store, workspace, engine } = props;
  const into = use === 'world' ? undefined : store.document.peek();
  const { document, id, account, overhang } = placeMap(
    map,
    into,
    store.definitions.peek(),
    placingFor(use, measures, map),
  );
  if (into) store.edit(() => document);
  else {
    const file = new File([serialiseDocument(document)], fileNameFor(document.title));
    if (!(await workspace.open({ kind: 'file', file }))) return;
  }
  store.reveal([id]);
  const text = [account, ...map.remarks].join(' ');
  const loads = store.loads.peek();
  const grow = (size: Pair): void => {
    workspace.notices.close('heightmap');
    if (store.loads.peek() !== loads) return;
    store.edit((now) => withRoomFor(now, size));
    engine.viewpoint.reset();
  };
  const actions = overhang ? [{ label: 'Make the world larger', run: () => grow(overhang) }] : [];
  const tone = overhang ? 'warning' : 'info';
  workspace.notices.show({ topic: 'heightmap', tone, title: `${map.file.name} was imported`, text, actions });
}

function Importer({ pending, ...props }: DialogProps & { pending: PendingImport }): JSX.Element {
  const { file, others = [], answer } = pending;
  const [wanted, setWanted] = useState<ReadOptions>({});
  const [outcome, setOutcome] = useState<{ wanted?: ReadOptions; summary?: HeightmapSummary; error?: string }>({});
  const [use, setUse] = useState<Use>('ground');
  const [measures, setMeasures] = useState<Measures>({});
  const [picked, setPicked] = useState<Crop>();
  const [isPacking, setPacking] = useState(false);
  const worker = useMemo(() => startTasks('heightmaps'), [wanted]);
  useEffect(() => {
    worker
      .call((api) => api.read(file, others, wanted))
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
      else await place(map, use, measures, props);
      props.onClose();
    } catch (thrown) {
      setOutcome({ ...outcome, error: messageOf(thrown) });
      setPacking(false);
    }
  };
  // A RAW file that could not be read may only need its layout given.
  const isRaw = isRawName(file.name);
  const reading =
    summary?.reading ?? (error && isRaw ? { sample: file.name.endsWith('32') ? 'r32' : 'r16' } : undefined);
  const canCorrect = reading !== undefined || Object.keys(wanted).length > 0;
  const document = props.store.document.value;
  const land = useMemo(() => withoutLand(document, props.store.definitions.peek()), [document]);
  const hasLand = land.unwired.length > 0 || land.isLandShutIn;
  const uses = hasLand ? USES : without(USES, 'added');
  const map = summary && !answer ? measuresOfPiece(summary.measures, piece) : undefined;
  const guessesWith = (typed: Measures): string[] => (map ? guessesIn(map, placingFor(use, typed, map)) : []);
  // The note keeps its words once it is answered, so that the fields do not move from under the pointer.
  const guesses = guessesWith({}).map((said) => said.replace(/, so that is a guess\.$/, '. Check the values below.'));

  return (
    <div class="map-dialog" aria-busy={isBusy}>
      <div role="status">
        <strong class="ellipsis">{file.name}</strong>
        <p class="muted">{summary?.facts.join(' ') ?? (error ? '' : 'Reading…')}</p>
        {summary && (
          <p>
            <span class="warning">{Object.values(summary.assumed).join(' ')}</span>{' '}
            <span class={guessesWith(measures).length > 0 ? 'warning' : 'muted'}>{guesses.join(' ')}</span>
          </p>
        )}
      </div>
      <Alert text={error} />
      <div class="map-columns">
        {summary && (
          <PiecePicker preview={summary.preview} piece={piece} isRound={use === 'mountain'} onPick={setPicked} />
        )}
        <div class="map-fields">
          {map && <ChoiceField label="Use it as" options={uses as typeof USES} value={use} onChange={setUse} />}
          {map && hasLand && use === 'ground' && <p class="muted">It replaces the land that is there.</p>}
          {map && use !== 'mountain' && !(use === 'added' && map.range && map.isMeasured) && (
            <HeightFields
              measures={measures}
              fit={fitOf(map, use === 'world' ? undefined : document, placingFor(use, measures, map))}
              hasHeights={map.range !== undefined}
              hasSize={map.isMeasured}
              onChange={(change) => setMeasures((before) => ({ ...before, ...change }))}
            />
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
      <ImportActions isImporting={isPacking} isReady={!!summary && !isBusy} onImport={take} onCancel={props.onClose} />
    </div>
  );
}

export default function ImportDialog(props: DialogProps): JSX.Element | null {
  const pending = props.stateOf(ImportState).pending.value;
  // Another file that is dropped meanwhile starts afresh.
  const key = useMemo(Symbol, [pending]);
  return pending ? <Importer key={key} pending={pending} {...props} /> : null;
}
