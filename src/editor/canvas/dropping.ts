// What a node does when it is dropped on a wire or on another node.

import { connect, insertOnWire, placeNodes, putNode } from '../../document/edits';
import { newId } from '../../document/grouping';
import { getOwn, type Pair } from '../../document/types';
import type { WireSource } from '../../document/wires';
import type { NodeDefinition } from '../../sdk/node';
import { canConnect, type InputSpec, type WireType } from '../../sdk/ports';
import { labelOf } from '../appearance';
import {
  followerAmong,
  givesRegion,
  givesVelocity,
  leadOf,
  linksToHeed,
  rulesOf,
  withAvoider,
  withStartIn,
  withSurfaceOf,
} from '../go-betweens';
import { newNode } from '../new-node';
import { furnishedLands, withLinks } from '../obvious-wires';
import { FIT, fitOf, forceOutputOf, givenAt, givenBy, wantedAt } from '../quantities';
import { carriesValues } from '../sliders';
import { connectAsMeant, goBetweenAfter } from './connecting';
import { holdsPoint, type Rectangle } from './geometry';
import { GAP, placeBefore, WIRE_ROOM } from './room';
import type { Port, SceneNode, SceneWire } from './scene';
import type { GraphChange, GraphView } from './view';
import { cutting, firstWorking, forceInputOf, inputsFor, outcomeOf, specAt, type Outcome } from './wiring';

/** The node in hand. It may be one that is not in the graph yet. */
export interface Dropped {
  readonly id: string;
  readonly definition: NodeDefinition;
  /** One that has wires coming in can join others, but cannot be put on a wire. */
  readonly isFed?: boolean;
}

/** One way in which a dropped node could be wired. */
export interface Landing {
  /** What would happen, to be said before it does. */
  readonly text: string;
  readonly isBetween: boolean;
  readonly wire: GraphChange;
  /** Where the node goes, from where it was dropped. */
  readonly place: (box: Rectangle) => Pair;
}

function sourceOf({ id, definition }: Dropped, output: string): WireSource {
  return output === Object.keys(definition.outputs)[0] ? { node: id } : { node: id, output };
}

/** The topmost node at a point, other than the one in hand. */
export function nodeUnder(view: GraphView, point: Pair, except?: string): SceneNode | undefined {
  return [...view.scene.peek().nodes.values()].findLast(
    ({ nodeId, box }) => nodeId !== except && holdsPoint(box, point),
  );
}

/** A node that works on what a wire carries goes into it. Any other joins the wires that arrive with it. */
export function landingsOnWire(view: GraphView, wire: SceneWire, dropped: Dropped): Landing[] {
  const insertions = insertionsOn(view, wire, dropped);
  if (insertions.length > 0) return dropped.isFed ? [] : insertions;
  const { store } = view;
  const force = forceOutputOf(store, dropped.definition);
  const gathering = force !== undefined || givesVelocity(dropped.definition) ? forceWireAfter(view, wire) : undefined;
  if (gathering) return [steeringBy(view, gathering.to, gathering.end.input, dropped, gathering.from)];
  if (force !== undefined) return summing(view, wire, sourceOf(dropped, force));
  const spec = specAt(view, { node: wire.end.node, side: 'in', name: wire.end.input });
  const fits = spec.many && isFor(spec, dropped.definition);
  return fits ? [joining(view, wire.to, wire.end.input, { node: dropped.id }, wire.from)] : [];
}

/** A rule goes to the node's steering, and a thing such as an obstacle or a spawn region to the input of its type. */
export function landingsOnNode(view: GraphView, node: SceneNode, dropped: Dropped): Landing[] {
  const led = leading(view, node, dropped);
  if (led) return [led];
  const force = forceOutputOf(view.store, dropped.definition);
  const steering = forceInputOf(view, node);
  const isVelocity = givesVelocity(dropped.definition);
  if ((force !== undefined || isVelocity) && steering !== undefined) return [steeringBy(view, node, steering, dropped)];
  if (node.definition?.role === 'species' && isObstacle(view, dropped)) return avoiding(view, node, dropped);
  if (node.definition?.role === 'species' && givesRegion(dropped.definition)) return startingIn(view, node, dropped);
  const shape = shapeInputFor(node, dropped);
  if (shape !== undefined) return covering(view, node, shape, dropped);
  const belongs = (name: string, spec: InputSpec): boolean =>
    isFor(spec, dropped.definition) ||
    (spec.type === 'obstacle' && isObstacle(view, dropped)) ||
    (isVelocity && wantedAt(view.store, node.nodeId, name) === 'velocity');
  return Object.entries(node.definition?.inputs ?? {})
    .filter(([name, spec]) => belongs(name, spec) && (spec.many || !node.arriving.has(name)))
    .map(([name]) => joining(view, node, name, { node: dropped.id }));
}

