// A node that is new, or has grown, makes room for itself.

import { batch } from '@preact/signals';
import { updateAnnotation } from '../../document/annotations';
import { placeNodes } from '../../document/edits';
import type { GraphDocument, Pair } from '../../document/types';
import { boundsOf, boxAt, boxBetween, centreOf, freePlace, grown, holdsBox, overlap, type Rectangle } from './geometry';
import { pushAside } from './push-aside';
import { annotationOf, pathOf, type CanvasScene, type SceneAnnotation, type SceneNode } from './scene';
import { TITLE_HEIGHT } from './shape';
import type { GraphChange, GraphView } from './view';
import { mayEnter, pointsOf } from './wire-path';

/** Between a node and one that it feeds. */
export const WIRE_ROOM = 48;
/** How far a new node strays from where it was put, sooner than push others. */
const STRAY = 100;
/** Nodes within this reach of one that they feed stand in the column before it. */
const COLUMN_REACH: Pair = [200, 600];
/** Between two nodes of a column. */
export const GAP = 16;
/** Between the nodes of two parts, so that each keeps its own backdrop. */
const PART_GAP = 24;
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
  const place = freePlace(
    box,
    itemsOf(view.scene.peek()).map((item) => item.box),
    within,
  );
  return holdsBox(within, boxAt(place, [box.width, box.height])) ? place : [Math.round(box.x), Math.round(box.y)];
}

/** The stretches of wire in an area, but for those of one node. */
function wireBoxes(scene: CanvasScene, area: Rectangle, except?: SceneNode): Rectangle[] {
  return [...scene.wires.values()]
    .filter(({ from, to }) => from !== except && to !== except)
    .map(pathOf)
    .filter((path) => mayEnter(path, area))
    .flatMap((path) => pointsOf(path).map((point, index, all) => boxBetween(all[index - 1] ?? point, point)));
}

function isClear(box: Rectangle, others: readonly Rectangle[]): boolean {
  return !others.some((other) => overlap(box, other));
}

/** For a new node that joins no wire, and would seem to if it lay on one. `isAimed` keeps it near where it was put. */
export function placeOffWires(view: GraphView, box: Rectangle, isAimed: boolean): Pair {
  const scene = view.scene.peek();
  const within = isAimed ? grown(box, 2 * STRAY) : view.surface.visible;
  const taken = [...(isAimed ? itemsOf(scene).map((item) => item.box) : scene.boxes), ...wireBoxes(scene, within)];
  const place = boxAt(freePlace(box, taken, within), [box.width, box.height]);
  if (holdsBox(within, place) && isClear(place, taken)) return [place.x, place.y];
  return isAimed ? placeNear(view, box) : freePlace(box, scene.boxes, within);
}

/** Slides each of the nodes in hand that lies on another node to a free place. */
export function slideOffOthers(scene: CanvasScene, carried: readonly SceneNode[]): void {
  const inHand = new Set(carried);
  const still = [...scene.nodes.values()].filter((node) => !inHand.has(node)).map(({ box }) => box);
  for (const node of carried.filter(({ box }) => !isClear(box, still))) {
    const { box } = node;
    const others = itemsOf(scene).flatMap((item) => (item === node ? [] : item.box));
    const wires = carried.length === 1 ? wireBoxes(scene, grown(box, 2 * STRAY), node) : [];
    let place = boxAt(freePlace(box, [...others, ...wires]), [box.width, box.height]);
    // In a crowded graph there may be no room nearby.
    while (!isClear(place, others)) place = { ...place, y: place.y + box.height + GAP };
    node.moveTo([place.x, place.y]);
  }
}

/** For a node that feeds an input: in the column before, under `above` or else those that feed the inputs so far. */
export function placeBefore(view: GraphView, taker: SceneNode, input: string, box: Rectangle, above?: SceneNode): Pair {
  const order = Object.keys(taker.definition?.inputs ?? {});
  const isInColumn = ({ box: { x, y } }: SceneNode): boolean => {
    const gap = taker.box.x - x - box.width;
    return gap > 0 && gap < COLUMN_REACH[0] && Math.abs(y - taker.box.y) < COLUMN_REACH[1];
  };
  const feeders = view.scene
    .peek()
    .wiresAt(taker.nodeId)
    .filter(({ to, end }) => to === taker && order.indexOf(end.input) <= order.indexOf(input))
    .map(({ from }) => from)
    .sort((a, b) => b.box.y - a.box.y);
  const isFellow = (node: SceneNode): boolean =>
    taker.definition?.inputs[input]?.many === true &&
    node.box.x + box.width < taker.box.x &&
    view.scene
      .peek()
      .wiresAt(node.nodeId)
      .every(({ from, to, end }) => from !== node || (to === taker && end.input === input));
  const last = ([above ?? [], feeders].flat().find(isInColumn) ?? feeders.find(isFellow))?.box;
  if (last) return [last.x, last.y + last.height + GAP];
  const right = taker.box.x - WIRE_ROOM;
  const level = taker.portAt('in', input)?.[1] ?? taker.box.y + taker.box.height;
  return placeNear(view, { ...box, x: right - box.width, y: level - TITLE_HEIGHT / 2 }, right);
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
  if (arrival.isBetween && arrival.placed !== undefined) keepInView(view, arrival.placed);
}

