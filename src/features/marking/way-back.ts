import { serialiseDocument } from '../../document/serialise';
import type { EditorStore } from '../../editor/store';
import type { FeatureProps, ViewProps } from '../../app/feature';
import { currentEntry } from '../../app/sharing/address';
import { tabStorage } from '../../app/sharing/web-storage';
import { shownHandIn } from '../../app/shown-hand-in';

/** The entry of the history that was left, by its draft. */
const LEFT = 'marking-left';

/** A hand-in is shown in an entry of its own in the tab's history, so the lecturer's graph is one step back. */
export class WayBack {
  /** Brings back what the lecturer could undo, and work that could not be autosaved. */
  private restore: (() => void) | undefined;
  private isReturning = false;
  private readonly store: EditorStore;

  constructor({ store }: ViewProps) {
    this.store = store;
  }

  leave({ workspace }: FeatureProps): void {
    const { store } = this;
    const left = store.document.peek();
    const isStored = !workspace.autosave.peek()?.hasFailed;
    const restore = store.canUndo.peek() ? store.checkpoint() : undefined;
    this.restore = () => {
      // Another tab may have gone on with it meanwhile.
      if (!isStored || serialiseDocument(store.document.peek()) === serialiseDocument(left)) restore?.();
    };
    tabStorage.set(LEFT, currentEntry()?.draft);
    history.pushState(history.state, '');
  }

  /** For a hand-in that did not open after all. */
  stay(): void {
    this.forget();
    history.back();
  }

  goBack({ layout }: FeatureProps): void {
    if (tabStorage.get(LEFT) !== undefined) history.back();
    else layout.dialog.value = 'marking';
  }

  /** Shows the table again when the lecturer's graph is back, by the browser's button too. Returns what stops that. */
  follow({ layout }: FeatureProps): () => void {
    const onMove = (): void => {
      const left = tabStorage.get(LEFT);
      this.isReturning = left !== undefined && left === currentEntry()?.draft;
    };
    const onLoad = (): void => {
      if (shownHandIn(this.store.document.peek())) return;
      if (this.isReturning) {
        this.restore?.();
        layout.dialog.value = 'marking';
      }
      this.forget();
    };
    window.addEventListener('popstate', onMove);
    const stop = this.store.loads.subscribe(onLoad);
    return () => {
      window.removeEventListener('popstate', onMove);
      stop();
    };
  }

  private forget(): void {
    this.restore = undefined;
    this.isReturning = false;
    tabStorage.remove(LEFT);
  }
}
