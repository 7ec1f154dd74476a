import type { JSX } from 'preact';
import { inputNamedBy, type InputGoal } from '../../../document/goal';
import { getOwn } from '../../../document/types';
import { labelOf } from '../../../editor/appearance';
import type { Options } from '../../../editor/panels/controls';
import type { EditorStore } from '../../../editor/store';
import type { NodeDefinition } from '../../../sdk/node';
import { Choice, nodeOptions, NumberBox, typeOptions, type KindProps } from './controls';

const BOUND_NAMES = {
  atMost: 'at most',
  atLeast: 'at least',
  'atLeast atMost': 'from … to',
  under: 'under',
  over: 'over',
  'over under': 'between',
};
const BOUND_LABELS = { atLeast: 'At least', over: 'Over', atMost: 'At most', under: 'Under' } as const;

function numbersOf(definition: NodeDefinition | undefined): Options {
  return Object.entries(definition?.inputs ?? {}).flatMap(([name, spec]) =>
    spec.type === 'float' || spec.type === 'number' ? [[name, labelOf(name, spec)] as const] : [],
  );
}

function holdersIn(store: EditorStore): Options {
  const hasNumbers = (definition: NodeDefinition): boolean => numbersOf(definition).length > 0;
  return [
    ...nodeOptions(store, hasNumbers).map(([id, title]) => [`node:${id}`, title] as const),
    ...typeOptions(store, hasNumbers).map(([type, title]) => [`type:${type}`, `every ${title}`] as const),
  ];
}

function definitionOf(store: EditorStore, holder: string): NodeDefinition | undefined {
  const name = holder.slice(5);
  const node = holder.startsWith('type:') ? { type: name } : getOwn(store.document.value.nodes, name);
  return node && store.definitionOf(node);
}

/** The keys that name an input of a holder: the one that is wanted, if it has that. */
function target(store: EditorStore, holder: string, wanted?: string): Pick<InputGoal, 'input' | 'type'> {
  const inputs = numbersOf(definitionOf(store, holder));
  const [input] = inputs.find(([name]) => name === wanted) ?? inputs[0]!;
  return holder.startsWith('type:')
    ? { input, type: holder.slice(5) }
    : { input: `${holder.slice(5)}.${input}`, type: undefined };
}

export function firstInputGoal(store: EditorStore): InputGoal {
  return { ...target(store, holdersIn(store)[0]![0]), atMost: 1 };
}

export function InputFields({ store, goal, set }: KindProps<InputGoal>): JSX.Element {
  const { node, input } = inputNamedBy(goal);
  const holder = node === undefined ? `type:${goal.type}` : `node:${node}`;
  const definition = definitionOf(store, holder);
  const spec = getOwn(definition?.inputs, input);
  const keys = (Object.keys(BOUND_LABELS) as (keyof typeof BOUND_LABELS)[]).filter((key) => goal[key] !== undefined);
  const bound = (chosen: string): void => {
    const low = goal[keys[0]!]!;
    const high = goal[keys.at(-1)!]!;
    const bounds = chosen.split(' ').map((key, at) => [key, at === 0 ? low : high > low ? high : low + 1] as const);
    set({ atLeast: undefined, over: undefined, atMost: undefined, under: undefined, ...Object.fromEntries(bounds) });
  };
  return (
    <>
      <Choice
        label="Node"
        value={holder}
        options={holdersIn(store)}
        onChange={(chosen) => set(target(store, chosen, input))}
      />
      <Choice
        label="Input"
        value={input}
        options={numbersOf(definition)}
        onChange={(chosen) => set(target(store, holder, chosen))}
      />
      <Choice label="Bounds" value={keys.join(' ')} options={Object.entries(BOUND_NAMES)} onChange={bound} />
      {keys.map((key) => (
        <NumberBox
          key={key}
          label={BOUND_LABELS[key]}
          value={goal[key]!}
          unit={spec?.unit}
          isShare={spec?.min === 0 && spec.max === 1}
          onChange={(value) => set({ [key]: value })}
        />
      ))}
    </>
  );
}
