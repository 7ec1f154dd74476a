import { SMALLEST_ANNOTATION } from '../../document/annotations';
import type { Json, Pair } from '../../document/types';
import { gapBetween } from '../../geometry/segments';
import { FIT } from '../quantities';
import { searchForNode } from './adding';
import { recording } from './commands';
import { firstLanding, joinByGoBetween, landingsOnNode, landingsOnWire, nodeUnder, type Landing } from './dropping';
import { boxBetween, centreOf, holdsBox, overlap } from './geometry';
import { wireNear, type FieldHit, type Hit } from './hit';
import { slideOffOthers } from './room';
import type { Port, SceneAnnotation, SceneNode, SceneWire } from './scene';
import { isVectorRow } from './shape';
import { setValue } from './typing';
import { slide } from './values';
import type { GraphView } from './view';
import { applyOutcome, cutting, factsAt, fitBetween, forceInputOf, join, joinNode, mayJoin, specAt } from './wiring';
import type { Outcome } from './wiring';

export interface DragStep {
  /** In the graph. */
  readonly point: Pair;
  /** In pixels on the page, since the step before. */
  readonly movement: Pair;
  readonly isFine: boolean;
  readonly hit: () => Hit;
}

export interface Drag {
  /** Whether the canvas pans when the pointer reaches its edge. */
  readonly pansAtEdge: boolean;
  move(step: DragStep): void;
  drop?(step: DragStep): void;
  cancel?(): void;
}

/** Puts a tip just above the node in hand. */
const TIP_LIFT: Pair = [12, 50];

/** How far from its input a wire can be picked up, and how far it must then be pulled to come off. */
const WIRE_END = 80;
const LEAST_PULL = 16;

export function panDrag(view: GraphView): Drag {
  return { pansAtEdge: false, move: ({ movement }) => view.look((surface) => surface.pan(...movement)) };
}

export function marqueeDrag(view: GraphView, start: Pair, adds: boolean): Drag {
  const [ids, marks] = adds ? [view.store.selection.peek(), view.marks.peek()] : [[], []];
  return {
    pansAtEdge: true,
    move({ point }) {
      const marquee = boxBetween(start, point);
      const { nodes, annotations } = view.scene.peek();
      const touched = [...nodes.values()].filter(({ box }) => overlap(marquee, box));
      const marked = annotations.filter(({ kind, box }) => (kind === 'frames' ? holdsBox : overlap)(marquee, box));
      view.select([...ids, ...touched.map(({ nodeId }) => nodeId)], [...marks, ...marked.map(({ key }) => key)]);
      view.preview.value = { marquee };
    },
    cancel: () => view.select(ids, marks),
  };
}

/** Only the scene moves during the drag. The document changes once, at the drop. */
export function moveDrag(view: GraphView, start: Pair): Drag {
  const scene = view.scene.peek();
  const { nodes, annotations } = view.carried;
  const homes = new Map([...nodes, ...annotations].map((item) => [item, item.box]));
  const shift = (dx: number, dy: number): void => {
    for (const node of nodes) node.moveTo([homes.get(node)!.x + dx, homes.get(node)!.y + dy]);
    for (const item of annotations) item.box = { ...item.box, x: homes.get(item)!.x + dx, y: homes.get(item)!.y + dy };
  };
  // A frame lies behind the nodes that stand still, so with one in hand everything is drawn afresh.
  const moving = annotations.length === 0 ? new Set(nodes) : undefined;
  const [loose] = homes.size === 1 ? nodes.filter(({ wiredOutputs }) => wiredOutputs.size === 0) : [];
  const dropped = loose?.definition && {
    id: loose.nodeId,
    definition: loose.definition,
    isFed: loose.arriving.size > 0,
  };
  const onWires = new Map<SceneWire, Landing[]>();
  const landingsOn = (wire: SceneWire): Landing[] => {
    if (!onWires.has(wire)) onWires.set(wire, dropped && wire.to !== loose ? landingsOnWire(view, wire, dropped) : []);
    return onWires.get(wire)!;
  };
  const suitableNear = (point: Pair, reach: number): SceneWire | undefined => {
    const near = [...scene.wires.values()].filter((wire) => wireNear([wire], point, reach));
    return wireNear(
      near.filter((wire) => landingsOn(wire).length > 0),
      point,
      reach,
    );
  };
  let landings: Landing[] = [];
  return {
    pansAtEdge: true,
    move({ point }) {
      shift(Math.round(point[0] - start[0]), Math.round(point[1] - start[1]));
      const under = dropped && nodeUnder(view, point, dropped.id);
      const insertOn =
        dropped && !under ? (suitableNear(point, 14) ?? suitableNear(centreOf(loose.box), 18)) : undefined;
      landings = under ? landingsOnNode(view, under, dropped) : insertOn ? landingsOn(insertOn) : [];
      view.preview.value = { moving, insertOn };
      const [x, y] = view.surface.ds.convertOffsetToCanvas(loose ? [loose.box.x, loose.box.y] : point);
      view.tip.value = landings[0] && { at: [x - TIP_LIFT[0], y - TIP_LIFT[1]], text: landings[0].text };
    },
    drop() {
      const moved = recording(nodes, annotations);
      const outcome = loose && firstLanding(view, moved, { id: loose.nodeId, box: loose.box }, landings);
      if (outcome && applyOutcome(view, outcome)) return;
      slideOffOthers(scene, nodes);
      view.edit(recording(nodes, annotations));
    },
    cancel: () => shift(0, 0),
  };
}

