import type { Pair } from '../../document/types';
import type { Rectangle } from './geometry';

// What floats over the canvas. Places are in pixels from the canvas's top left corner.

export interface Choice {
  readonly label: string;
  /** Shown at the right: a category or a key. */
  readonly aside?: string;
  readonly help?: string;
  readonly colour?: string;
  readonly run: () => void;
}

export interface MenuPopup {
  readonly kind: 'menu';
  readonly at: Pair;
  readonly title: string;
  readonly choices: readonly Choice[];
}

export interface SearchPopup {
  readonly kind: 'search';
  readonly at: Pair;
  readonly title: string;
  readonly find: (query: string) => readonly Choice[];
}

export interface EditorPopup {
  readonly kind: 'line' | 'paragraph' | 'colour';
  readonly box: Rectangle;
  readonly title: string;
  readonly text: string;
  /** Throws a `GraphError` to refuse the text. */
  readonly accept: (text: string) => void;
}

/** The field that a feature brings for an input of a node in the open graph. */
export interface OwnFieldPopup {
  readonly kind: 'own';
  readonly id: string;
  readonly input: string;
}

export type Popup = MenuPopup | SearchPopup | EditorPopup | OwnFieldPopup;

export interface Tip {
  readonly at: Pair;
  readonly text: string;
  readonly isAlarm?: boolean;
}
