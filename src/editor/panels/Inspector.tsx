import type { JSX } from 'preact';
import type { Problem } from '../../document/problems';
import { GROUP_INPUT, GROUP_OUTPUT, getOwn } from '../../document/types';
import type { Theme } from '../appearance';
import type { CanvasHandle } from '../canvas/handle';
import { hintFor } from '../canvas/hints';
import type { EditorStore } from '../store';
import { CommandButtons } from './CommandButtons';
import { DocumentInspector } from './DocumentInspector';
import { GroupFields } from './GroupFields';
import { NodeInspector } from './NodeInspector';
import { Button } from './controls';

interface InspectorProps {
  readonly store: EditorStore;
  readonly theme: Theme;
  readonly canvas: CanvasHandle | undefined;
  readonly problems: readonly Problem[];
}

/** Shows the selected node, or else the settings of the open group or of the document. */
export function Inspector({ store, theme, canvas, problems }: InspectorProps): JSX.Element {
  const { graph, group, trail, isEditable } = store.open.value;
  const ids = [...store.selection.value].filter((id) => getOwn(graph.nodes, id));
  const [id] = ids;
  const node = id === undefined ? undefined : getOwn(graph.nodes, id);

  if (ids.length > 1) {
    return (
      <>
        <header class="inspector-header">
          <h2>{ids.length} nodes selected</h2>
          <Button label="Collapse into a group" disabled={!isEditable} onClick={() => canvas?.groupSelection()} />
        </header>
        <div class="inspector-body">
          <CommandButtons store={store} canvas={canvas} />
        </div>
      </>
    );
  }
  if (node && !(group && [GROUP_INPUT, GROUP_OUTPUT].includes(node.type))) {
    return (
      <NodeInspector
        key={JSON.stringify([...trail, id])}
        {...{ store, theme, canvas, node, problems }}
        id={id!}
        onMakeEditable={(rule) => canvas?.makeEditable(rule)}
      />
    );
  }
  if (!group) return <DocumentInspector store={store} />;
  return (
    <>
      <header class="inspector-header">
        <h2>{group.title}</h2>
        <span class="muted ellipsis">{isEditable ? 'Group' : 'Built-in rule'}</span>
      </header>
      <div class="inspector-body" tabIndex={0} role="group" aria-label="Group details">
        {!isEditable && <p class="help">{group.help}</p>}
        {isEditable && node && <p class="help">{hintFor(store, node)}</p>}
        {group.formula && <p class="formula">{group.formula}</p>}
        <CommandButtons store={store} canvas={canvas} />
        {isEditable && <GroupFields key={group.type} store={store} type={group.type} />}
      </div>
    </>
  );
}
