import { batch, computed, effect, signal, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Problem } from '../../document/problems';
import type { Graph, GraphDocument, Pair } from '../../document/types';
import { listenToDensity } from '../devices';
import type { EditorStore } from '../store';
import { emphasisOf } from './emphasis';
import { framePart, frameWhole, isWholeLegible } from './framing';
import { boundsOf, centreOf, grown, holdsBox, holdsPoint, overlap, type Rectangle } from './geometry';
import type { CanvasCallbacks } from './handle';
import { Painter, type Preview } from './painter';
import { paletteOf } from './palette';
import type { Part } from './parts';
import { Placement } from './placing';
import type { Popup, Tip } from './popups';
import { Router } from './routing';
import { CanvasScene, type GraphMemory, type SceneAnnotation, type SceneNode, type SceneWire } from './scene';
import { Surface } from './surface';

export type GraphChange = <G extends Graph>(graph: G) => G;

interface Memory extends GraphMemory {
  /** Without one, the canvas frames the part or the whole afresh when it changes size. */
  camera?: { offset: [number, number]; scale: number };
  /** The key of the part that is being looked at. */
  readonly part: Signal<string | undefined>;
  /** Whether the user has chosen between the whole and a part. */
  hasChosen?: boolean;
}

/** The state of the canvas: the scene, the camera, and what is selected, dragged or popped up. */
export class GraphView {
  readonly surface: Surface;
  readonly palette = signal(paletteOf('dark'));
  readonly runProblems = signal<readonly Problem[]>([]);
  /** The keys of the selected wires, frames and notes. The store has the selected nodes. */
  readonly marks = signal<ReadonlySet<string>>(new Set());
  readonly preview = signal<Preview>({});
  readonly popup = signal<Popup | undefined>(undefined);
  readonly tip = signal<Tip | undefined>(undefined);
  /** Counts the frames drawn, for the minimap to follow. */
  readonly paints = signal(0);
  /** Where the pointer is in the graph, while it is over the canvas. */
  pointer: Pair | undefined;

