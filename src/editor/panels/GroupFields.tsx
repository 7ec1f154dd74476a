import type { JSX } from 'preact';
import { putGroup, renamePort, type PortPlace } from '../../document/grouping';
import { GROUP_PREFIX, getOwn, type Group } from '../../document/types';
import type { EditorStore } from '../store';
import { Row } from './fields/Row';
import { TypedInput } from './fields/TypedInput';

/** What all instances of one of the document's groups share. */
export function GroupFields({ store, type }: { store: EditorStore; type: string }): JSX.Element | null {
  const name = type.slice(GROUP_PREFIX.length);
  const group = getOwn(store.document.value.groups, name);
  if (!group) return null;

  const text = (label: string, key: keyof Pick<Group, 'title' | 'help'>): JSX.Element => {
    const write = (typed: string): void =>
      store.edit((document) =>
        putGroup(document, name, { ...getOwn(document.groups, name)!, [key]: typed.trim() || undefined }),
      );
    return (
      <Row label={label}>
        <div class="field">
          <TypedInput label={label} value={group[key] ?? ''} onCommit={write} />
        </div>
      </Row>
    );
  };
  const ports = (side: PortPlace['side'], noun: string): JSX.Element[] =>
    group[side].map((port, index) => (
      <Row key={index} label={`${noun} ${index + 1}`}>
        <div class="field">
          <TypedInput
            label={`Name of ${noun.toLowerCase()} ${index + 1}`}
            value={port.name}
            unit={port.type}
            onCommit={(typed) =>
              store.edit((document) => renamePort(document, { group: name, side, name: port.name }, typed.trim()))
            }
          />
        </div>
      </Row>
    ));

  return (
    <div class="rows group-fields">
      {text('Group name', 'title')}
      {text('Group help', 'help')}
      {ports('inputs', 'Input')}
      {ports('outputs', 'Output')}
    </div>
  );
}
