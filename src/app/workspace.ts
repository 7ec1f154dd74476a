import { batch, effect, signal, untracked } from '@preact/signals';
import { expand } from '../compiler/expand';
import { describeProblem, errorsIn } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { countOf } from '../editor/panels/names';
import type { EditorStore } from '../editor/store';
import { Notices } from './notices';
import { Autosave, OPEN_DRAFT } from './sharing/autosave';
import { collectParkedDrafts, getDraft, listDrafts } from './sharing/drafts';
import { FIRST_EXAMPLE } from './sharing/examples';
import { displayTitle, download } from './sharing/files';
import {
  describeSource,
  readSource,
  showInAddress,
  sourceInAddress,
  sourceInPage,
  unseenSourceInPage,
  type GraphSource,
} from './sharing/source';
import { StartGuard } from './sharing/start-guard';
import { tabStorage } from './sharing/web-storage';
import type { Engine } from './stage/engine';

const STORAGE_FAULTS = {
  full: 'This browser’s storage is full. Save your graph as a file, or delete old graphs under Recent.',
  blocked: 'This browser does not let the page store anything. Save your graph as a file before you leave.',
};

/** Opens, autosaves and saves documents, so that no work is lost on the way from one to the next. */
export class Workspace {
  readonly notices = new Notices();
  /** `undefined` until a document is open. */
  readonly autosave = signal<Autosave | undefined>(undefined);
  /** Set while the user is asked whether to leave work that could not be autosaved. */
  readonly askToLeave = signal<((mayLeave: boolean) => void) | undefined>(undefined);
  private readonly guard: StartGuard;
  private source: GraphSource = { kind: 'new' };
  private lastSeen: GraphDocument;
  /** The document as it last was outside this browser: as opened, or as saved to a file. */
  private keptElsewhere: GraphDocument;
  private openings = 0;

  constructor(
    readonly store: EditorStore,
    readonly engine: Engine,
  ) {
    this.guard = new StartGuard(engine.status);
    this.lastSeen = this.keptElsewhere = store.document.peek();
  }

  /** Opens what the address names, else the served file, this tab's draft, the newest draft or the first example. */
  async start(): Promise<void> {
    const stored = await this.lastDraft().catch(() => this.reportStorage('blocked'));
    const first: GraphSource = { kind: 'example', name: FIRST_EXAMPLE };
    const source = sourceInAddress(location) ?? unseenSourceInPage() ?? stored ?? sourceInPage() ?? first;
    if (source.kind !== 'new' && (await this.guard.hasFailed(guardName(source)))) await this.holdBack(source);
    else if (!(await this.open(source))) this.show({ kind: 'new' }, this.store.document.peek());
    // The first visit names no example, so that a bookmark of it leads back to the newest work.
    if (source === first) showInAddress();
    this.follow();
  }

  /** Says why where it cannot, and leaves the open document as it is. */
  async open(source: GraphSource): Promise<boolean> {
    const opening = ++this.openings;
    let document: GraphDocument;
    try {
      document = await readSource(source);
      // A graph that cannot even be expanded is refused, unless it is the user's own work in progress.
      if (source.kind !== 'draft') expand(document, this.store.library);
    } catch (error) {
      this.notices.showError('open', `${describeSource(source)} could not be opened`, error);
      return false;
    }
    const known = await this.asDraft(source, document);
    if (!(await this.mayLeave()) || opening !== this.openings) return false;
    const back = this.wayBack();
    this.show(known, document);
    this.announce(source, back);
    return true;
  }

