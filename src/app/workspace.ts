import { batch, effect, signal, untracked } from '@preact/signals';
import { expand } from '../compiler/expand';
import { describeProblem, errorsIn } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { countOf } from '../editor/panels/names';
import type { EditorStore } from '../editor/store';
import { keepTypedText } from '../editor/typed-text';
import { Notices } from './notices';
import { currentEntry, recoverEntry, showInAddress } from './sharing/address';
import { Autosave } from './sharing/autosave';
import { getDraft, listDrafts } from './sharing/drafts';
import { FIRST_EXAMPLE } from './sharing/examples';
import { displayTitle, download } from './sharing/files';
import { lessonWorkIn, type LessonWork } from './sharing/lesson-work';
import { SLIDERS, withSliders } from './sharing/sliders';
import {
  describeSource,
  readSource,
  sourceInAddress,
  sourceInPage,
  unseenSourceInPage,
  type GraphSource,
} from './sharing/source';
import { StartGuard } from './sharing/start-guard';
import { storedDrafts } from './sharing/stored-drafts';
import type { Engine } from './stage/engine';

/** The address does not name it, so that a bookmark of a first visit leads back to the newest work. */
const FIRST: GraphSource = { kind: 'example', name: FIRST_EXAMPLE };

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
  /** Set while the user is asked whether the last work in this browser is theirs. */
  readonly offeredWork = signal<LessonWork | undefined>(undefined);
  /** The load that was asked for as a fresh start, so that earlier work is not offered a second time. */
  freshLoad: number | undefined;
  private readonly guard: StartGuard;
  private source: GraphSource = { kind: 'new' };
  private lastSeen: GraphDocument;
  /** The document as it last was outside this browser: as opened, or as saved to a file. */
  private keptElsewhere: GraphDocument;
  private openings = 0;
  /** Counts the moves by Back, Forward or a link whose graphs are not open yet. */
  private moves = 0;
  /** A reload forgets the entry if the address changes while it is under way. */
  private isLeaving = false;

  constructor(
    readonly store: EditorStore,
    readonly engine: Engine,
  ) {
    this.guard = new StartGuard(engine.status);
    this.lastSeen = this.keptElsewhere = store.document.peek();
  }

  async start(): Promise<void> {
    recoverEntry();
    const sliders = new URLSearchParams(location.search).get(SLIDERS);
    const source = await this.sourceOfEntry(unseenSourceInPage);
    if (source.kind !== 'new' && (await this.guard.hasFailed(guardName(source)))) await this.holdBack(source);
    else if (!(await this.open(source))) this.show({ kind: 'new' }, this.store.document.peek());
    this.follow();
    if (sliders) this.store.edit((document) => withSliders(document, sliders, this.store.library));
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
    keepTypedText();
    this.keptElsewhere = this.store.document.peek();
    download(this.keptElsewhere, name);
  }

  /**
   * What this entry of the history stands for: its own draft, or else what its address names. With no such address, a
   * newly served file comes first, and then the entry's own graph, the last draft, the page's graph or the first example.
   * A last draft that is a lesson is only offered.
   */
  private async sourceOfEntry(served?: () => GraphSource | undefined): Promise<GraphSource> {
    const entry = currentEntry();
    const named = sourceInAddress(location);
    const { own, last } = (await storedDrafts(entry?.draft).catch(() => this.reportStorage('blocked'))) ?? {};
    if (named) return own ?? named;
    const chosen = served?.() ?? own;
    if (chosen) return chosen;
    const work = last?.kind === 'draft' ? lessonWorkIn(last.draft) : undefined;
    if (served) this.offeredWork.value = work;
    return (entry?.isFirstVisit ? FIRST : undefined) ?? (work ? undefined : last) ?? sourceInPage() ?? FIRST;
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
    keepTypedText();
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
    this.isLeaving = false;
    this.lastSeen = this.keptElsewhere = document;
    this.guard.watch(isFromOutside ? autosave.draftId : guardName(source));
    batch(() => {
      this.autosave.value = autosave;
      this.store.load(document);
      this.engine.load();
    });
    if (isFromOutside) autosave.save(document);
    this.markEntry();
  }

  /** Makes the history's entry stand for the open document, unless it already stands for one that is on its way. */
  private markEntry(): void {
    if (this.moves > 0 || this.isLeaving) return;
    const autosave = this.autosave.peek()!;
    const isFirstVisit = this.source === FIRST;
    const isNamed = autosave.state.peek() === 'unchanged' && !isFirstVisit;
    showInAddress({ draft: autosave.draftId, isFirstVisit }, isNamed ? this.source : undefined);
  }

  /** Opens what a reload would. Where that fails, the entry stands for the document that stays open. */
  private async followHistory(): Promise<void> {
    const entry = currentEntry();
    const isOther = entry ? entry.draft !== this.autosave.peek()!.draftId : sourceInAddress(location) !== undefined;
    const move = ++this.openings;
    this.moves++;
    const source = isOther ? await this.sourceOfEntry() : undefined;
    if (source && move === this.openings) await this.open(source);
    this.moves--;
    this.markEntry();
  }

  /** Returns whether all the work is safe. */
  private storeAtOnce(): boolean {
    this.isLeaving = true;
    const isTextKept = keepTypedText();
    const autosave = this.autosave.peek()!;
    const isParked = autosave.park();
    void autosave.flush();
    return isTextKept && !this.isAtRisk && (isParked || this.store.document.peek() === this.keptElsewhere);
  }

  /** Another tab may have deleted the open graph from Recent. */
  private async storeAgain(): Promise<void> {
    const autosave = this.autosave.peek()!;
    if (autosave.state.peek() !== 'saved' || (await getDraft(autosave.draftId).catch(() => undefined))) return;
    if (autosave === this.autosave.peek()) autosave.save(this.store.document.peek());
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
    });
    effect(() => {
      const state = this.autosave.value!.state.value;
      untracked(() => {
        if (state === 'full' || state === 'blocked') this.reportStorage(state);
        if (state === 'saved') this.notices.close('storage');
        this.markEntry();
      });
    });
    window.addEventListener('beforeunload', (event) => this.storeAtOnce() || event.preventDefault());
    window.addEventListener('pagehide', () => this.storeAtOnce());
    // A tablet ends a hidden page with no further word.
    document.addEventListener('visibilitychange', () => document.hidden && this.storeAtOnce());
    for (const type of ['pointerdown', 'keydown', 'popstate'])
      window.addEventListener(type, () => (this.isLeaving = false), { capture: true });
    window.addEventListener('focus', () => void this.storeAgain());
    window.addEventListener('popstate', () => void this.followHistory());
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
