import { LogOut, RotateCcw, SlidersHorizontal, Unlink } from 'lucide-preact';
import type { JSX } from 'preact';
import { disconnect, setInput } from '../../document/edits';
import { isEmbedded } from '../../document/embedded';
import type { Problem } from '../../document/problems';
import { getOwn, type GraphNode, type Json } from '../../document/types';
import { isWire, referencesOf, resolveReference } from '../../document/wires';
import type { InputSpec } from '../../sdk/ports';
import { labelOf } from '../appearance';
import type { CanvasHandle } from '../canvas/handle';
import { mayExpose, mayMakeSlider } from '../sliders';
import type { EditorStore } from '../store';
import { Button } from './controls';
import { Row } from './fields/Row';
import { acceptedValue, ValueField } from './fields/ValueField';
import { IconButton } from './IconButton';
import { titleOf } from './names';

interface InputRowProps {
  readonly store: EditorStore;
  readonly canvas: CanvasHandle | undefined;
  readonly id: string;
  readonly node: GraphNode;
  readonly name: string;
  readonly spec: InputSpec;
  readonly problems: readonly Problem[];
}

const SPECIES_SCOPE: InputSpec = { type: 'choice', options: ['own', 'all'], default: 'own' };
/** For a node that has no species of its own. */
const EVERY_SPECIES = { options: ['all'], default: 'all' };

/** One input of the selected node: its field, or what is wired into it. */
export function InputRow({
  store,
  canvas,
  id,
  node,
  name,
  spec: declared,
  problems,
}: InputRowProps): JSX.Element | null {
  const { graph, group } = store.open.value;
  const label = labelOf(name, declared);
  const entry = getOwn(node.inputs, name);
  const spec =
    declared.type === 'species' && declared.many
      ? { ...declared, ...SPECIES_SCOPE, ...(declared.isEverybody && EVERY_SPECIES) }
      : declared;
  const write = (value: Json | undefined, isDragging?: boolean): void =>
    store.editGraph((open) => setInput(open, id, name, value), isDragging ? `inspect ${id} ${name}` : undefined);
  const common = {
    label,
    help: spec.help,
    errors: problems.filter((problem) => problem.input === name).map((problem) => problem.message),
  };

  // A species may be named by its id alone, which is a wire too.
  const named = declared.type === 'species' ? [entry].flat().filter((item) => typeof item === 'string') : [];
  const references = [...referencesOf(entry), ...named.filter((item) => getOwn(graph.nodes, item))];
  if (references.length > 0) {
    const sources = references.map((reference) => titleOf(store, resolveReference(graph, reference).node));
    const unwire = (): void =>
      isWire(entry) ? store.editGraph((open) => disconnect(open, id, name)) : write(undefined);
    const cut = <IconButton icon={Unlink} label={`Disconnect ${label}`} onClick={unwire} />;
    return (
      <Row {...common} action={cut}>
        <span class="wired ellipsis" title={sources.join(', ')}>
          {sources.join(', ')}
        </span>
      </Row>
    );
  }

  // Values for single agents have a panel of their own, so only their faults show here.
  const isRecords = (spec.type as string) === 'records';
  if (isRecords && common.errors.length === 0) return null;
  const value = isRecords ? undefined : acceptedValue(spec, entry, spec.default);
  const isChanged = isEmbedded(entry)
    ? entry.data !== ''
    : entry !== undefined && JSON.stringify(entry) !== JSON.stringify(spec.default);
  const reset = isChanged && <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={() => write(undefined)} />;
  if (value === undefined) {
    // An empty port has nothing to set.
    if (!isChanged && common.errors.length === 0) return null;
    return (
      <Row {...common} action={reset}>
        <span class="unwired muted ellipsis">Not wired</span>
      </Row>
    );
  }
  const mark = group ? undefined : store.marks.value.get(`${id}.${name}`);
  const isSingle = typeof value === 'number';
  const tools = mayMakeSlider(store, node, name) && (
    <>
      <IconButton
        icon={SlidersHorizontal}
        label={`Make ${label} a ${spec.type === 'bool' ? 'switch' : 'slider'}`}
        onClick={() => canvas?.makeSlider(id, name)}
      />
      {mayExpose(store, node, name) && (
        <IconButton
          icon={LogOut}
          label={`Expose ${label} on the group`}
          onClick={() => canvas?.exposeOnGroup(id, name)}
        />
      )}
    </>
  );
  return (
    <Row {...common} action={reset} tools={tools} isWide={['points', 'outline', 'curve', 'file'].includes(spec.type)}>
      <ValueField {...{ label, spec, value, mark }} onChange={write} onRelease={() => store.endGesture()} />
      {spec.type === 'number' && (
        <Button
          label={isSingle ? 'xyz' : '1'}
          class="chip"
          aria-label={`Make ${label} a ${isSingle ? 'vector' : 'number'}`}
          title={`Make it a ${isSingle ? 'vector' : 'number'}`}
          onClick={() => write(isSingle ? [value, value, value] : (value as readonly number[])[0])}
        />
      )}
    </Row>
  );
}
