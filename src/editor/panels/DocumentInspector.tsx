import type { JSX } from 'preact';
import { EDGES, settingsOf, type GraphDocument, type Json, type Triple, type World } from '../../document/types';
import type { InputSpec } from '../../sdk/ports';
import type { EditorStore } from '../store';
import { Select } from './controls';
import { VectorField } from './fields/NumberField';
import { Row } from './fields/Row';
import { TypedInput } from './fields/TypedInput';
import { ValueField } from './fields/ValueField';

// These hold the same bounds as the file's parser, so that whatever is typed here opens again.
const SEED: InputSpec = { type: 'float', integer: true, min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER };
const TIME_STEP: InputSpec = { type: 'float', unit: 's', min: 1e-6, max: 1000, range: [0.005, 0.1] };
const SIZE: InputSpec = { type: 'vec3', unit: 'm', min: 1e-3, max: 1e9 };

const EDGE: InputSpec = { type: 'choice', options: EDGES };
const SPACES = ['3', '2'].map((count) => [count, `${count}D`] as const);
const HEIGHT_ON_RISING = 30;

export function DocumentInspector({ store }: { store: EditorStore }): JSX.Element {
  const { title = '', description = '' } = store.document.value;
  const { seed, timeStep, world } = settingsOf(store.document.value);
  const set = (change: Partial<GraphDocument>, gesture?: string): void =>
    store.edit((document) => ({ ...document, ...change }), gesture);
  const setWorld = (change: Partial<World>): void => set({ world: { ...store.document.value.world, ...change } });
  const setDimensions = (choice: string): void => {
    const dimensions = choice === '2' ? 2 : 3;
    // Only a flat world may have no height.
    const [x, y, z] = world.size;
    setWorld(dimensions === 3 && y < SIZE.min! ? { dimensions, size: [x, HEIGHT_ON_RISING, z] } : { dimensions });
  };
  const onRelease = (): void => store.endGesture();
  const row = (
    label: string,
    help: string,
    spec: InputSpec,
    value: Json,
    write: (value: Json, isDragging?: boolean) => void,
  ): JSX.Element => (
    <Row label={label} help={help}>
      <ValueField {...{ label, spec, value, onRelease }} onChange={write} />
    </Row>
  );

  return (
    <>
      <header class="inspector-header">
        <div class="inspector-title">
          <TypedInput
            label="Title"
            placeholder="Untitled"
            value={title}
            onCommit={(text) => set({ title: text.trim() || undefined })}
          />
        </div>
        <span class="muted ellipsis">Graph settings</span>
      </header>
      <div class="inspector-body">
        <div class="field description">
          <TypedInput
            multiline
            label="Description"
            placeholder="What does this graph show?"
            value={description}
            onCommit={(text) => set({ description: text.trim() || undefined })}
          />
        </div>
        <div class="rows">
          <Row isWide label="World size" help="Width, height and depth.">
            <VectorField
              label="World size"
              spec={SIZE}
              value={world.size}
              onChange={(size) => setWorld({ size: size as Triple })}
            />
          </Row>
          <Row label="Space" help="In 2D, agents keep to the ground.">
            <Select label="Space" options={SPACES} value={String(world.dimensions)} onChange={setDimensions} />
          </Row>
          {row('Edges', 'What an agent does at the edge of the world.', EDGE, world.edges, (edges) =>
            setWorld({ edges: edges as World['edges'] }),
          )}
          {row('Time step', 'Simulated seconds a step.', TIME_STEP, timeStep, (value, isDragging) =>
            set({ timeStep: value as number }, isDragging ? 'time step' : undefined),
          )}
          {row('Seed', 'The same seed gives the same run.', SEED, seed, (value) => set({ seed: value as number }))}
        </div>
      </div>
    </>
  );
}
