import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DialogProps } from '../../app/feature';
import { FigureButton } from '../../app/figures/FigureButton';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { messageOf } from '../../document/problems';
import { Alert, Button, Select } from '../../editor/panels/controls';
import { speciesTitle } from '../../editor/panels/names';
import type { Figure } from '../../figures/types';
import { writeField, type FieldExtension, type FieldValues } from '../../formats/field';
import { GraphNames } from '../../report/names';
import { fieldFigure } from '../../report/run-figures';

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

  const read = async (): Promise<FieldValues & { readonly time: number }> => {
    const field = await engine.service('fields').read(name!);
    if (!field) throw new Error('That field is no longer running.');
    return field;
  };
  const figure = async (): Promise<Figure> => {
    const field = await read();
    return fieldFigure(field, name!, field.time, new GraphNames(store.document.peek()));
  };
  const save = async (): Promise<void> => {
    const field = await read();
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
        {name !== undefined && <FigureButton name={name} make={figure} label="Map as a figure" class="button" />}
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
