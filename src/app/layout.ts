import * as v from 'valibot';
import { effect, signal, type Signal } from '@preact/signals';
import type { Schema } from '../document/schema';
import type { Theme } from '../editor/appearance';
import { browserStorage } from './sharing/web-storage';

export type Arrangement = 'graph' | 'both' | 'viewport';

/** A signal that keeps what the user last set it to. */
function remembered<T>(key: string, fallback: T, schema: Schema<T>): Signal<T> {
  const value = signal(v.parse(v.fallback(schema, fallback), browserStorage.get(key)) as T);
  let last = value.peek();
  value.subscribe((next) => {
    if (next !== last) browserStorage.set(key, next ?? null);
    last = next;
  });
  return value;
}

function share(key: string, fallback: number): Signal<number> {
  return remembered(`size.${key}`, fallback, v.pipe(v.number(), v.gtValue(0), v.ltValue(1)));
}

function openness(key: string, fallback: boolean): Signal<boolean> {
  return remembered(`open.${key}`, fallback, v.boolean());
}

export function themeSignal(): Signal<Theme> {
  const system = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';
  const theme = remembered<Theme>('theme', system, v.picklist(['dark', 'light']));
  effect(() => void (document.documentElement.dataset.theme = theme.value));
  return theme;
}

/** How the page is arranged. None of it is part of the document. */
export class Layout {
  readonly theme = themeSignal();
  readonly arrangement = signal<Arrangement>('both');
  /** The names of the open drawer and dialog. Features add their own. */
  readonly drawer = remembered<string | undefined>('drawer', undefined, v.string());
  readonly dialog = signal<string | undefined>(undefined);
  /** Which panels are unfolded. A lesson stands in the palette's place, and always opens unfolded. */
  readonly isOpen = {
    palette: openness('palette', false),
    lesson: signal(true),
    blackboard: openness('blackboard', true),
    inspector: openness('inspector', true),
  };
  /** Each as a share of what holds it. */
  readonly sizes = {
    sidebar: share('sidebar', 0.145),
    viewport: share('viewport', 0.38),
    inspector: share('inspector', 0.36),
    drawer: share('drawer', 0.36),
    /** The viewport's height, where it stands above the graph. */
    top: share('top', 0.34),
  };
  private lastDrawer = 'problems';

  /** Opens a drawer under the graph, or closes it where it is already in view. */
  toggleDrawer(drawer = this.drawer.value ?? this.lastDrawer): void {
    this.lastDrawer = drawer;
    const isInView = this.drawer.value === drawer && this.arrangement.value !== 'viewport';
    this.drawer.value = isInView ? undefined : drawer;
    this.showGraph();
  }

  /** A new lesson needs the room for its graph. */
  closeDrawer(): void {
    this.drawer.value = undefined;
  }

  openDrawer(drawer: string): void {
    this.drawer.value = drawer;
    this.showGraph();
  }

  showGraph(): void {
    if (this.arrangement.value === 'viewport') this.arrangement.value = 'both';
  }
}
