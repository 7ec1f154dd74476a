import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { OutputFacts } from '../../compiler/build';
import { placeNodes } from '../../document/edits';
import type { Problem } from '../../document/problems';
import type { Graph, GraphDocument, Pair } from '../../document/types';
import type { EditorStore } from '../store';
import { boundsOf, holdsBox, overlap, type Box } from './geometry';
import type { CanvasCallbacks } from './handle';
import { paintAnnotation, paintGrid, paintMarquee, paintWire } from './paint';
import { paintNode } from './paint-node';
import { paletteOf } from './palette';
import type { Popup, Tip } from './popups';
import {
  endsOf,
  Scene,
  type GraphMemory,
  type Port,
  type SceneAnnotation,
  type SceneNode,
  type SceneWire,
} from './scene';
import { Surface } from './surface';

export type GraphChange = <G extends Graph>(graph: G) => G;

/** What a drag shows until it is dropped. */
export interface Preview {
  readonly marquee?: Box;
  readonly wire?: { readonly from: Pair; readonly to: Pair; readonly facts: OutputFacts; readonly isRefused: boolean };
  readonly fits?: (port: Port) => boolean;
  readonly liftedWire?: SceneWire;
  readonly insertOn?: SceneWire;
}

interface Memory extends GraphMemory {
  camera?: { offset: [number, number]; scale: number };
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
    if (!byGraph.has(key)) byGraph.set(key, { places: new Map(), unfolded: signal(new Set()) });
    return byGraph.get(key)!;
  });
  readonly scene: ReadonlySignal<Scene> = computed(
    () => new Scene(this.store, this.memory.value, this.runProblems.value),
  );
  private frameRequest: number | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly store: EditorStore,
    readonly host: CanvasCallbacks,
  ) {
    this.surface = new Surface(canvas);
    this.surface.measure();
    this.setPainters();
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
        [this.marks.value, this.popup.value] = [new Set(), undefined];
        if (camera) Object.assign(surface.ds, camera);
        else this.frameAll();
      }),
      store.selection.subscribe(() => this.showSelection()),
      ...[this.scene, store.selection, this.marks, this.preview, this.palette].map((shown) =>
        shown.subscribe(() => this.repaint()),
      ),
    ];
    const resizes = new ResizeObserver(() => {
      if (surface.measure() && !this.memory.peek().camera) this.frameAll();
      this.paint();
    });
    resizes.observe(surface.canvas);
    const watchDensity = (): void => {
      this.repaint();
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener('change', watchDensity, { once: true, signal: until });
    };
    watchDensity();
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
    this.surface.paint();
    this.paints.value = this.paints.peek() + 1;
  }

  /** Moves the camera. From then on it stays put when the canvas changes size. */
  look(move: (surface: Surface) => void): void {
    move(this.surface);
    const { offset, scale } = this.surface.ds;
    this.memory.peek().camera = { offset, scale };
    this.repaint();
  }

  /** Shows the whole graph, and goes on doing so when the canvas changes size, until the user does something. */
  frameAll(): void {
    this.memory.peek().camera = undefined;
    this.surface.measure();
    this.surface.fit(boundsOf(this.scene.peek().boxes) ?? { x: 0, y: 0, width: 1, height: 1 });
    this.repaint();
  }

  frame(boxes: readonly Box[]): void {
    const bounds = boundsOf(boxes);
    this.surface.measure();
    if (bounds) this.look((surface) => surface.fit(bounds, 1.25));
    else this.frameAll();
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
    const [before, after] = [this.store.selection.peek(), new Set(ids)];
    batch(() => {
      if (after.size !== before.size || [...after].some((id) => !before.has(id))) this.store.selection.value = after;
      this.marks.value = new Set(marks);
    });
  }

  toggleFold(id: string): void {
    const unfolded = new Set(this.memory.peek().unfolded.peek());
    if (!unfolded.delete(id)) unfolded.add(id);
    this.memory.peek().unfolded.value = unfolded;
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
      const placed = placeNodes(graph, this.scene.peek().positions);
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

  /** A node that another panel selects may be out of sight. */
  private showSelection(): void {
    const nodes = untracked(() => this.selectedNodes);
    if (nodes.length !== 1 || this.surface.width === 0) return;
    const { box } = nodes[0]!;
    if (!overlap(this.surface.visible, box)) this.look((surface) => surface.bringIntoView(box));
  }

  private setPainters(): void {
    const { surface, store } = this;
    const look = (): { palette: ReturnType<typeof paletteOf>; scale: number } => ({
      palette: this.palette.peek(),
      scale: surface.ds.scale,
    });
    surface.onDrawBackground = (context) => {
      const { palette, scale } = look();
      paintGrid(context, surface.visible, scale, palette);
      for (const annotation of this.scene.peek().annotations) {
        if (!overlap(annotation.box, surface.visible)) continue;
        paintAnnotation(context, annotation, palette, this.marks.peek().has(annotation.key));
      }
    };
    surface.renderLink = (context, _from, _to, link) => {
      const wire = this.scene.peek().wires.get(link.id)!;
      const { liftedWire, insertOn } = this.preview.peek();
      if (wire === liftedWire) return;
      const { palette, scale } = look();
      const isFaulty = wire.to.problems.some(({ input }) => input === wire.end.input);
      const isMarked = wire === insertOn || this.marks.peek().has(wire.key);
      const colour = isMarked ? palette.accent : isFaulty ? palette.danger : undefined;
      paintWire(context, ...endsOf(wire), { palette, scale, colour, facts: wire.facts, isMuted: wire.from.data.muted });
    };
    surface.drawNode = (drawn, context) => {
      const node = drawn as SceneNode;
      paintNode(context, node, {
        ...look(),
        isSelected: store.selection.peek().has(node.nodeId),
        isUnfolded: this.memory.peek().unfolded.peek().has(node.nodeId),
        fits: this.preview.peek().fits,
      });
    };
    surface.onDrawForeground = (context) => {
      const { palette, scale } = look();
      const { marquee, wire } = this.preview.peek();
      if (marquee) paintMarquee(context, marquee, scale, palette);
      if (!wire) return;
      const colour = wire.isRefused ? palette.danger : undefined;
      paintWire(context, wire.from, wire.to, { palette, scale, colour, facts: wire.facts });
    };
  }
}
