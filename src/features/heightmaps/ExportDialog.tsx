import { proxy } from 'comlink';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatCount, LIMITS } from '../../document/limits';
import { messageOf } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import { MOST_MESH_SIDE, UNITY_SIDES } from '../../maps/formats';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import type { DialogProps } from '../../app/feature';
import { startTasks } from '../../app/workers';
import type { WorkerHandle } from '../../threads/worker-handle';
import type HeightmapTasks from './tasks';
import { BYTE_ORDER_NAMES, ChoiceField, FIRST_ROW_NAMES } from './ReadingFields';
import './heightmaps.css';

const FORMATS = {
  '.png': '16-bit PNG',
  '.raw': 'RAW, 16-bit (Unity)',
  '.r32': 'RAW, 32-bit floats',
  '.asc': 'ESRI ASCII grid',
  '.glb': 'glTF mesh, with trees and buildings',
};
type Format = keyof typeof FORMATS;

function sidesFor(format: Format): readonly number[] {
  if (format === '.glb') return UNITY_SIDES.filter((side) => side <= MOST_MESH_SIDE);
  return format === '.raw' ? UNITY_SIDES : [...UNITY_SIDES, LIMITS.heightmapSide];
}

export default function ExportDialog({ store, engine, onClose }: DialogProps): JSX.Element {
  const [extension, setExtension] = useState<Format>('.png');
  const [chosenSide, setSide] = useState(513);
  const [byteOrder, setByteOrder] = useState<keyof typeof BYTE_ORDER_NAMES>('little');
  const [chosenFirstRow, setFirstRow] = useState<keyof typeof FIRST_ROW_NAMES>();
  const [masks, setMasks] = useState(false);
  const [rows, setRows] = useState<number>();
  const [error, setError] = useState<string>();
  const worker = useRef<WorkerHandle<HeightmapTasks> | undefined>(undefined);
  useEffect(() => () => worker.current?.stop(), []);
  if (engine.viewpoint.layout.value?.hasGround === false)
    return <p class="empty">This graph has no terrain yet. Draw some in the viewport, or import a heightmap.</p>;

  const sides = sidesFor(extension);
  const side = Math.min(chosenSide, sides.at(-1)!);
  const isRaw = extension === '.raw' || extension === '.r32';
  const firstRow = chosenFirstRow ?? (extension === '.raw' ? 'south' : 'north');
  const save = async (): Promise<void> => {
    const document = store.document.peek();
    const wanted = { stem: fileNameFor(document.title, ''), extension, side, masks, byteOrder, firstRow };
    setRows(0);
    setError(undefined);
    try {
      const file = await (worker.current = startTasks('heightmaps')).call((api) =>
        api.export(
          document,
          wanted,
          proxy((done: number) => setRows(done)),
        ),
      );
      saveBlob(file, file.name);
      onClose();
    } catch (thrown) {
      worker.current?.stop();
      setRows(undefined);
      setError(messageOf(thrown));
    }
  };
  const sizes = Object.fromEntries(sides.map((each) => [each, `${formatCount(each)} × ${formatCount(each)}`]));
  return (
    <div class="map-dialog">
      <fieldset class="map-fields" disabled={rows !== undefined}>
        <ChoiceField label="Format" options={FORMATS} value={extension} onChange={setExtension} />
        <ChoiceField label="Samples" options={sizes} value={String(side)} onChange={(text) => setSide(Number(text))} />
        {isRaw && (
          <>
            <ChoiceField label="Byte order" options={BYTE_ORDER_NAMES} value={byteOrder} onChange={setByteOrder} />
            <ChoiceField label="First row" options={FIRST_ROW_NAMES} value={firstRow} onChange={setFirstRow} />
          </>
        )}
        <label class="map-field">
          <span>Masks</span>
          <span class="field">
            <input type="checkbox" role="switch" checked={masks} onChange={() => setMasks(!masks)} />
            Water, road and forest, as PNG
          </span>
        </label>
      </fieldset>
      <p class="muted">
        {extension === '.glb'
          ? 'In metres, with y up, and coloured at its vertices.'
          : 'It comes in a zip, beside a file that gives its size and its heights in metres. The zip can be imported again.'}
      </p>
      <Alert text={error} />
      <div class="dialog-actions">
        {rows !== undefined && <progress aria-label="Exporting" {...(rows < side && { value: rows, max: side })} />}
        <Button label="Cancel" onClick={onClose} />
        <Button label="Export" class="button primary" disabled={rows !== undefined} onClick={() => void save()} />
      </div>
    </div>
  );
}