/** What a node feeds may have been moved along out of sight. */
function keepInView(view: GraphView, id: string): void {
  const wires = view.scene
    .peek()
    .wiresAt(id)
    .filter(({ from }) => from.nodeId === id);
  const bounds = boundsOf(wires.flatMap(({ from, to }) => [from.box, to.box]));
  const { width, height } = view.surface.visible;
  if (bounds && bounds.width < width && bounds.height < height) view.bringIntoView(bounds);
}

type Item = SceneNode | SceneAnnotation;

/** What takes up room. A frame lies behind it. */
function itemsOf({ nodes, annotations }: CanvasScene): Item[] {
  return [...nodes.values(), ...annotations.filter(({ kind }) => kind === 'notes')];
}

function makingRoom(before: CanvasScene, scene: CanvasScene, { placed, isBetween }: Arrival): GraphChange | undefined {
  const nodes = [...scene.nodes.values()];
  const newcomers = new Set(nodes.filter(({ nodeId }) => nodeId === placed || !before.nodes.has(nodeId)));
  const taller = nodes.filter(({ nodeId, box }) => box.height > (before.nodes.get(nodeId)?.box.height ?? Infinity));
  if (newcomers.size + taller.length === 0) return undefined;
  const items = itemsOf(scene);
  const shifted = isBetween ? shiftedBeyond(scene, items, newcomers) : new Map<Item, Rectangle>();
  const cleared = shifted.size > 0 ? new Map<Item, Rectangle>() : partsMakingWay(scene, newcomers);
  const boxes = new Map(items.map((item) => [item, shifted.get(item) ?? cleared.get(item) ?? item.box]));
  const pushers = new Set<Item>([...newcomers, ...taller, ...cleared.keys()]);
  const moved = new Map([...shifted, ...cleared, ...pushAside(boxes, pushers)]);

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
      // A copy, so that what the scene has moved by itself is written in even if nothing else moves.
      { ...placeNodes(graph, positions) },
    );
}

/** Where a newcomer of one part stands in the block of another, that block moves aside whole. */
function partsMakingWay(scene: CanvasScene, newcomers: ReadonlySet<SceneNode>): Map<Item, Rectangle> {
  const wires = [...scene.wires.values()];
  const takers = new Set(wires.flatMap(({ from, to }) => (newcomers.has(from) && !newcomers.has(to) ? to : [])));
  const blocks = new Map<readonly Item[], Rectangle>();
  for (const { own } of takers.size > 0 ? scene.parts : []) {
    const nodes = own.map((id) => scene.nodes.get(id)!);
    const bounds = boundsOf(nodes.map(({ box }) => box));
    if (!bounds || nodes.some((node) => newcomers.has(node))) continue;
    const notes = scene.annotations.filter(
      ({ kind, box }) => kind === 'notes' && overlap(box, grown(bounds, PART_GAP)),
    );
    const block = boundsOf([bounds, ...notes.map(({ box }) => box)])!;
    // Parts that the user has mingled are not blocks.
    if (![...takers].some(({ box }) => overlap(box, block))) blocks.set([...nodes, ...notes], grown(block, PART_GAP));
  }
  const isInBlock = ({ box }: SceneNode): boolean => !isClear(box, [...blocks.values()]);
  if (![...newcomers].some(isInBlock)) return new Map();
  const fellows = wires.flatMap(({ from, to }) => (takers.has(to) && !isInBlock(from) ? from : []));
  const home = [...newcomers, ...takers, ...fellows];
  const pushed = pushAside(new Map([...blocks, [home, boundsOf(home.map(({ box }) => box))!]]), new Set([home]));
  return new Map(
    [...pushed].flatMap(([items, { x, y }]) => {
      const was = blocks.get(items)!;
      return items.map((item): [Item, Rectangle] => [
        item,
        { ...item.box, x: item.box.x + x - was.x, y: item.box.y + y - was.y },
      ]);
    }),
  );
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
