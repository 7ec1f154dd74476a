import type { OutputFacts } from '../../compiler/build';
import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { putNode } from '../../document/edits';
import { newId } from '../../document/grouping';
import { type GraphNode, type Pair } from '../../document/types';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import { categoryColour, categoryOf, categoryTitle, compareCategories } from '../appearance';
import { newNode, siteIn, withPreset } from '../new-node';
import { withSharedWires } from '../obvious-wires';
import { searchOffers } from '../search';
import { definitionWithRole } from '../../sdk/roles';
import { FIT, fitOf, givenBy, wantedBy } from '../quantities';
import { withValueTaken } from '../sliders';
import { connectAsMeant } from './connecting';
import { firstLanding, landingsOnNode, landingsOnWire, nodeUnder, type Dropped, type Landing } from './dropping';
import { formulaFor } from './formula-fits';
import { centreOf } from './geometry';
import { wireNear } from './hit';
import { placeNear, placeOffWires } from './room';
import type { Port, SceneWire } from './scene';
import { NODE_WIDTH, layoutOfNode, TITLE_HEIGHT } from './shape';
import { editOwnField } from './typing';
import type { GraphChange, GraphView } from './view';
import { applyOutcome, factsAt, firstWorking, inputsFor, outcomeOf, quantityAt, specAt, suits } from './wiring';
import type { Outcome } from './wiring';

function putting(id: string, node: GraphNode, [x, y]: Pair): GraphChange {
  return (graph) => putNode(graph, id, { ...node, position: [Math.round(x), Math.round(y)] });
}

function finish(view: GraphView, id: string, outcome: Outcome): void {
  if (!applyOutcome(view, outcome)) return;
  view.select([id]);
  const node = view.scene.peek().nodes.get(id)!;
  view.bringIntoView(node.box);
  // A formula is added to be typed into, and on the canvas its letters would be shortcuts.
  if (node.definition?.role === 'formula') editOwnField(view, node);
}

function landingsAt(view: GraphView, at: Pair, dropped: Dropped): Landing[] {
  const node = nodeUnder(view, at);
  if (node) return landingsOnNode(view, node, dropped);
  const wire = wireNear(view.scene.peek().wires.values(), at, 12 / view.surface.ds.scale);
  return wire ? landingsOnWire(view, wire, dropped) : [];
}

/** Adds a node at a point, wired to the node or the wire there if it suits, or else in a free place in view. */
export function addNode(view: GraphView, type: string, at?: Pair, onWire?: SceneWire, preset?: string): void {
  const definition = view.store.definitions.peek().get(type);
  if (!definition || !view.mayEdit()) return;
  const id = newId(view.store.document.peek(), type);
  const node = withPreset(newNode(definition, siteIn(view.store)), definition, preset);
  const { width, height } = layoutOfNode(node, definition);
  const { visible } = view.surface;
  const [x, y] = at ?? centreOf(visible);
  const box = { x: x - width / 2, y: y - (at ? TITLE_HEIGHT : height) / 2, width, height };

  const adding =
    (position: Pair): GraphChange =>
    (graph) =>
      withSharedWires(putting(id, node, position)(graph), view.store.definitions.peek(), id);

  const dropped = { id, definition };
  const landings = onWire ? landingsOnWire(view, onWire, dropped) : at ? landingsAt(view, at, dropped) : [];
  const landed = firstLanding(view, adding([box.x, box.y]), { id, box }, landings);
  if (landed && 'document' in landed) return finish(view, id, landed);
  const position = placeOffWires(view, box, at !== undefined && !nodeUnder(view, at));
  finish(view, id, outcomeOf(view, view.changed(adding(position)), ['cycle', 'limit']));
}

/** A new node, and the port of it that a waiting wire would join. */
interface Fit {
  readonly node: GraphNode;
  readonly port: string;
  /** How likely it is to be what was meant. */
  readonly rank: number;
}

/** Maths on numbers gives a vector only once it is given one. */
function asVector(node: GraphNode, definition: NodeDefinition): GraphNode | undefined {
  const [name, spec] = Object.entries(definition.inputs).find(([, { type }]) => type === 'number') ?? [];
  if (name === undefined || typeof spec?.default !== 'number') return undefined;
  return { ...node, inputs: { ...node.inputs, [name]: [spec.default, spec.default, spec.default] } };
}