  saveFile(name?: string): void {
    // A value that is still being typed counts when its box loses focus.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.matches('input, textarea')) {
      focused.blur();
      focused.focus();
    }
    this.keptElsewhere = this.store.document.peek();
    download(this.keptElsewhere, name);
  }

  private async lastDraft(): Promise<GraphSource | undefined> {
    // With storage full, they stay parked for a later start.
    const moved = await collectParkedDrafts().catch(() => undefined);
    const id = tabStorage.get(OPEN_DRAFT);
    const own = typeof id === 'string' ? await getDraft(moved?.get(id) ?? id) : undefined;
    const draft = own ?? (await listDrafts())[0];
    return draft && { kind: 'draft', draft };
  }

  /** A file that is opened twice is one recent document. */
  private async asDraft(source: GraphSource, document: GraphDocument): Promise<GraphSource> {
    if (source.kind !== 'file' && source.kind !== 'pasted') return source;
    const text = JSON.stringify(document);
    const draft = (await listDrafts().catch(() => [])).find((stored) => stored.text === text);
    return draft ? { kind: 'draft', draft } : source;
  }

  private get isAtRisk(): boolean {
    return this.autosave.peek()?.hasFailed === true && this.store.document.peek() !== this.keptElsewhere;
  }

  private async mayLeave(): Promise<boolean> {
    await this.autosave.peek()?.flush();
    if (!this.isAtRisk) return true;
    const answer = await new Promise<boolean>((resolve) => (this.askToLeave.value = resolve));
    this.askToLeave.value = undefined;
    return answer;
  }

  private show(source: GraphSource, document: GraphDocument): void {
    const autosave = new Autosave(source.kind === 'draft' ? source.draft : undefined);
    const isFromOutside = source.kind === 'file' || source.kind === 'pasted';
    this.source = source;
    this.lastSeen = this.keptElsewhere = document;
    this.guard.watch(isFromOutside ? autosave.draftId : guardName(source));
    batch(() => {
      this.autosave.value = autosave;
      this.store.load(document);
      this.engine.load();
    });
    showInAddress(source);
    if (isFromOutside) autosave.save(document);
  }

  /** How to return to the open document once another has taken its place. */
  private wayBack(): WayBack | undefined {
    const { source } = this;
    const autosave = this.autosave.peek();
    if (!autosave) return undefined;
    const title = displayTitle(this.store.document.peek());
    const isStored = autosave.state.peek() === 'saved';
    const reopen = async (): Promise<void> => {
      const draft = isStored ? await getDraft(autosave.draftId) : undefined;
      await this.open(draft ? { kind: 'draft', draft } : source);
    };
    return { title, isStored, run: () => void reopen() };
  }

  private announce(source: GraphSource, back: WayBack | undefined): void {
    const actions = back ? [{ label: 'Go back', run: back.run }] : [];
    const errors = errorsIn(this.store.analysis.peek().problems);
    if (errors[0]) {
      const title = `${describeSource(source)} has ${countOf(errors.length, 'error')}`;
      this.notices.show({ topic: 'open', tone: 'warning', title, text: describeProblem(errors[0]), actions });
    } else if (back?.isStored) {
      this.notices.show({ topic: 'open', tone: 'info', text: `“${back.title}” is kept under Recent.`, actions });
    } else this.notices.close('open');
  }

  private async holdBack(source: GraphSource): Promise<void> {
    this.show({ kind: 'new' }, this.store.document.peek());
    const document = await readSource(source).catch(() => undefined);
    if (!document) return;
    const openPaused = (): void => {
      this.engine.pause();
      void this.open(source);
    };
    this.notices.show({
      topic: 'open',
      tone: 'warning',
      title: `“${displayTitle(document)}” was not opened`,
      text: 'The page crashed or froze when this graph last started. It may have too many agents for this computer.',
      actions: [
        { label: 'Open it paused', run: openPaused },
        { label: 'Save it as a file', run: () => download(document) },
      ],
    });
  }

  private follow(): void {
    this.store.document.subscribe((document) => {
      if (document === this.lastSeen) return;
      this.lastSeen = document;
      this.autosave.peek()!.save(document);
      showInAddress();
    });
    effect(() => {
      const state = this.autosave.value!.state.value;
      untracked(() => {
        if (state === 'full' || state === 'blocked') this.reportStorage(state);
        if (state === 'saved') this.notices.close('storage');
      });
    });
    window.addEventListener('pagehide', () => this.autosave.peek()!.park());
    window.addEventListener('beforeunload', (event) => this.isAtRisk && event.preventDefault());
    window.addEventListener('hashchange', () => {
      const source = sourceInAddress(location);
      if (source?.kind !== 'link') return;
      // Until the link is open, a reload must still lead to the open document.
      showInAddress(this.autosave.peek()!.state.peek() === 'unchanged' ? this.source : undefined);
      void this.open(source);
    });
  }

  private reportStorage(fault: keyof typeof STORAGE_FAULTS): undefined {
    const actions = [{ label: 'Save as a file', run: () => this.saveFile() }];
    this.notices.show({
      topic: 'storage',
      tone: 'warning',
      title: 'Autosave is off',
      text: STORAGE_FAULTS[fault],
      actions,
    });
  }
}

interface WayBack {
  readonly title: string;
  readonly isStored: boolean;
  readonly run: () => void;
}

function guardName(source: GraphSource): string {
  if (source.kind === 'draft') return source.draft.id;
  if (source.kind === 'example') return source.name;
  // The data ends with its checksum.
  return source.kind === 'link' ? source.fragment.slice(-24) : source.kind;
}