  private readonly memories = computed(() => ({ load: this.store.loads.value, byGraph: new Map<string, Memory>() }));
  private readonly memory = computed(() => {
    const { byGraph } = this.memories.value;
    const key = this.store.open.value.group?.type ?? '';
    if (!byGraph.has(key)) {
      const showingAll = signal(new Set<string>());
      byGraph.set(key, { placement: new Placement(), router: new Router(), showingAll, part: signal(undefined) });
    }
    return byGraph.get(key)!;
  });
  readonly scene: ReadonlySignal<CanvasScene> = computed(
    () => new CanvasScene(this.store, this.memory.value, this.runProblems.value),
  );
  /** Nothing, while the whole graph is looked at. */
  readonly part: ReadonlySignal<Part | undefined> = computed(() =>
    this.scene.value.parts.find(({ key }) => key === this.memory.value.part.value),
  );
  private readonly emphasis = computed(() => emphasisOf(this.scene.value, this.store.selection.value, this.part.value));
  readonly painter: Painter;
  private frameRequest: number | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly store: EditorStore,
    readonly host: CanvasCallbacks,
  ) {
    this.surface = new Surface(canvas);
    this.surface.measure();
    this.painter = new Painter(this.surface);
  }

  /** Follows the store and the page until the signal aborts. */
  follow(until: AbortSignal): void {
    const { store, surface } = this;
    const stops = [
      effect(() => {
        surface.graph = this.scene.value;
        // Each one brought forward costs a search of them all.
        for (const node of this.selectedNodes.slice(0, 50)) surface.bringToFront(node);
      }),
      this.memory.subscribe(({ camera }) => {
        this.marks.value = new Set();
        this.popup.value = undefined;
        if (camera) Object.assign(surface.ds, camera);
        else this.reframe();
      }),
      store.selection.subscribe(() => this.showSelection()),
      store.toShow.subscribe(() => this.showAdded()),
      ...[this.emphasis, this.marks, this.preview, this.palette, store.thumbnails].map((shown) =>
        shown.subscribe(() => this.repaint()),
      ),
    ];
    const resizes = new ResizeObserver(() => {
      const memory = this.memory.peek();
      if (surface.measure() && surface.width > 0 && !this.isAnyInView) memory.camera = undefined;
      if (!memory.camera) this.reframe();
      this.paint();
    });
    resizes.observe(surface.canvas);
    listenToDensity(until, () => this.repaint());
    until.addEventListener('abort', () => {
      for (const stop of stops) stop();
      resizes.disconnect();
      cancelAnimationFrame(this.frameRequest ?? 0);
    });
  }

  repaint(): void {
    this.frameRequest ??= requestAnimationFrame(() => this.paint());
  }

  paint(): void {
    cancelAnimationFrame(this.frameRequest ?? 0);
    this.frameRequest = undefined;
    this.painter.paint({
      scene: this.scene.peek(),
      palette: this.palette.peek(),
      selection: this.store.selection.peek(),
      marks: this.marks.peek(),
      emphasis: this.emphasis.peek(),
      showingAll: this.memory.peek().showingAll.peek(),
      preview: this.preview.peek(),
      thumbnails: this.store.thumbnails.peek(),
    });
    this.paints.value = this.paints.peek() + 1;
  }

  /** Moves the camera. From then on it stays put when the canvas changes size. */
  look(move: (surface: Surface) => void): void {
    move(this.surface);
    const { offset, scale } = this.surface.ds;
    this.memory.peek().camera = { offset, scale };
    const { nodes } = this.scene.peek();
    const isSeen = (id: string): boolean => overlap(nodes.get(id)!.box, this.surface.visible);
    if (![...(this.part.peek()?.members ?? [])].some(isSeen)) this.memory.peek().part.value = undefined;
    this.repaint();
  }

  /** Shows a part or the whole, and goes on doing so when the canvas changes size, until the user does something. */
  show(part: Part | undefined): void {
    Object.assign(this.memory.peek(), { camera: undefined, hasChosen: true });
    this.memory.peek().part.value = part?.key;
    this.reframe();
  }

  frameAll(): void {
    this.show(undefined);
  }

  /** A graph that is too large to read opens on its first species. */
  private reframe(): void {
    const { surface } = this;
    const scene = this.scene.peek();
    const memory = this.memory.peek();
    surface.measure();
    if (!memory.hasChosen) memory.part.value = isWholeLegible(surface, scene) ? undefined : scene.parts[0]?.key;
    const part = this.part.peek();
    if (part) framePart(surface, scene, part, memory.hasChosen === true);
    else frameWhole(surface, scene);
    this.repaint();
  }

  frame(boxes: readonly Rectangle[]): void {
    const bounds = boundsOf(boxes);
    this.surface.measure();
    if (bounds) this.look((surface) => surface.fit(bounds, 1.25));
    else this.frameAll();
  }

  bringIntoView(box: Rectangle): void {
    this.look((surface) => {
      surface.bringIntoView(box);
      if (!this.isAllInView) surface.clearMinimap(box);
    });
  }

  private get isAnyInView(): boolean {
    const { nodeBoxes } = this.scene.peek();
    return nodeBoxes.length === 0 || nodeBoxes.some((box) => holdsPoint(this.surface.visible, centreOf(box)));
  }

  /** All of the part that is being looked at, or of the whole. */
  get isAllInView(): boolean {
    const { nodes, boxes } = this.scene.peek();
    const bounds = boundsOf(this.part.peek()?.own.map((id) => nodes.get(id)!.box) ?? boxes);
    return !bounds || holdsBox(grown(this.surface.visible, 1), bounds);
  }

  get selectedNodes(): SceneNode[] {
    return [...this.store.selection.value].flatMap((id) => this.scene.value.nodes.get(id) ?? []);
  }

  get selectedAnnotations(): SceneAnnotation[] {
    return this.scene.value.annotations.filter(({ key }) => this.marks.value.has(key));
  }

  get selectedWires(): SceneWire[] {
    return [...this.scene.value.wires.values()].filter(({ key }) => this.marks.value.has(key));
  }

  /** The selection, and all that lies inside its frames. */
  get carried(): { nodes: SceneNode[]; annotations: SceneAnnotation[] } {
    const selected = new Set([...this.selectedNodes, ...this.selectedAnnotations]);
    const frames = this.selectedAnnotations.filter(({ kind }) => kind === 'frames');
    const goes = (item: SceneNode | SceneAnnotation): boolean =>
      selected.has(item) || frames.some(({ box }) => holdsBox(box, item.box));
    const { nodes, annotations } = this.scene.value;
    return { nodes: [...nodes.values()].filter(goes), annotations: annotations.filter(goes) };
  }

  select(ids: Iterable<string>, marks: Iterable<string> = []): void {
    const before = this.store.selection.peek();
    const after = new Set(ids);
    batch(() => {
      if (after.size !== before.size || [...after].some((id) => !before.has(id))) this.store.selection.value = after;
      this.marks.value = new Set(marks);
    });
  }

  toggleMore(id: string): void {
    const showingAll = new Set(this.memory.peek().showingAll.peek());
    if (!showingAll.delete(id)) showingAll.add(id);
    this.memory.peek().showingAll.value = showingAll;
  }

  /** Whether the open graph can be changed. If not, the user is told why. */
  mayEdit(): boolean {
    const { isEditable, group } = this.store.open.peek();
    if (!isEditable)
      this.host.onMessage(`${group?.title} is built in. Choose “Make editable” to change your own copy.`);
    return isEditable;
  }

  /** The document after a change to the open graph. The automatic layout is written in too, so that it stays. */
  changed(change: GraphChange, document: GraphDocument = this.store.document.peek()): GraphDocument {
    return this.store.withOpenGraph(document, (graph) => {
      const placed = this.scene.peek().settled(graph);
      const after = change(placed);
      return after === placed ? graph : after;
    });
  }

  edit(change: GraphChange, gesture?: string): void {
    if (this.mayEdit()) this.commit(this.changed(change), gesture);
  }

  commit(document: GraphDocument, gesture?: string): void {
    // An edit may change the size of the graph, and the camera must not follow it.
    this.look(() => {});
    this.store.edit(() => document, gesture);
  }

  /** The camera draws back if it must, so that the selected nodes stay in view too. */
  showAdded(): void {
    const asked = this.store.toShow.peek();
    if (!asked) return;
    this.store.toShow.value = undefined;
    const added = this.scene.peek().nodes.get(asked.id);
    if (!added || this.surface.width === 0) return;
    const bounds = boundsOf([added, ...untracked(() => this.selectedNodes)].map(({ box }) => box))!;
    const { width, height } = this.surface.visible;
    if (bounds.width > width || bounds.height > height) this.frame([bounds]);
    else this.bringIntoView(bounds);
  }

  /** A node that another panel selects may be out of sight. */
  private showSelection(): void {
    const nodes = untracked(() => this.selectedNodes);
    if (nodes.length !== 1 || this.surface.width === 0) return;
    const { box, nodeId } = nodes[0]!;
    const home = this.scene.peek().parts.find(({ members }) => members.has(nodeId));
    if (home && this.part.peek()?.members.has(nodeId) === false) {
      if (document.activeElement === this.surface.canvas) this.memory.peek().part.value = home.key;
      else this.show(home);
    }
    // One that was pressed on the canvas must stay under the pointer.
    const isSeen = document.activeElement === this.surface.canvas ? overlap : holdsBox;
    if (!isSeen(this.surface.visible, box)) this.bringIntoView(box);
  }
}
