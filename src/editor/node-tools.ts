// What features add to the canvas and the inspector for some kinds of node.

import type { ComponentType } from 'preact';
import type { Problem } from '../document/problems';
import { getOwn, type GraphNode } from '../document/types';
import type { InputSpec } from '../sdk/ports';
import type { GraphView } from './canvas/view';
import type { EditorStore } from './store';

export interface OwnFieldProps {
  readonly store: EditorStore;
  /** In the open graph. */
  readonly id: string;
  readonly node: GraphNode;
  readonly input: string;
  /** The node's own. */
  readonly problems: readonly Problem[];
  /** Given where the field floats over the canvas. */
  readonly onClose?: () => void;
  /** What was typed there while the field was loading. */
  readonly typedAhead?: () => string;
}

/** It is in the menu and the inspector while it applies to the selection. */
export interface NodeCommand {
  readonly label: string;
  /** On the canvas, such as `Shift+Q`. */
  readonly key: string;
  /** What to say when its key is pressed and it does not apply. */
  readonly otherwise: string;
  readonly applies: () => boolean;
  readonly run: (view: GraphView) => void;
}

export interface NodeTools {
  /** By the name that an input gives as its `editor`. */
  readonly fields: Readonly<Record<string, ComponentType<OwnFieldProps>>>;
  readonly commands: readonly NodeCommand[];
  /** Each stands above the fields of the selected node, and shows nothing for a node that is not its concern. */
  readonly panels?: readonly ComponentType<{ readonly id: string }>[];
}

const byStore = new WeakMap<EditorStore, NodeTools>();

/** The app hands its features' tools to the editor, which imports no feature. */
export function provideTools(store: EditorStore, tools: NodeTools): void {
  byStore.set(store, tools);
}

export function toolsOf(store: EditorStore): NodeTools {
  return byStore.get(store) ?? { fields: {}, commands: [] };
}

export function ownFieldFor(store: EditorStore, spec: InputSpec | undefined): ComponentType<OwnFieldProps> | undefined {
  return getOwn(toolsOf(store).fields, spec?.editor ?? '');
}
