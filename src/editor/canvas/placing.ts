import type { Definitions } from '../../compiler/definitions';
import type { Graph, GraphNode, Pair } from '../../document/types';
import { boundsOf, boxAt, freePlace, overlap, type Rectangle } from './geometry';
import { arrange } from './layout';
import { wiringOf } from './parts';
import type { NodeLayout } from './shape';

export interface NoteToPlace {
  readonly index: number;
  readonly height: number;
}

export interface PlacingRequest {
  readonly graph: Graph;
  readonly definitions: Definitions;
  /** Without its problems and its other inputs, which come and go. */
  readonly shapeOf: (id: string, isFolded: boolean) => NodeLayout;
  /** The notes that the file gives no position, and the boxes of the other notes and frames. */
  readonly notes: readonly NoteToPlace[];
  readonly annotations: readonly Rectangle[];
}

/** Where the canvas has put what the file gives no position. It is kept out of the file until the layout is edited. */
export class Placement {
  /** By a node's id, or by a note's index. */
  private readonly places = new Map<string | number, Pair>();
  private readonly folded = new Set<string>();
  private readonly rests = new Map<string, { place: string; height: number }>();

  positionOf(id: string, node: GraphNode): Pair | undefined {
    return node.position ?? this.places.get(id);
  }

  positionOfNote(index: number): Pair {
    return this.places.get(index)!;
  }

  isFolded(id: string, node: GraphNode): boolean {
    return node.folded === true || (!node.position && this.folded.has(id));
  }

  /** The least height that a node has had where it now stands. Its neighbours were placed for that. */
  restingHeight(id: string, position: Pair, height: number): number {
    const place = String(position);
    const rest = this.rests.get(id);
    this.rests.set(id, { place, height: rest?.place === place ? Math.min(rest.height, height) : height });
    return this.rests.get(id)!.height;
  }

  /** Finds a place for all that has none. */
  complete({ graph, definitions, shapeOf, annotations, ...rest }: PlacingRequest): void {
    const entries = Object.entries(graph.nodes);
    const notes = rest.notes.filter(({ index }) => !this.places.has(index));
    if (notes.length === 0 && entries.every(([id, node]) => this.positionOf(id, node))) return;
    const shapes = new Map<string, NodeLayout>();
    const boxes = new Map<string, Rectangle>();
    for (const [id, node] of entries) {
      const position = this.positionOf(id, node);
      const shape = shapeOf(id, this.isFolded(id, node));
      if (position) boxes.set(id, boxAt(position, [shape.width, shape.height]));
      else shapes.set(id, shape);
    }
    const taken = [...annotations, ...boxes.values()];
    if (shapes.size === 1 && this.placeBesideReader(graph, [...shapes][0]!, boxes, taken)) shapes.clear();

    const above = boundsOf(taken);
    const [left, top] = above ? [Math.round(above.x), Math.round(above.y + above.height + 24)] : [0, 0];
    const { places, folded } = arrange({ graph, definitions, shapes, notes, foldedShapeOf: (id) => shapeOf(id, true) });
    for (const [key, [x, y]] of places) this.places.set(typeof key === 'string' ? key : key.index, [left + x, top + y]);
    for (const id of folded) this.folded.add(id);
  }

  /** A feature that was drawn in the viewport goes beside the node that it feeds. Returns whether it did. */
  private placeBesideReader(
    graph: Graph,
    [id, { width, height }]: [string, NodeLayout],
    boxes: ReadonlyMap<string, Rectangle>,
    taken: readonly Rectangle[],
  ): boolean {
    const reader = boxes.get(
      wiringOf(graph)
        .readers.get(id)!
        .find((other) => other !== id)!,
    );
    const withWireRoom = taken.map((box) => ({ ...box, x: box.x - 24, width: box.width + 48 }));
    const place = reader && freePlace({ x: reader.x - width - 48, y: reader.y, width, height }, withWireRoom);
    if (!place || taken.some((box) => overlap(box, boxAt(place, [width, height])))) return false;
    this.places.set(id, place);
    return true;
  }
}