function fitsOf(view: GraphView, origin: Port, definitions: readonly NodeDefinition[]): Map<NodeDefinition, Fit[]> {
  const { store } = view;
  const quantity = quantityAt(view, origin);
  const site = siteIn(store, origin.node);
  if (origin.side === 'out') {
    const facts = factsAt(view, origin);
    const fitsFor = (definition: NodeDefinition): Fit[] =>
      inputsFor(view, definition, facts, quantity).map((port) => ({
        node: newNode(definition, site),
        port,
        rank: fitOf(quantity, wantedBy(store, definition, port)),
      }));
    return new Map(definitions.map((definition) => [definition, fitsFor(definition)]));
  }
  // What an output gives is known only once its node is built, so one of each is built, all in one graph.
  const spec = specAt(view, origin);
  const nodes = definitions.map((definition) => {
    const isMaths = Object.values(definition.outputs)[0] === 'number' && definition.role !== 'parameter';
    return (spec.type === 'vec3' && isMaths && asVector(newNode(definition), definition)) || newNode(definition, site);
  });
  const { facts } = view.store.tryOut({ ...view.store.document.peek(), nodes: Object.fromEntries(nodes.entries()) });
  return new Map(
    definitions.map((definition, index) => {
      const key = isGroup(definition) ? outputKey(keyOf([String(index)])) : keyOf([String(index)]);
      const isSlider = definition.role === 'parameter';
      const fits = Object.entries(definition.outputs).flatMap(([port, type]): Fit[] => {
        const built = isSlider ? undefined : facts.get(literalKey(key, port));
        // A slider is what a typed value is most often given up for.
        const takesValue = isSlider && spec.default !== undefined && (type === 'bool') === (spec.type === 'bool');
        const rank = takesValue ? FIT.unknown + 0.5 : fitOf(givenBy(store, definition, port), quantity);
        const given: OutputFacts = built ?? { type, rate: 'constant' };
        return suits(given, spec) && rank !== FIT.clash ? [{ node: nodes[index]!, port, rank }] : [];
      });
      // A yes or no can stand in for a number, but a real number is likelier to be meant.
      const standsIn = ({ port }: Fit): number => Number(definition.outputs[port] === 'bool' && spec.type !== 'bool');
      return [definition, fits.sort((a, b) => b.rank - a.rank || standsIn(a) - standsIn(b))];
    }),
  );
}

function addWired(view: GraphView, definition: NodeDefinition, fits: readonly Fit[], origin: Port, at: Pair): void {
  const id = newId(view.store.document.peek(), definition.type);
  const scene = view.scene.peek();
  const outcome = firstWorking(fits, ({ node, port }) => {
    const { width, height, inputs, outputs } = layoutOfNode(node, view.store.definitionOf(node));
    const row = (origin.side === 'out' ? inputs : outputs).find(({ name }) => name === port);
    const box = { x: at[0] - (origin.side === 'in' ? width : 0), y: at[1] - (row?.y ?? 0), width, height };
    const place = putting(id, node, placeNear(view, box));
    const put: GraphChange = (graph) => withSharedWires(place(graph), view.store.definitions.peek(), id);
    const output = port === outputs[0]?.name ? undefined : port;
    const [source, taker, input] =
      origin.side === 'in'
        ? [{ node: id, output }, origin.node, origin.name]
        : [scene.nodes.get(origin.node)!.sourceFor(origin.name), id, port];
    const { store } = view;
    const wired = view.changed((graph) =>
      connectAsMeant(store, withValueTaken(store, put(graph), source, taker, input), source, taker, input),
    );
    return outcomeOf(view, wired);
  });
  if (outcome) finish(view, id, outcome);
}

/** Opens the search box. Given a port, it offers only the nodes that fit it, and wires the chosen one. */
export function searchForNode(view: GraphView, at?: Pair, origin?: Port): void {
  if (!view.mayEdit()) return;
  const { store, surface } = view;
  const category = ({ type }: NodeDefinition): string => categoryOf(type, store.library);
  const addable = store.offered.peek().filter(({ type }) => type !== store.open.peek().group?.type);
  const fits = origin && fitsOf(view, origin, addable);
  const formula = addable.find(({ role }) => role === 'formula');
  if (origin && formula)
    fits!.set(
      formula,
      formulaFor(view, formula, origin).map((fit) => ({ ...fit, rank: FIT.unknown })),
    );
  const rank = (definition: NodeDefinition): number => fits?.get(definition)![0]?.rank ?? 0;
  const offered = addable
    .filter((definition) => !fits || fits.get(definition)!.length > 0)
    .sort((a, b) => rank(b) - rank(a) || compareCategories(category(a), category(b)) || a.title.localeCompare(b.title));
  const add = (definition: NodeDefinition, preset?: string): void => {
    if (!origin || !at) return addNode(view, definition.type, at, undefined, preset);
    const preferred = fits!.get(definition)!.map((fit) => ({ ...fit, node: withPreset(fit.node, definition, preset) }));
    addWired(view, definition, preferred, origin, at);
  };
  view.popup.value = {
    kind: 'search',
    title: origin ? 'Add a node that fits' : 'Add a node',
    at: at ? surface.ds.convertOffsetToCanvas(at) : [(surface.width - NODE_WIDTH) / 2 - 60, surface.height / 5],
    find: (query) =>
      searchOffers(query, offered).map(({ definition, preset, label }) => ({
        label,
        aside: categoryTitle(category(definition)),
        help: definition.help,
        colour: categoryColour(category(definition), view.palette.peek().theme),
        run: () => add(definition, preset),
      })),
  };
}

export function addReroute(view: GraphView, at: Pair, wire: SceneWire): void {
  addNode(view, definitionWithRole(view.store.library, 'reroute').type, at, wire);
}
