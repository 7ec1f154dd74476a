import type { OutputFacts } from '../../compiler/build';
import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { connect, putNode } from '../../document/edits';
import { newId } from '../../document/grouping';
import { getOwn, type GraphNode, type Pair } from '../../document/types';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import { categoryColour, categoryOf, categoryTitle, compareCategories } from '../appearance';
import { newNode } from '../new-node';
import { withSharedWires } from '../obvious-wires';
import { searchNodes } from '../search';
import { definitionWithRole } from '../../sdk/roles';
import { centreOf, freePlace } from './geometry';
import { wireNear } from './hit';
import type { Port, SceneWire } from './scene';
import { NODE_WIDTH, layoutOfNode, TITLE_HEIGHT } from './shape';
import type { GraphChange, GraphView } from './view';
import {
  applyOutcome,
  factsAt,
  firstInsertion,
  firstWorking,
  inputsFor,
  outcomeOf,
  specAt,
  suits,
  waysOnto,
  type Outcome,
} from './wiring';

function putting(id: string, node: GraphNode, [x, y]: Pair): GraphChange {
  return (graph) => putNode(graph, id, { ...node, position: [Math.round(x), Math.round(y)] });
}

function finish(view: GraphView, id: string, outcome: Outcome): void {
  if (!applyOutcome(view, outcome)) return;
  view.select([id]);
  view.bringIntoView(view.scene.peek().nodes.get(id)!.box);
}

/** Adds a node on a suitable wire under a point, or else in the free place nearest to it or to the middle of the view. */
export function addNode(view: GraphView, type: string, at?: Pair, onWire?: SceneWire): void {
  const definition = view.store.definitions.peek().get(type);
  if (!definition || !view.mayEdit()) return;
  const scene = view.scene.peek();
  const id = newId(view.store.document.peek(), type);
  const node = newNode(definition);
  const { width, height } = layoutOfNode(node, definition);
  const { visible } = view.surface;
  const [x, y] = at ?? centreOf(visible);
  const box = { x: x - width / 2, y: y - (at ? TITLE_HEIGHT : height) / 2, width, height };

  const wire = onWire ?? (at && wireNear(scene.wires.values(), at, 12 / view.surface.ds.scale));
  const ways = wire ? waysOnto(view, wire, id, definition) : [];
  const inserted = firstInsertion(view, putting(id, node, [box.x, box.y]), ways);
  if (inserted && 'document' in inserted) return finish(view, id, inserted);
  const put = putting(id, node, freePlace(box, at ? scene.nodeBoxes : scene.boxes, at ? undefined : visible));
  const document = view.changed((graph) => withSharedWires(put(graph), view.store.definitions.peek(), id));
  finish(view, id, outcomeOf(view, document, ['cycle', 'limit']));
}

/** A new node, and the port of it that a waiting wire would join. */
interface Fit {
  readonly node: GraphNode;
  readonly port: string;
}

/** Maths on numbers gives a vector only once it is given one. */
function asVector(node: GraphNode, definition: NodeDefinition): GraphNode | undefined {
  const [name, spec] = Object.entries(definition.inputs).find(([, { type }]) => type === 'number') ?? [];
  if (name === undefined || typeof spec?.default !== 'number') return undefined;
  return { ...node, inputs: { ...node.inputs, [name]: [spec.default, spec.default, spec.default] } };
}

