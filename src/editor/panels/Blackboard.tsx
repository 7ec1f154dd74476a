import { Crosshair, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { removeNodes, setInput, updateNode } from '../../document/edits';
import { compareText } from '../../document/text';
import { getOwn, type GraphNode, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import { shownSpec } from '../../compiler/slider-spec';
import type { EditorStore } from '../store';
import { idsWithRole } from '../../sdk/roles';
import { Button } from './controls';
import { TypedInput } from './fields/TypedInput';
import { acceptedValue, ValueField } from './fields/ValueField';
import { IconButton } from './IconButton';
import { titleOf } from './names';

/** Their ids, in the order that a save and a rename both keep. */
export function parametersOf(store: EditorStore): string[] {
  return idsWithRole(store.document.value, store.library, 'parameter').sort(compareText);
}

interface BlackboardProps {
  readonly store: EditorStore;
  /** Without these, the parameters can only be slid. */
  readonly editing?: {
    readonly onAdd: (type: string) => void;
    readonly onReveal: (path: readonly string[]) => void;
  };
}

export function Blackboard({ store, editing }: BlackboardProps): JSX.Element {
  const parameters = parametersOf(store);
  const kinds = [...store.library.values()].filter(({ role }) => role === 'parameter');
  const list = useRef<HTMLUListElement>(null);
  const [added, setAdded] = useState<string>();
  const add = (type: string): void => {
    editing!.onAdd(type);
    setAdded(parametersOf(store).find((id) => !parameters.includes(id)));
  };
  // A new parameter is ready to be named.
  useLayoutEffect(() => {
    const name = list.current!.children[parameters.indexOf(added ?? '')]?.querySelector('input');
    name?.focus();
    name?.select();
    setAdded(undefined);
  }, [added]);

  return (
    <section class="blackboard" aria-label="Blackboard">
      {editing && (
        <header>
          {kinds.map(({ type, outputs }) => {
            const word = outputs.value === 'bool' ? 'Switch' : 'Number';
            return (
              <Button
                key={type}
                label={`+ ${word}`}
                class="chip"
                aria-label={`Add a ${word.toLowerCase()}`}
                onClick={() => add(type)}
              />
            );
          })}
        </header>
      )}
      {parameters.length === 0 && <p class="empty">Named sliders for the values that matter most.</p>}
      <ul ref={list}>
        {parameters.map((id) => (
          <Parameter key={id} {...{ store, editing, id }} node={store.document.value.nodes[id]!} />
        ))}
      </ul>
    </section>
  );
}

function Parameter({ store, editing, id, node }: BlackboardProps & { id: string; node: GraphNode }): JSX.Element {
  const definition = store.library.get(node.type)!;
  const { inputs } = definition;
  const valueOf = (input: string): Json | undefined =>
    acceptedValue(inputs[input]!, getOwn(node.inputs, input), inputs[input]!.default);
  const name = titleOf(store, id, store.document.value);
  const range = inputs.low ? ([Number(valueOf('low')), Number(valueOf('high'))] as const) : undefined;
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
        <span class="unwired muted ellipsis">Set by a wire</span>
      ) : (
        <ValueField
          label={name}
          spec={{ ...shownSpec(node, definition, 'value', inputs.value!), range }}
          value={valueOf('value')!}
          mark={store.marks.value.get(`${id}.value`)}
          onChange={write}
          onRelease={() => store.endGesture()}
        />
      )}
    </li>
  );
}