/** A region's or an obstacle's wire that needs a node between does what its node would, but that stays where it is. */
export function joinByGoBetween(
  view: GraphView,
  origin: Port,
  taker: SceneNode,
  aimed: Port | undefined,
  lifted?: SceneWire,
): Outcome | undefined {
  const definition = view.scene.peek().nodes.get(origin.node)?.definition;
  if (origin.side !== 'out' || !definition) return undefined;
  const dropped = { id: origin.node, definition };
  const ofSpecies = givesRegion(definition) ? 'spawn' : isObstacle(view, dropped) ? 'steering' : undefined;
  const input = taker.definition?.role === 'species' ? ofSpecies : shapeInputFor(taker, dropped);
  const isFirstOutput = origin.name === Object.keys(definition.outputs)[0];
  if (!input || !isFirstOutput || (aimed && aimed.name !== input)) return undefined;
  return firstWorking(landingsOnNode(view, taker, dropped), ({ wire }) => {
    const outcome = outcomeOf(
      view,
      view.changed((graph) => wire(lifted ? cutting(lifted)(graph) : graph)),
    );
    return 'document' in outcome ? { ...outcome, arrival: { isBetween: true } } : outcome;
  });
}

/** A planner leads the crowd rule that it is dropped on, or that of the species that it is dropped on. */
function leading(view: GraphView, node: SceneNode, dropped: Dropped): Landing | undefined {
  const { graph } = view.store.open.peek();
  const definitions = view.store.definitions.peek();
  const isSpecies = node.definition?.role === 'species';
  const id = isSpecies ? followerAmong(graph, definitions, dropped.definition, [node.nodeId]) : node.nodeId;
  const follower = id === undefined ? undefined : view.scene.peek().nodes.get(id);
  const lead = follower && leadOf(graph, definitions, dropped.definition, follower.nodeId);
  if (!lead) return undefined;
  const source = sourceOf(dropped, lead.output);
  return { ...joining(view, follower, lead.input, source), text: `Lead ${follower.caption} along its routes` };
}

function isObstacle({ store }: GraphView, { id, definition }: Dropped): boolean {
  const [type] = Object.values(definition.outputs);
  return (
    type === 'obstacle' ||
    (type === 'terrain' && furnishedLands(store.open.peek().graph, store.definitions.peek()).has(id))
  );
}

/** The species' rules heed the obstacle. If it has none that can, it gets one. */
function avoiding(view: GraphView, species: SceneNode, { id }: Dropped): Landing[] {
  const { store } = view;
  const definitions = store.definitions.peek();
  const scene = view.scene.peek();
  const [taker] = [...rulesOf(store.open.peek().graph, definitions, species.nodeId)].flatMap((rule) => {
    const node = scene.nodes.get(rule);
    if (!node?.definition || node.data.muted || node.definition.role === 'field') return [];
    const inputs = Object.entries(node.definition.inputs);
    return inputs.flatMap(([input, { type }]) => (type === 'obstacle' ? { node, input } : []));
  });
  if (!taker && !store.offered.peek().some(({ role }) => role === 'avoider')) return [];
  return [
    {
      text: `Make ${species.caption} avoid it`,
      isBetween: false,
      wire: (graph) =>
        taker
          ? withLinks(graph, linksToHeed(graph, definitions, id, species.nodeId))
          : withAvoider(graph, definitions, goBetweenAfter(store, graph, id, 'avoider')!, [species.nodeId]),
      place: (box) =>
        taker ? placeBefore(view, taker.node, taker.input, box) : placeTwoBefore(view, species, 'steering', box),
    },
  ];
}

function startingIn(view: GraphView, species: SceneNode, { id }: Dropped): Landing[] {
  const { store } = view;
  if (!store.offered.peek().some(({ role }) => role === 'filler')) return [];
  return [
    {
      text: `Start ${species.caption} in it`,
      isBetween: false,
      wire: (graph) => withStartIn(graph, goBetweenAfter(store, graph, id, 'filler')!, id, species.nodeId),
      place: (box) => placeTwoBefore(view, species, 'spawn', box),
    },
  ];
}

/** The free input by which a node would take an obstacle's shape, unless it takes obstacles themselves. */
function shapeInputFor(taker: SceneNode, { definition }: Dropped): string | undefined {
  const inputs = Object.entries(taker.definition?.inputs ?? {});
  if (Object.values(definition.outputs)[0] !== 'obstacle' || inputs.some(([, { type }]) => type === 'obstacle'))
    return undefined;
  return inputs.find(([name, { type, many }]) => type === 'shape' && (many || !taker.arriving.has(name)))?.[0];
}

function covering(view: GraphView, taker: SceneNode, input: string, { id }: Dropped): Landing[] {
  const { store } = view;
  if (!store.offered.peek().some(({ role }) => role === 'surface')) return [];
  const end = { node: taker.nodeId, input, many: taker.definition!.inputs[input]!.many === true };
  return [
    {
      text: `Give ${taker.caption} its surface`,
      isBetween: false,
      wire: (graph) => withSurfaceOf(graph, goBetweenAfter(store, graph, id, 'surface')!, id, end),
      place: (box) => placeTwoBefore(view, taker, input, box),
    },
  ];
}

/** Leaves a rule's place for the node that will stand between the two. */
function placeTwoBefore(view: GraphView, taker: SceneNode, input: string, box: Rectangle, above?: SceneNode): Pair {
  const [x, y] = placeBefore(view, taker, input, box, above);
  return [x - box.width - WIRE_ROOM, y];
}

