import { Crosshair, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { removeNodes, setInput, updateNode } from '../../document/edits';
import { compareText } from '../../document/text';
import { getOwn, type GraphDocument, type GraphNode, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import type { EditorStore } from '../store';
import { TypedInput } from './fields/TypedInput';
import { acceptedValue, ValueField } from './fields/ValueField';
import { IconButton } from './IconButton';

type ParameterType = 'parameter' | 'toggle';

/** In the order of their ids, which a save and a rename both keep. */
export function parametersOf(document: GraphDocument): [string, GraphNode][] {
  return Object.entries(document.nodes)
    .filter(([, { type }]) => type === 'parameter' || type === 'toggle')
    .sort(([a], [b]) => compareText(a, b));
}

interface BlackboardProps {
  readonly store: EditorStore;
  /** Without these, the parameters can only be slid. */
  readonly editing?: {
    readonly onAdd: (type: ParameterType) => void;
    readonly onReveal: (path: readonly string[]) => void;
  };
}

export function Blackboard({ store, editing }: BlackboardProps): JSX.Element {
  const parameters = parametersOf(store.document.value);
  const list = useRef<HTMLUListElement>(null);
  const [added, setAdded] = useState<string>();
  const add = (type: ParameterType): void => {
    editing!.onAdd(type);
    setAdded(parametersOf(store.document.peek()).find(([id]) => !parameters.some(([known]) => known === id))?.[0]);
  };
  // A new parameter is ready to be named.
  useLayoutEffect(() => {
    const name = list.current!.children[parameters.findIndex(([id]) => id === added)]?.querySelector('input');
    name?.focus();
    name?.select();
    setAdded(undefined);
  }, [added]);

  return (
    <section class="blackboard" aria-label="Blackboard">
      {editing && (
        <header>
          <h2>Blackboard</h2>
          <button type="button" class="chip" aria-label="Add a number" onClick={() => add('parameter')}>
            + Number
          </button>
          <button type="button" class="chip" aria-label="Add a switch" onClick={() => add('toggle')}>
            + Switch
          </button>
        </header>
      )}
      {parameters.length === 0 && <p class="empty">Named sliders for the values that matter most.</p>}
      <ul ref={list}>
        {parameters.map(([id, node]) => (
          <Parameter key={id} {...{ store, editing, id, node }} />
        ))}
      </ul>
    </section>
  );
}

function Parameter({ store, editing, id, node }: BlackboardProps & { id: string; node: GraphNode }): JSX.Element {
  const { inputs } = store.library.get(node.type)!;
  const valueOf = (input: string): Json | undefined =>
    acceptedValue(inputs[input]!, getOwn(node.inputs, input), inputs[input]!.default);
  const name = node.title || id;
  const range = node.type === 'parameter' ? ([Number(valueOf('low')), Number(valueOf('high'))] as const) : undefined;
  const rename = (title: string): void =>
    store.edit((document) => updateNode(document, id, { title: title.trim() || undefined }));
  const write = (value: Json, isDragging?: boolean): void =>
    store.edit((document) => setInput(document, id, 'value', value), isDragging ? `slide ${id}` : undefined);

  return (
    <li class={`parameter parameter-${node.type}`}>
      <div class="parameter-name">
        {editing ? (
          <>
            <TypedInput label={`Name of ${name}`} value={name} onCommit={rename} />
            <IconButton icon={Crosshair} label={`Show ${name} in the graph`} onClick={() => editing.onReveal([id])} />
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => store.edit((document) => removeNodes(document, [id]))}
            />
          </>
        ) : (
          <span class="ellipsis">{name}</span>
        )}
      </div>
      {isWire(getOwn(node.inputs, 'value')) ? (
        <span class="unwired">Set by a wire</span>
      ) : (
        <ValueField
          label={name}
          spec={{ ...inputs.value!, range }}
          value={valueOf('value')!}
          onChange={write}
          onRelease={() => store.endGesture()}
        />
      )}
    </li>
  );
}
