// Makes a wire, and whatever plainly goes with it.

import { connect } from '../../document/edits';
import { newId } from '../../document/grouping';
import { getOwn, type Graph } from '../../document/types';
import type { WireSource } from '../../document/wires';
import type { NodeRole } from '../../sdk/roles';
import { givesVelocity, withVelocityLed, type GoBetween } from '../go-betweens';
import { withLandHeeded } from '../obvious-wires';
import { wantedBy } from '../quantities';
import type { EditorStore } from '../store';
import { WIRE_ROOM } from './room';
import { NODE_WIDTH } from './shape';

/** A new node to stand just after another. Nothing, in a lesson that does not offer its kind. */
export function goBetweenAfter(store: EditorStore, graph: Graph, id: string, role: NodeRole): GoBetween | undefined {
  const definition = store.offered.peek().find((each) => each.role === role);
  const [x, y] = graph.nodes[id]!.position ?? [0, 0];
  return (
    definition && {
      id: newId(store.document.peek(), definition.type),
      definition,
      position: [x + NODE_WIDTH + WIRE_ROOM, y],
    }
  );
}

/** Makes this very wire. If it puts a city or a forest on the land, the land is heeded. */
export function connectExactly<G extends Graph>(
  store: EditorStore,
  graph: G,
  source: WireSource,
  id: string,
  input: string,
): G {
  const spec = getOwn(store.definitionOf(graph.nodes[id]!)?.inputs, input);
  return withLandHeeded(graph, connect(graph, source, id, input, spec?.many === true), store.definitions.peek());
}

/** The same, but a velocity that is bound for a list of forces is turned into a force on its way. */
export function connectAsMeant<G extends Graph>(
  store: EditorStore,
  graph: G,
  source: WireSource,
  id: string,
  input: string,
): G {
  const taker = store.definitionOf(graph.nodes[id]!);
  const takesForces = taker && getOwn(taker.inputs, input)?.many && wantedBy(store, taker, input) === 'force';
  const isVelocity = givesVelocity(store.definitionOf(graph.nodes[source.node]!), source.output);
  const accelerator = takesForces && isVelocity && goBetweenAfter(store, graph, source.node, 'accelerator');
  return accelerator
    ? withVelocityLed(graph, store.definitions.peek(), accelerator, source, { node: id, input })
    : connectExactly(store, graph, source, id, input);
}
