// A node that is new, or has grown, makes room for itself.

import { batch } from '@preact/signals';
import { updateAnnotation } from '../../document/annotations';
import { placeNodes } from '../../document/edits';
import type { GraphDocument, Pair } from '../../document/types';
import { boundsOf, boxAt, centreOf, freePlace, grown, holdsBox, type Rectangle } from './geometry';
import { pushAside } from './push-aside';
import { annotationOf, type CanvasScene, type SceneAnnotation, type SceneNode } from './scene';
import type { GraphChange, GraphView } from './view';

/** Between a node and one that it feeds. */
export const WIRE_ROOM = 48;
/** A warning comes only once the graph has compiled, and makes its node this much taller. */
const WARNING_ROOM = 64;
/** How far a new node strays from where it was put, sooner than push others. */
const STRAY = 100;
const GESTURE = 'make room';

export interface Arrival {
  /** A node that was there before, and has been put somewhere by the edit. */
  readonly placed?: string;
  /** The newcomers stand in the flow of the wires, so all that lies beyond them moves along. */
  readonly isBetween?: boolean;
}

/** A free place close to where a box is wanted, with its right edge within a limit. Failing that, the wanted place. */
export function placeNear(view: GraphView, box: Rectangle, rightmost = Infinity): Pair {
  const near = grown(box, STRAY);
  const within = { ...near, width: Math.min(near.width, rightmost - near.x) };
  const place = freePlace(box, view.scene.peek().nodeBoxes, within);
  return holdsBox(within, boxAt(place, [box.width, box.height])) ? place : [Math.round(box.x), Math.round(box.y)];
}

/** Commits a document, and in the same step of undo pushes aside whatever its new and grown nodes would cover. */
export function commitWithRoom(view: GraphView, document: GraphDocument, arrival: Arrival = {}): void {
  const before = view.scene.peek();
  batch(() => {
    view.store.endGesture();
    view.commit(document, GESTURE);
    const change = makingRoom(before, view.scene.peek(), arrival);
    if (change) view.edit(change, GESTURE);
    view.store.endGesture();
  });
}

type Item = SceneNode | SceneAnnotation;

function makingRoom(before: CanvasScene, scene: CanvasScene, { placed, isBetween }: Arrival): GraphChange | undefined {
  const nodes = [...scene.nodes.values()];
  const newcomers = new Set(nodes.filter(({ nodeId }) => nodeId === placed || !before.nodes.has(nodeId)));
  const taller = nodes.filter(({ nodeId, box }) => box.height > (before.nodes.get(nodeId)?.box.height ?? Infinity));
  const items: Item[] = [...nodes, ...scene.annotations.filter(({ kind }) => kind === 'notes')];
  const shifted = isBetween ? shiftedBeyond(scene, items, newcomers) : new Map<Item, Rectangle>();
  const boxes = new Map(items.map((item) => [item, shifted.get(item) ?? item.box]));
  for (const node of newcomers)
    if (awaitsWarning(node)) boxes.set(node, { ...node.box, height: node.box.height + WARNING_ROOM });
  const moved = new Map([...shifted, ...pushAside(boxes, new Set<Item>([...newcomers, ...taller]))]);
  if (moved.size === 0) return undefined;

  const boxOf = (item: Item): Rectangle => {
    const { x, y } = moved.get(item) ?? item.box;
    return { ...item.box, x: Math.round(x), y: Math.round(y) };
  };
  const positions = new Map(
    nodes
      .filter((node) => moved.has(node))
      .map((node): [string, Pair] => [node.nodeId, [boxOf(node).x, boxOf(node).y]]),
  );
  const older = items.filter((item) => !newcomers.has(item as SceneNode));
  const annotations = scene.annotations.flatMap((annotation) => {
    const members = annotation.kind === 'frames' ? older.filter(({ box }) => holdsBox(annotation.box, box)) : [];
    if (![annotation, ...members].some((item) => moved.has(item))) return [];
    const box = members.length > 0 ? frameFollowing(annotation.box, members, boxOf) : boxOf(annotation);
    return [{ ...annotation, box }];
  });
  return (graph) =>
    annotations.reduce(
      (result, annotation) => updateAnnotation(result, annotation, annotationOf(annotation)),
      placeNodes(graph, positions),
    );
}

function awaitsWarning({ shape, definition, wiredOutputs, arriving }: SceneNode): boolean {
  const isLoose = wiredOutputs.size === 0 && shape.outputs.length > 0 && definition?.role !== 'species';
  const lacks = Object.entries(definition?.inputs ?? {}).some(
    ([name, { isNeeded }]) => isNeeded && !arriving.has(name),
  );
  return shape.message.length === 0 && (isLoose || lacks);
}

/** Moves the nodes that the newcomers feed clear of them, with all else from there to the right. */
function shiftedBeyond(
  scene: CanvasScene,
  items: readonly Item[],
  newcomers: ReadonlySet<SceneNode>,
): Map<Item, Rectangle> {
  const bounds = boundsOf([...newcomers].map(({ box }) => box));
  if (!bounds) return new Map();
  const takers = [...scene.wires.values()].filter(({ from, to }) => newcomers.has(from) && !newcomers.has(to));
  const beyond = takers.map(({ to }) => to.box).filter((box) => box.x + box.width > bounds.x);
  const edge = boundsOf(beyond)?.x ?? Infinity;
  const shift = bounds.x + bounds.width + WIRE_ROOM - edge;
  const moving = items.filter((item) => shift > 0 && !newcomers.has(item as SceneNode) && centreOf(item.box)[0] > edge);
  return new Map(moving.map((item) => [item, { ...item.box, x: item.box.x + shift }]));
}

/** Each side of a frame keeps its distance from what the frame holds. */
function frameFollowing(frame: Rectangle, members: readonly Item[], boxOf: (item: Item) => Rectangle): Rectangle {
  const was = boundsOf(members.map(({ box }) => box))!;
  const now = boundsOf(members.map(boxOf))!;
  return {
    x: frame.x + now.x - was.x,
    y: frame.y + now.y - was.y,
    width: frame.width + now.width - was.width,
    height: frame.height + now.height - was.height,
  };
}
