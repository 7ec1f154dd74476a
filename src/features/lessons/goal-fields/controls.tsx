import type { JSX } from 'preact';
import type { Goal } from '../../../document/goal';
import { nameIn } from '../../../editor/node-names';
import { Select, type Options } from '../../../editor/panels/controls';
import { TypedInput } from '../../../editor/panels/fields/TypedInput';
import type { EditorStore } from '../../../editor/store';
import type { NodeDefinition } from '../../../sdk/node';
import { readGoalNumber, type NumberKind } from './typed-bound';

export interface KindProps<Kind extends Goal> {
  readonly store: EditorStore;
  readonly goal: Kind;
  /** Changes some keys. Throws a `GraphError` if the goal would be unsound. */
  readonly set: (change: object) => void;
}

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly options: Options;
  readonly onChange: (value: string) => void;
}

/** It shows a value from the file even if that is not on offer. */
export function Choice({ options, ...rest }: ChoiceProps): JSX.Element {
  const isKnown = options.some(([each]) => each === rest.value);
  return <Select {...rest} options={isKnown ? options : [[rest.value, rest.value], ...options]} />;
}

interface NumberBoxProps extends NumberKind {
  readonly label: string;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

export function NumberBox({ label, value, onChange, ...kind }: NumberBoxProps): JSX.Element {
  return (
    <TypedInput
      label={label}
      unit={kind.unit}
      class="numeric"
      value={String(value)}
      onCommit={(text) => onChange(readGoalNumber(text, kind))}
    />
  );
}

export function typeOptions(
  { library }: EditorStore,
  isOffered: (definition: NodeDefinition) => boolean = () => true,
): Options {
  return [...library.values()]
    .filter(isOffered)
    .map(({ type, title }) => [type, title] as const)
    .sort(([, a], [, b]) => a.localeCompare(b, 'en'));
}

/** The graph's nodes by id, named as on the canvas. */
export function nodeOptions(store: EditorStore, isOffered: (definition: NodeDefinition) => boolean): Options {
  const document = store.document.value;
  return Object.entries(document.nodes).flatMap(([id, node]) => {
    const definition = store.definitionOf(node);
    return definition && isOffered(definition) ? [[id, nameIn(document, id, store.definitions.value)] as const] : [];
  });
}