/** By its force, or else by its velocity. */
function steeringBy(view: GraphView, taker: SceneNode, input: string, dropped: Dropped, above?: SceneNode): Landing {
  const force = forceOutputOf(view.store, dropped.definition);
  if (force !== undefined) return joining(view, taker, input, sourceOf(dropped, force), above);
  return {
    ...joining(view, taker, input, { node: dropped.id }),
    text: `Steer ${taker.caption} by this velocity`,
    place: (box) => placeTwoBefore(view, taker, input, box, above),
  };
}

/** Makes a change, such as adding the node, and then lands it in the first way that works. */
export function firstLanding(
  view: GraphView,
  change: GraphChange,
  { id, box }: { id: string; box: Rectangle },
  landings: readonly Landing[],
): Outcome | undefined {
  return firstWorking(landings, ({ wire, place, isBetween }) => {
    const [x, y] = place(box);
    const position = new Map<string, Pair>([[id, [Math.round(x), Math.round(y)]]]);
    const outcome = outcomeOf(
      view,
      view.changed((graph) => wire(placeNodes(change(graph), position))),
    );
    return 'document' in outcome ? { ...outcome, arrival: { placed: id, isBetween } } : outcome;
  });
}

/** Whether the type alone says that a node's first output belongs in an input. */
function isFor(spec: InputSpec, { outputs }: NodeDefinition): boolean {
  return spec.type === Object.values(outputs)[0] && !carriesValues(spec) && !['any', 'species'].includes(spec.type);
}

function insertionsOn(view: GraphView, wire: SceneWire, dropped: Dropped): Landing[] {
  const { store } = view;
  const { definition } = dropped;
  const type = specAt(view, { node: wire.end.node, side: 'in', name: wire.end.input }).type as WireType;
  const wanted = wantedAt(store, wire.end.node, wire.end.input);
  const carried = wanted === 'force' ? wanted : (givenAt(store, wire.from.nodeId, wire.output) ?? wanted);
  const outputs = Object.keys(definition.outputs).filter(
    (output) =>
      canConnect(getOwn(definition.outputs, output)!, type) &&
      fitOf(givenBy(store, definition, output), wanted ?? carried) !== FIT.clash,
  );
  const { box: source } = wire.from;
  const isForward = wire.to.box.x > source.x;
  return inputsFor(view, definition, wire.facts, carried).flatMap((input) =>
    outputs.map((output) => ({
      text: 'Put it on this wire',
      // A reroute point is for leading a wire round the nodes where they stand.
      isBetween: isForward && definition.role !== 'reroute',
      wire: (graph) => insertOnWire(graph, wire.end, sourceOf(dropped, output), input),
      place: ({ x, y }) => [
        isForward && definition.role !== 'reroute' ? Math.max(x, source.x + source.width + WIRE_ROOM) : x,
        y,
      ],
    })),
  );
}

/** The wire by which a force, shaped on its way or not, arrives where many are added up. */
function forceWireAfter(view: GraphView, first: SceneWire): SceneWire | undefined {
  const { store } = view;
  const leaving = new Map<SceneNode, SceneWire[]>();
  for (const wire of view.scene.peek().wires.values())
    if (!leaving.get(wire.from)?.push(wire)) leaving.set(wire.from, [wire]);
  const reached = new Set([first]);
  for (const wire of reached) {
    if (forceInputOf(view, wire.to) === wire.end.input) return wire;
    if (givenAt(store, wire.from.nodeId, wire.output) !== 'force') continue;
    for (const next of leaving.get(wire.to) ?? []) reached.add(next);
  }
  return undefined;
}

function joining(view: GraphView, taker: SceneNode, input: string, source: WireSource, above?: SceneNode): Landing {
  return {
    text: `Add it to ${taker.caption}: ${labelOf(input)}`,
    isBetween: false,
    wire: (graph) => connectAsMeant(view.store, graph, source, taker.nodeId, input),
    place: (box) => placeBefore(view, taker, input, box, above),
  };
}

/** Where a force goes to an input that takes one wire, as a group's output does, a new node adds the two up. */
function summing(view: GraphView, wire: SceneWire, source: WireSource): Landing[] {
  const { store } = view;
  const wanted = wantedAt(store, wire.end.node, wire.end.input);
  const isForce = (wanted ?? givenAt(store, wire.from.nodeId, wire.output)) === 'force';
  const sum = store.offered.peek().find(({ role }) => role === 'sum');
  if (!isForce || !sum) return [];
  const id = newId(store.document.peek(), sum.type);
  const { x, y, width, height } = wire.from.box;
  const node = { ...newNode(sum), position: [x + width + WIRE_ROOM, y] as const };
  return [
    {
      text: 'Add it to this force',
      isBetween: true,
      wire: (graph) =>
        connect(insertOnWire(putNode(graph, id, node), wire.end, { node: id }, 'forces'), source, id, 'forces', true),
      place: () => [x, y + height + GAP],
    },
  ];
}
