import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { EditorStore } from '../../editor/store';
import { middleAt, type Finding, type NeighbourTable } from '../../simulation/probe/finding';
import type { Engine } from '../../app/stage/engine';
import type { ViewProps } from '../../app/feature';
import { Rules } from './rules';

/** Numbers that changed with every frame could not be read. */
const READING_MILLISECONDS = 200;
/** How much of the picture's height the camera gives to one radius of sight, and to one body length, at the most. */
const SPAN_PER_RADIUS = 3;
const SPAN_PER_SIZE = 8;

/** The page's side of asking the picked agent why it moves as it does. */
export class ProbeState {
  /** The newest, for drawing. */
  readonly finding = signal<Finding | undefined>(undefined);
  /** The same, but slow enough to read while the flock moves. */
  readonly readable = signal<Finding | undefined>(undefined);
  readonly fault = signal<string | undefined>(undefined);
  /** The simulated time of the picture. */
  readonly shownTime = signal(0);
  readonly isFollowed = signal(false);
  /** Whether each arrow starts where the one before it ends. */
  readonly isChained = signal(false);
  /** The index of the list of neighbours that is shown, and the name of the one that the steps are worked for. */
  readonly table = signal(0);
  readonly neighbour = signal<string | undefined>(undefined);
  readonly rules: Rules;
  /** The node that the inspector shows: the selected one, or else the open group. */
  readonly subject: ReadonlySignal<readonly string[] | undefined> = computed(() => {
    const { trail } = this.store.open.value;
    const selection = this.store.selection.value;
    return selection.size === 1 ? [...trail, ...selection] : trail.length > 0 ? trail : undefined;
  });
  private readonly engine: Engine;
  private readonly store: EditorStore;
  private isReadingDue = false;
  private followsNext = false;
  private restoreCamera: (() => void) | undefined;

  constructor({ engine, store }: ViewProps) {
    this.engine = engine;
    this.store = store;
    const { picked, viewpoint } = engine;
    const species = computed(() => picked.value?.species);
    this.rules = new Rules(store, species, viewpoint.theme);
    engine.listen('probe', (message) => {
      if (message.kind === 'frame') this.shownTime.value = message.time;
      if (message.kind === 'finding' && picked.peek()) this.receive(message.finding, message.fault);
    });
    picked.subscribe((agent) => {
      if (!agent) this.follow(false);
      this.finding.value = this.readable.value = this.fault.value = this.neighbour.value = undefined;
    });
    viewpoint.choices.subscribe(() => (this.isFollowed.value = false));
    let camera = viewpoint.view.peek().camera;
    viewpoint.view.subscribe(({ camera: next }) => {
      const isPan = next.span === camera.span && String(next.target) !== String(camera.target);
      camera = next;
      if (!isPan || !this.isFollowed.peek()) return;
      this.isFollowed.value = false;
      viewpoint.lookAt(viewpoint.lens.peek().camera.target);
    });
    effect(() => {
      const focus = { open: store.open.value.trail, selected: this.subject.value };
      const question = picked.value && { ...picked.value, focus, isFollowed: this.isFollowed.value };
      void engine.service('probe').ask(question);
    });
  }

  tableIn({ tables }: Finding): NeighbourTable | undefined {
    return tables[this.table.value] ?? tables[0];
  }

  /** The chosen neighbour for as long as it is seen, and otherwise the nearest that counts. */
  neighbourIn(finding: Finding): string | undefined {
    const seen = this.tableIn(finding)?.rows.filter(({ state }) => state !== 'unseen') ?? [];
    const chosen = seen.find(({ name }) => name === this.neighbour.value);
    return (chosen ?? seen.find(({ state }) => state === 'counts') ?? seen[0])?.name;
  }

  /** Picks an agent that has company, near the middle of the picture, and follows it. */
  async askMiddle(): Promise<void> {
    const found = await this.engine.service('probe').pickAny();
    this.followsNext = found !== undefined;
    this.store.selection.value = new Set();
    this.engine.picked.value = found;
  }

  /** Closes in on the agent and keeps it in the middle, or takes the camera back to where it was. */
  follow(isOn: boolean): void {
    const { viewpoint } = this.engine;
    const finding = this.finding.peek();
    if (isOn === this.isFollowed.peek()) return;
    if (!isOn) {
      this.isFollowed.value = false;
      return this.restoreCamera?.();
    }
    if (!finding) return;
    this.restoreCamera = viewpoint.bookmark();
    const { width, height } = viewpoint.size.peek();
    const radius = Math.min(...finding.sights.map((sight) => sight.radius).filter((each) => each > 0));
    const span = Math.max(radius < Infinity ? radius * SPAN_PER_RADIUS : 0, finding.size * SPAN_PER_SIZE);
    viewpoint.lookAt(middleAt(finding, finding.time), span * Math.max(1, height / width));
    this.isFollowed.value = true;
  }

  private receive(finding: Finding | undefined, fault: string | undefined): void {
    const isDue = !this.engine.status.peek()?.playing || !this.readable.peek();
    batch(() => {
      this.finding.value = finding;
      this.fault.value = fault;
      if (isDue) this.readable.value = finding;
    });
    if (!this.isReadingDue)
      setTimeout(() => {
        this.isReadingDue = false;
        this.readable.value = this.finding.peek();
      }, READING_MILLISECONDS);
    this.isReadingDue = true;
    if (this.followsNext) this.follow(true);
    this.followsNext = false;
  }
}
