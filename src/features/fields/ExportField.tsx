import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DialogProps } from '../../app/feature';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { messageOf } from '../../document/problems';
import { Alert, Button, Select } from '../../editor/panels/controls';
import { speciesTitle } from '../../editor/panels/names';
import { writeField, type FieldExtension } from '../../formats/field';

const FORMATS = [
  ['.csv', 'CSV: a row of x, z and value for each cell'],
  ['.asc', 'ESRI ASCII grid, for GIS'],
] as const;

export default function ExportField({ store, engine, onClose }: DialogProps): JSX.Element {
  const [names, setNames] = useState<readonly string[]>();
  const [chosen, setChosen] = useState<string>();
  const [extension, setExtension] = useState<FieldExtension>('.csv');
  const [fault, setFault] = useState<string>();
  useEffect(() => void engine.service('fields').names().then(setNames), [engine]);
  const name = chosen ?? names?.find((each) => store.selection.peek().has(each)) ?? names?.[0];

  const save = async (): Promise<void> => {
    const field = await engine.service('fields').read(name!);
    if (!field) throw new Error('That field is no longer running.');
    const title = `${store.document.peek().title ?? ''} ${speciesTitle(store, name!)}`;
    saveBlob(new Blob([...writeField(field, extension)], { type: 'text/plain' }), fileNameFor(title, extension));
  };

  if (names?.length === 0) return <p class="muted">This graph has no field. Add a Field node to make one.</p>;
  return (
    <div class="share">
      <p class="muted">The value of every cell as it is now, in amounts a square metre.</p>
      <Select
        label="Field"
        options={(names ?? []).map((each) => [each, speciesTitle(store, each)])}
        value={name ?? ''}
        onChange={setChosen}
      />
      <Select label="Format" options={FORMATS} value={extension} onChange={setExtension} />
      <Alert text={fault} />
      <div class="dialog-actions">
        <Button
          icon={Download}
          label="Save the field"
          class="button primary"
          disabled={name === undefined}
          onClick={() => void save().then(onClose, (error) => setFault(messageOf(error)))}
        />
      </div>
    </div>
  );
}