function fitsOf(view: GraphView, origin: Port, definitions: readonly NodeDefinition[]): Map<NodeDefinition, Fit[]> {
  if (origin.side === 'out') {
    const facts = factsAt(view, origin);
    const fitsFor = (definition: NodeDefinition): Fit[] =>
      inputsFor(definition, facts).map((port) => ({ node: newNode(definition), port }));
    return new Map(definitions.map((definition) => [definition, fitsFor(definition)]));
  }
  // What an output gives is known only once its node is built, so one of each is built, all in one graph.
  const spec = specAt(view, origin);
  const nodes = definitions.map((definition) => {
    const isMaths = Object.values(definition.outputs)[0] === 'number';
    return (spec.type === 'vec3' && isMaths && asVector(newNode(definition), definition)) || newNode(definition);
  });
  const { facts } = view.store.tryOut({ ...view.store.document.peek(), nodes: Object.fromEntries(nodes.entries()) });
  return new Map(
    definitions.map((definition, index) => {
      const key = isGroup(definition) ? outputKey(keyOf([String(index)])) : keyOf([String(index)]);
      const ports = Object.entries(definition.outputs).filter(([name, type]) => {
        const given: OutputFacts = facts.get(literalKey(key, name)) ?? { type, rate: 'constant' };
        return suits(given, spec);
      });
      return [definition, ports.map(([port]) => ({ node: nodes[index]!, port }))];
    }),
  );
}

function addWired(view: GraphView, definition: NodeDefinition, fits: readonly Fit[], origin: Port, at: Pair): void {
  const id = newId(view.store.document.peek(), definition.type);
  const scene = view.scene.peek();
  const outcome = firstWorking(fits, ({ node, port }) => {
    const { width, height, inputs, outputs } = layoutOfNode(node, definition);
    const row = (origin.side === 'out' ? inputs : outputs).find(({ name }) => name === port);
    const box = { x: at[0] - (origin.side === 'in' ? width : 0), y: at[1] - (row?.y ?? 0), width, height };
    const place = putting(id, node, freePlace(box, scene.nodeBoxes));
    const put: GraphChange = (graph) => withSharedWires(place(graph), view.store.definitions.peek(), id);
    const output = port === outputs[0]?.name ? undefined : port;
    const wired = view.changed((graph) => {
      if (origin.side === 'in')
        return connect(put(graph), { node: id, output }, origin.node, origin.name, specAt(view, origin).many === true);
      const source = scene.nodes.get(origin.node)!.sourceFor(origin.name);
      return connect(put(graph), source, id, port, getOwn(definition.inputs, port)?.many === true);
    });
    return outcomeOf(view, wired);
  });
  if (outcome) finish(view, id, outcome);
}

/** Opens the search box. Given a port, it offers only the nodes that fit it, and wires the chosen one. */
export function searchForNode(view: GraphView, at?: Pair, origin?: Port): void {
  if (!view.mayEdit()) return;
  const { store, surface } = view;
  const category = ({ type }: NodeDefinition): string => categoryOf(type, store.library);
  // A force is what an input for many vectors is nearly always waiting for.
  const isForce = ({ outputs }: NodeDefinition): number => +(origin?.name === 'steering' && 'force' in outputs);
  const addable = store.offered.peek().filter(({ type }) => type !== store.open.peek().group?.type);
  const all = addable.sort(
    (a, b) => isForce(b) - isForce(a) || compareCategories(category(a), category(b)) || a.title.localeCompare(b.title),
  );
  const fits = origin && fitsOf(view, origin, all);
  const offered = all.filter((definition) => !fits || fits.get(definition)!.length > 0);
  const add = (definition: NodeDefinition): void =>
    origin && at ? addWired(view, definition, fits!.get(definition)!, origin, at) : addNode(view, definition.type, at);
  view.popup.value = {
    kind: 'search',
    title: origin ? 'Add a node that fits' : 'Add a node',
    at: at ? surface.ds.convertOffsetToCanvas(at) : [(surface.width - NODE_WIDTH) / 2 - 60, surface.height / 5],
    find: (query) =>
      searchNodes(query, offered).map((definition) => ({
        label: definition.title,
        aside: categoryTitle(category(definition)),
        help: definition.help,
        colour: categoryColour(category(definition), view.palette.peek().theme),
        run: () => add(definition),
      })),
  };
}

export function addReroute(view: GraphView, at: Pair, wire: SceneWire): void {
  addNode(view, definitionWithRole(view.store.library, 'reroute').type, at, wire);
}
