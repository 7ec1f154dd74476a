import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import { Grid3x3, Paintbrush } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Feature, FeatureProps, LayerProps } from '../../app/feature';
import { Lazy } from '../../app/Lazy';
import type { PaintingKind } from '../../document/painting';
import { Button } from '../../editor/panels/controls';
import type { FileKind } from '../../editor/panels/fields/FileField';
import type { Legend } from '../../worker/field-display';
import { Legends } from './Legends';
import { addPaintedStart, paintTarget, unpaintedField } from './paint-target';

function Layer(props: LayerProps): JSX.Element {
  const { store, engine, editable } = props;
  const canPaint = useComputed(() => paintTarget(store) !== undefined).value;
  const legends = useSignal<readonly Legend[]>([]);
  useLayoutEffect(() => engine.listen('fields', (sent) => (legends.value = sent)), [engine, legends]);
  useSignalEffect(() => void engine.service('fields').watch());
  return (
    <>
      {editable && canPaint && <Lazy isQuiet load={() => import('./PaintLayer')} props={props} />}
      {legends.value.length > 0 && <Legends store={store} legends={legends.value} />}
    </>
  );
}

function Inspector({ store }: FeatureProps): JSX.Element | null {
  const field = unpaintedField(store);
  if (field === undefined) return null;
  return (
    <div class="paint-start">
      <Button icon={Paintbrush} label="Start from a brush or a picture" onClick={() => addPaintedStart(store, field)} />
    </div>
  );
}

function pictures(kind: PaintingKind): FileKind {
  return { accept: 'image/*', read: async (file) => (await import('./read-picture')).readPicture(file, kind) };
}

export default {
  commands: [
    {
      menu: 'Export',
      label: 'Field…',
      hint: 'The cells of a field, as a figure, a table or a grid for GIS',
      icon: Grid3x3,
      rank: 35,
      run: ({ layout }) => (layout.dialog.value = 'export-field'),
    },
  ],
  dialogs: { 'export-field': { title: 'Export a field', load: () => import('./ExportField') } },
  Layer,
  Inspector,
  fileKinds: () => ({ picture: pictures('picture'), flow: pictures('flow') }),
} satisfies Feature;
