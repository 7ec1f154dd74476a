import type { Signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { CanvasHandle } from '../editor/canvas/handle';
import type { EditorStore } from '../editor/store';
import type { Layout } from './layout';
import type { Engine } from './stage/engine';
import type { Workspace } from './workspace';

/** What a tool may use of the editor. */
export interface FeatureProps {
  readonly store: EditorStore;
  readonly engine: Engine;
  readonly workspace: Workspace;
  readonly layout: Layout;
  readonly canvas: Signal<CanvasHandle | undefined>;
}

/** The viewport also runs in the player view, with no editor around it. */
export interface LayerProps extends Pick<FeatureProps, 'store' | 'engine'> {
  readonly editable: boolean;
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
  readonly load: OnDemand<FeatureProps & { readonly onClose: () => void }>;
}

export interface FeatureDrawer {
  /** On its button in the status bar. */
  readonly label: string;
  /** For screen readers, where the label is too short. */
  readonly title?: string;
  readonly icon: LucideIcon;
  readonly load: OnDemand<FeatureProps>;
}

/** A part of the editor that stands on its own. Each is the default export of a `tool.tsx` in a folder beside this. */
export interface Feature {
  readonly commands?: readonly MenuCommand[];
  /** By the value of `layout.dialog` that opens each. */
  readonly dialogs?: Readonly<Record<string, FeatureDialog>>;
  /** Panels under the graph, by the value of `layout.drawer` that opens each. */
  readonly drawers?: Readonly<Record<string, FeatureDrawer>>;
  /** Lies over the viewport's picture. */
  readonly Layer?: ComponentType<LayerProps>;
  /** Stands above the palette. */
  readonly Sidebar?: ComponentType<FeatureProps>;
  /** Stands above the inspector's own fields. */
  readonly Inspector?: ComponentType<FeatureProps>;
  /** Stands beside Play and Step. */
  readonly Transport?: ComponentType<Pick<FeatureProps, 'engine'>>;
  /** Is offered what is dropped on the page, and says whether it took it. What no tool takes opens as a graph. */
  readonly takeFiles?: (files: readonly File[], props: FeatureProps) => boolean;
}