export function resizeDrag(view: GraphView, annotation: SceneAnnotation, start: Pair): Drag {
  const home = annotation.box;
  return {
    pansAtEdge: true,
    move({ point }) {
      const width = Math.max(SMALLEST_ANNOTATION[0], home.width + point[0] - start[0]);
      annotation.box = { ...home, width, height: Math.max(SMALLEST_ANNOTATION[1], home.height + point[1] - start[1]) };
      view.repaint();
    },
    drop: () => view.edit(recording([], [annotation])),
    cancel: () => void (annotation.box = home),
  };
}

/** The number under a field, if it is one that slides. */
export function numberIn({ row, axis }: FieldHit): number | undefined {
  const value = isVectorRow(row) ? (row.value as Json[])[axis] : row.value;
  return typeof value === 'number' ? value : undefined;
}

export function slideDrag(view: GraphView, field: FieldHit): Drag {
  const { row, axis } = field;
  view.store.endGesture();
  const cancel = view.store.checkpoint();
  let pixels = 0;
  return {
    pansAtEdge: false,
    move({ movement, isFine }) {
      pixels += movement[0] * (isFine ? 0.1 : 1);
      const number = slide(row.spec, numberIn(field)!, pixels, isFine);
      setValue(view, field, isVectorRow(row) ? (row.value as Json[]).with(axis, number) : number, 'slide');
    },
    drop: () => view.store.endGesture(),
    cancel,
  };
}

export function isNearEnd({ to, end }: SceneWire, point: Pair): boolean {
  return gapBetween(to.portAt('in', end.input)!, point) < WIRE_END;
}

/** Lifts a wire that is held near its input. That is the way to take one off a tall port, whose own drag adds a wire. */
export function wireEndDrag(view: GraphView, wire: SceneWire, start: Pair): Drag {
  const drag = wireDrag(view, { node: wire.end.node, side: 'in', name: wire.end.input }, wire);
  return {
    ...drag,
    drop(step) {
      if (gapBetween(start, step.point) > LEAST_PULL) drag.drop?.(step);
    },
  };
}

function onlyWireAt(view: GraphView, port: Port): SceneWire | undefined {
  if (port.side === 'out' || specAt(view, port).many) return undefined;
  return view.scene
    .peek()
    .wiresAt(port.node)
    .find(({ end }) => end.node === port.node && end.input === port.name);
}

/** Draws a new wire from a port, or lifts the end of the one wire that an input has. */
export function wireDrag(view: GraphView, grabbed: Port, lifted = onlyWireAt(view, grabbed)): Drag {
  const scene = view.scene.peek();
  const origin: Port = lifted ? { node: lifted.from.nodeId, side: 'out', name: lifted.output } : grabbed;
  const anchor = scene.nodes.get(origin.node)!.portAt(origin.side, origin.name)!;
  const facts = factsAt(view, origin);
  const fits = (port: Port): boolean =>
    JSON.stringify(port) === JSON.stringify(origin) ||
    (mayJoin(view, origin, port) && fitBetween(view, origin, port) !== FIT.clash);

  /** A vector that is dropped on a Species is a force, whichever row it lands on. */
  const portUnder = (hit: Hit): Port | undefined => {
    const aimed = portAimedAt(hit);
    if (!aimed || !('node' in hit) || origin.side === 'in' || facts.type !== 'vec3') return aimed;
    return mayJoin(view, origin, aimed) || forceInputOf(view, hit.node) === undefined ? aimed : undefined;
  };
  const portAimedAt = (hit: Hit): Port | undefined => {
    if (hit.on === 'port') return hit.port;
    const isInput =
      hit.on === 'field' && origin.side === 'out' && ['float', 'vec3', 'number', 'bool'].includes(hit.row.spec.type);
    return isInput ? { node: hit.node.nodeId, side: 'in', name: hit.row.name } : undefined;
  };
  const moving = new Set<SceneNode>();
  const outcomes = new Map<string, Outcome>();
  const outcomeAt = (node: SceneNode, port: Port | undefined): Outcome | undefined => {
    if (node.nodeId === origin.node && port?.side !== (origin.side === 'in' ? 'out' : 'in')) return undefined;
    const key = JSON.stringify(port ?? node.nodeId);
    if (!outcomes.has(key))
      outcomes.set(
        key,
        joinByGoBetween(view, origin, node, port, lifted) ??
          (port ? join(view, origin, port, lifted) : joinNode(view, origin, node, lifted)),
      );
    return outcomes.get(key);
  };
  return {
    pansAtEdge: true,
    move({ point, hit: look }) {
      const hit = look();
      const port = portUnder(hit);
      const outcome = 'node' in hit ? outcomeAt(hit.node, port) : undefined;
      const text = outcome && 'refusal' in outcome ? outcome.refusal : undefined;
      const end = (port && outcome && !text && scene.nodes.get(port.node)!.portAt(port.side, port.name)) || point;
      const [from, to] = origin.side === 'out' ? [anchor, end] : [end, anchor];
      view.preview.value = {
        wire: { from, to, facts, isRefused: text !== undefined },
        fits,
        moving,
        liftedWire: lifted,
      };
      view.tip.value = text ? { at: view.surface.ds.convertOffsetToCanvas(point), text, isAlarm: true } : undefined;
    },
    drop({ point, hit: look }) {
      const hit = look();
      if ('node' in hit) {
        const outcome = outcomeAt(hit.node, portUnder(hit));
        if (outcome) applyOutcome(view, outcome);
      } else if (lifted) view.edit(cutting(lifted));
      else searchForNode(view, point, origin);
    },
  };
}
