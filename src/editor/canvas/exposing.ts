// Lifts a value out of its node: to a port of the open group, or to a slider on the blackboard.

import { connect, putNode, unusedName } from '../../document/edits';
import { putGroup, unusedPortName } from '../../document/grouping';
import { getOwn, GROUP_INPUT, groupNameOf, type GraphDocument, type GraphNode } from '../../document/types';
import { labelOf } from '../appearance';
import { heldValue, newSlider, portNameFor, sliderTitle, type HeldValue } from '../sliders';
import { portFrom } from './groups';
import { placeBefore } from './room';
import { layoutOfNode } from './shape';
import type { GraphView } from './view';
import { applyOutcome, outcomeOf } from './wiring';

/** Gives a group a port that holds a value, and wires it to an input of a node inside. */
function withPort(
  document: GraphDocument,
  name: string,
  id: string,
  held: HeldValue,
  wanted: string,
): { document: GraphDocument; port: string } {
  const group = getOwn(document.groups, name)!;
  const port = unusedPortName(group.inputs, wanted);
  const found = Object.keys(group.nodes).find((each) => group.nodes[each]!.type === GROUP_INPUT);
  const boundary = found ?? unusedName(group.nodes, 'in');
  const whole = found ? group : putNode(group, boundary, { type: GROUP_INPUT });
  const wired = connect(whole, { node: boundary, output: port }, id, held.name, false);
  const inputs = [...group.inputs, portFrom(port, { ...held.spec, default: held.value, many: undefined })];
  return { document: putGroup(document, name, { ...wired, inputs }), port };
}

/** The document with the automatic layout written in, so that a new row or node does not start another. */
function withLayout(view: GraphView): GraphDocument {
  return view.changed((graph) => ({ ...graph }));
}

export function exposeOnGroup(view: GraphView, id: string, input: string): void {
  const { store } = view;
  const { graph, group } = store.open.peek();
  const held = heldValue(store, graph.nodes[id]!, input);
  const { document, port } = withPort(
    withLayout(view),
    groupNameOf(group!)!,
    id,
    held,
    portNameFor(store, graph, id, input),
  );
  if (applyOutcome(view, outcomeOf(view, document)))
    view.host.onMessage(`${group!.title} has a new input, ${labelOf(port)}. Leave the group to set it.`);
}

/** The blackboard lists the top level, so from inside a group the value is led out through a port of each on the way. */
export function makeSlider(view: GraphView, id: string, input: string): void {
  const { store } = view;
  const { graph, trail } = store.open.peek();
  const held = heldValue(store, graph.nodes[id]!, input);
  // A Parameter that a group hides lends its own name.
  const isParameter = store.definitionOf(graph.nodes[id]!)?.role === 'parameter';
  const slider = newSlider(
    store,
    held,
    (isParameter && graph.nodes[id]!.title) || sliderTitle(store, graph, id, input),
  );
  let document = withLayout(view);
  let end = { id, input };
  for (let depth = trail.length; depth > 0; depth--) {
    const name = groupNameOf(store.follow(trail.slice(0, depth)).group!)!;
    const exposed = withPort(
      document,
      name,
      end.id,
      { ...held, name: end.input },
      portNameFor(store, graph, id, input),
    );
    document = exposed.document;
    end = { id: trail[depth - 1]!, input: exposed.port };
  }
  const node = trail.length > 0 ? slider.node : placedBefore(view, slider.node, id, input);
  document = connect(putNode(document, slider.id, node), { node: slider.id }, end.id, end.input, false);
  if (!applyOutcome(view, outcomeOf(view, document))) return;
  if (trail.length === 0) view.bringIntoView(view.scene.peek().nodes.get(slider.id)!.box);
  else view.host.onMessage(`${slider.node.title} is now on the blackboard.`);
}

function placedBefore(view: GraphView, node: GraphNode, id: string, input: string): GraphNode {
  const taker = view.scene.peek().nodes.get(id)!;
  const { width, height } = layoutOfNode(node, view.store.definitionOf(node));
  return { ...node, position: placeBefore(view, taker, input, { x: 0, y: 0, width, height }) };
}
