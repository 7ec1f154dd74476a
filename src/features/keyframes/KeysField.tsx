import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_POINTS } from '../../compiler/literals';
import { setInput } from '../../document/edits';
import { EASING_NAMES, type Easing, type Key } from '../../document/keyframes';
import { getOwn, type Json } from '../../document/types';
import { labelOf } from '../../editor/appearance';
import type { OwnFieldProps } from '../../editor/node-tools';
import { Alert, Button, Select } from '../../editor/panels/controls';
import { readTyped, roundTo } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { acceptedValue } from '../../editor/panels/fields/ValueField';
import { IconButton } from '../../editor/panels/IconButton';
import { inOrder, keyOf, partsOf, withKeyAt, withOtherKind, type Keys } from './keys';
import { KeysPlot } from './KeysPlot';
import './keyframes.css';

const ROWS_AT_A_TIME = 50;
const USUAL = 'usual';
const AXES = ['x', 'y', 'z'];

const readNumber = (text: string): number => readTyped({ type: 'float' }, text) as number;

export default function KeysField({ store, id, node, input, problems }: OwnFieldProps): JSX.Element {
  const { inputs } = store.definitionOf(node)!;
  const accepted = (name: string): unknown =>
    acceptedValue(inputs[name]!, getOwn(node.inputs, name), inputs[name]!.default);
  const keys = accepted(input) as Keys;
  const easing = accepted('easing') as Easing;
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const isVector = partsOf(keys[0]!).length > 1;

  const write = (next: Keys, isDragging?: boolean): void =>
    store.editGraph((graph) => setInput(graph, id, input, next as Json), isDragging ? `keys ${id}` : undefined);
  const change = (index: number, key: Key): void => write(inOrder(keys.with(index, key)));
  const last = keys.at(-1)![0];
  const later = roundTo(last + (last - (keys.at(-2)?.[0] ?? last) || 1), 1e-6);
  const easings = [
    [USUAL, `(${labelOf(easing)})`] as const,
    ...EASING_NAMES.map((name) => [name, labelOf(name)] as const),
  ];

  return (
    <div class="keys-field" data-vector={isVector || undefined}>
      <KeysPlot {...{ keys, easing }} onChange={write} onRelease={() => store.endGesture()} />
      <div class="keys-row muted" aria-hidden>
        <span>Time, s</span>
        {isVector ? (
          AXES.map((axis) => (
            <span key={axis} class={`part-${axis}`}>
              {axis}
            </span>
          ))
        ) : (
          <span>Value</span>
        )}
        <span>Then</span>
      </div>
      {keys.slice(0, rows).map((key, index) => {
        const [time, , own] = key;
        const parts = partsOf(key);
        const name = `Key ${index + 1}`;
        return (
          <div key={index} class="keys-row">
            <TypedInput
              class="numeric"
              label={`${name} time`}
              value={String(time)}
              onCommit={(text) => change(index, keyOf(readNumber(text), parts, own))}
            />
            {parts.map((part, axis) => (
              <TypedInput
                key={axis}
                class="numeric"
                label={`${name} ${isVector ? AXES[axis] : 'value'}`}
                value={String(part)}
                onCommit={(text) => change(index, keyOf(time, parts.with(axis, readNumber(text)), own))}
              />
            ))}
            <Select
              label={`${name} easing`}
              options={easings}
              value={own ?? USUAL}
              onChange={(chosen) => change(index, keyOf(time, parts, chosen === USUAL ? undefined : chosen))}
            />
            <IconButton
              icon={X}
              label={`Remove key ${index + 1}`}
              disabled={keys.length === 1}
              onClick={() => write(keys.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Alert class="field-error" text={problems.find((problem) => problem.input === input)?.message} />
      <div class="keys-buttons">
        {rows < keys.length && <Button class="chip" label="Show more" onClick={() => setRows(rows + ROWS_AT_A_TIME)} />}
        <Button
          class="chip"
          label="Add a key"
          disabled={keys.length >= MOST_POINTS}
          onClick={() => write(withKeyAt(keys, easing, later))}
        />
        <Button
          class="chip"
          label={isVector ? 'Use numbers' : 'Use vectors'}
          onClick={() => write(withOtherKind(keys))}
        />
      </div>
    </div>
  );
}
