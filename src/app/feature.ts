import type { Signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, ComponentType } from 'preact';
import type { CanvasHandle } from '../editor/canvas/handle';
import type { NodeTools } from '../editor/node-tools';
import type { FileKinds } from '../editor/panels/fields/FileField';
import type { EditorStore } from '../editor/store';
import type { Layout } from './layout';
import type { Engine } from './stage/engine';
import type { Workspace } from './workspace';

/** What a feature may use in the player view too, which has no editor around it. */
export interface ViewProps {
  readonly store: EditorStore;
  readonly engine: Engine;
  /** The page's one instance of a class, made on first use. A feature keeps there what its parts share. */
  readonly stateOf: <State>(Kind: new (props: ViewProps) => State) => State;
}

export interface LayerProps extends ViewProps {
  /** Whether places can be selected, dragged and drawn. */
  readonly editable: boolean;
}

/** What a feature may use of the editor. */
export interface FeatureProps extends ViewProps {
  readonly workspace: Workspace;
  readonly layout: Layout;
  readonly canvas: Signal<CanvasHandle | undefined>;
}

export interface DialogProps extends FeatureProps {
  readonly onClose: () => void;
}

/** It comes with what other features add to the drawer, to be put in its header and under that. */
export interface DrawerProps extends FeatureProps {
  readonly addedButtons: ComponentChildren;
  readonly addedBars: ComponentChildren;
}

/** A component that is fetched when it is first shown, so that the first flock does not wait for it. */
export type OnDemand<Props> = () => Promise<{ readonly default: ComponentType<Props> }>;

export const MENUS = ['Import', 'Export', 'Study'] as const;

export interface MenuCommand {
  readonly menu: (typeof MENUS)[number];
  readonly label: string;
  readonly hint: string;
  readonly icon: LucideIcon;
  /** Lower comes first in its menu. */
  readonly rank: number;
  readonly run: (props: FeatureProps) => void;
}

export interface FeatureDialog {
  readonly title: string;
  readonly isWide?: boolean;
  readonly load: OnDemand<DialogProps>;
}

interface FeatureDrawer {
  /** On its button in the status bar. */
  readonly label: string;
  /** For screen readers, where the label is too short. */
  readonly title?: string;
  readonly icon: LucideIcon;
  /** It has no button in the status bar, since its feature opens it. */
  readonly isUnlisted?: boolean;
  readonly load: OnDemand<DrawerProps>;
}

/** A part of the editor that stands on its own. Each is the default export of a `src/features/NAME/feature.tsx`. */
export interface Feature {
  readonly commands?: readonly MenuCommand[];
  /** By the value of `layout.dialog` that opens each. */
  readonly dialogs?: Readonly<Record<string, FeatureDialog>>;
  /** Panels under the graph, by the value of `layout.drawer` that opens each. */
  readonly drawers?: Readonly<Record<string, FeatureDrawer>>;
  /** For another feature's drawer, by its name. They show nowhere if there is no such drawer. */
  readonly addToDrawers?: Readonly<Record<string, Partial<Record<'Button' | 'Bar', ComponentType<FeatureProps>>>>>;
  /** Lies over the viewport's picture. */
  readonly Layer?: ComponentType<LayerProps>;
  /** Stands above the palette. */
  readonly Sidebar?: ComponentType<FeatureProps>;
  /** Stands above the inspector's own fields. */
  readonly Inspector?: ComponentType<FeatureProps>;
  /** Stands beside Play and Step. */
  readonly Transport?: ComponentType<ViewProps>;
  /** Fields and commands for some kinds of node, on the canvas and in the inspector. */
  readonly nodeTools?: (props: FeatureProps) => Partial<NodeTools>;
  /** Readers for the inspector's file fields. A field that has none takes no file. */
  readonly fileKinds?: (props: FeatureProps) => FileKinds;
  /**
   * Is offered what is dropped on the page, and says whether it took it. What no feature takes opens as a graph.
   * `offerAgain` repeats the drop, as after a change of selection.
   */
  readonly takeFiles?: (files: readonly File[], props: FeatureProps, offerAgain: () => void) => boolean;
  /** Whether the graph or the selection calls for its kind of file, so that it is offered a drop before the others. */
  readonly awaitsFiles?: (props: FeatureProps) => boolean;
}
