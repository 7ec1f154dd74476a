import type { Inspection } from '../../backends/interpreter/interpreter';
import { keyOf, literalKey, type FlatGraph, type FlatNode } from '../../compiler/expand';
import { rulesOf } from '../../compiler/rules';
import type { Signal } from '../../compiler/signals';
import type { Slot, Watch } from '../../compiler/watch';
import type { Triple } from '../../document/types';
import { lengthOf, plus, tripleAt } from '../../geometry/vectors';
import { float, Value, type Float, type NeighbourSet, type Vec3 } from '../../ir/value';
import { neighbourIn } from '../../sdk/neighbours';
import { self, world } from '../../sdk/world';
import { balanceOf } from './balance';
import type { Finding, Focus, NeighbourTable, SearchFinding, TermFinding, WireValue } from './finding';
import { NeighbourQuestions, singleAt, vectorTerms, type Answer, type Look } from './neighbours';

const MOST_OFFSETS = 400;
const MOST_NODES = 600;
const MOST_TABLES = 24;
/** The last of a node's terms are the nearest to its value. */
const MOST_TERMS = 40;

/** Adds all that a finding needs to a watch. Returns what reads that from a run of its program. */
export function askAbout(
  watch: Watch,
  graph: FlatGraph,
  focus: Focus,
): Answer<Omit<Finding, 'steps' | 'time' | 'size' | 'isGrounded'>> {
  const { build, speciesNode } = watch;
  const inputOf = (node: FlatNode, name: string): Float => build.signalsAt(node, name)[0]!.value as Float;
  const number = (value: Float): Answer<number> => {
    const { column } = watch.add(value)!;
    return ({ row }) => row[column]!;
  };
  const vector = (value: Vec3): Answer<Triple> => {
    const { column } = watch.add(value)!;
    return ({ row }) => tripleAt(row, column);
  };

  const rules = rulesOf(graph, speciesNode.key).flatMap(({ key, wire, sums }) =>
    build.signalsOn(wire).flatMap(({ value }) => {
      const force = sums.reduce((all, sum) => all.mul(inputOf(sum, 'weight')), value as Vec3).mul(self.freedom);
      return watch.add(force) ? [{ key, force: vector(force) }] : [];
    }),
  );
  const { next } = build.parts.species.find(({ node }) => node === speciesNode)!;
  const vectors = {
    position: vector(self.position),
    velocity: vector(self.velocity.mul(self.freedom)),
    heading: vector(self.heading),
    nextVelocity: vector((next.velocity as Vec3).mul(self.freedom)),
  };
  const numbers = {
    timeStep: number(world.timeStep),
    mass: number(self.mass),
    maxSpeed: number(self.maxSpeed),
    minSpeed: number(self.minSpeed),
    maxForce: number(inputOf(speciesNode, 'maxForce')),
  };

  // Sets that narrow one search share its radius. Those that no Neighbours node made see all round.
  const views = new Map(watch.sets.toReversed().map((set) => [set.radius, { set, angle: float(360) }]));
  const made = build.upstreamOf([speciesNode]).flatMap((node) => {
    if (node.primitive?.role !== 'neighbours') return [];
    const set = build.signalsOn({ node: node.key, output: 'neighbours' })[0]!.value as NeighbourSet;
    return views.has(set.radius) ? [{ set, angle: inputOf(node, 'viewAngle') }] : [];
  });
  for (const { set } of made) views.delete(set.radius);
  const sights = [...made, ...views.values()].flatMap(({ set, angle }): Answer<SearchFinding>[] => {
    const slot = watch.add(neighbourIn(set).offset);
    if (!slot) return [];
    const radiusIn = number(set.radius);
    const angleIn = number(angle);
    return [
      (inspection) => {
        const offsets = vectorTerms(inspection, slot);
        const radius = radiusIn(inspection);
        const count = offsets.length;
        return { radius, angle: angleIn(inspection), count, offsets: offsets.slice(0, MOST_OFFSETS) };
      },
    ];
  });
  const neighbours = new NeighbourQuestions(watch);
  const selected = focus.selected && graph.nodes.get(keyOf(focus.selected));
  const node = selected && build.hasBuilt(selected) && watch.concerns(selected) ? selected : undefined;
  const { inputs, outputs } = askAboutWires(watch, neighbours, graph, focus);
  const searches = [...made, ...views.values()].map(({ set }) => set);
  const tables = askAboutTables(watch, neighbours, node === speciesNode ? undefined : node, searches);
  const terms = askAboutTerms(watch, neighbours, node, [...tables.keys()]);

  return (inspection) => {
    const forces = new Map<string, Triple>();
    for (const { key, force } of rules) forces.set(key, plus(forces.get(key) ?? [0, 0, 0], force(inspection)));
    const state = { ...answers(vectors, inspection), ...answers(numbers, inspection) };
    const all = (wires: typeof inputs): Map<string, WireValue> =>
      new Map([...wires].map(([key, answer]) => [key, answer(inspection)]));
    return {
      ...state,
      sights: sights.map((sight) => sight(inspection)),
      rules: forces,
      balance: balanceOf({ ...state, forces: forces.values() }),
      inputs: all(inputs),
      outputs: all(outputs),
      terms: terms.map((term) => term(inspection)),
      tables: [...tables.values()].map((table) => table(inspection)),
    };
  };
}

function answers<Name extends string, T>(asked: Record<Name, Answer<T>>, inspection: Look): Record<Name, T> {
  const entries = Object.entries<Answer<T>>(asked).map(([name, answer]) => [name, answer(inspection)]);
  return Object.fromEntries(entries) as Record<Name, T>;
}

function askAboutWires(
  watch: Watch,
  neighbours: NeighbourQuestions,
  { nodes }: FlatGraph,
  { open, selected }: Focus,
): Record<'inputs' | 'outputs', Map<string, Answer<WireValue>>> {
  const { build } = watch;
  const wires = { inputs: new Map<string, Answer<WireValue>>(), outputs: new Map<string, Answer<WireValue>>() };
  const isAtOrJustIn = ({ isGroupOutput, path }: FlatNode, group: readonly string[]): boolean =>
    path.length - +!!isGroupOutput <= group.length + 1 && group.every((id, depth) => path[depth] === id);
  const explained = [...nodes.values()].filter((node) => selected && isAtOrJustIn(node, selected));
  const shown = [...nodes.values()].filter((node) => isAtOrJustIn(node, open));
  const note = (side: keyof typeof wires, node: FlatNode, name: string, signals: readonly Signal[]): void => {
    const items = signals.flatMap(
      (signal) => askAboutSignal(watch, signal, explained.includes(node) ? neighbours : undefined) ?? [],
    );
    if (items.length === 0) return;
    const list: Answer<WireValue> = (inspection) => ({ kind: 'list', items: items.map((item) => item(inspection)) });
    wires[side].set(literalKey(node.key, name), items.length === 1 ? items[0]! : list);
  };
  for (const node of [...new Set([...explained, ...shown])].slice(0, MOST_NODES)) {
    if (!build.hasBuilt(node) || !watch.concerns(node)) continue;
    for (const output of Object.keys(node.primitive?.outputs ?? node.inputs))
      note('outputs', node, output, build.signalsOn({ node: node.key, output }));
    if (explained.includes(node))
      for (const input of Object.keys(node.inputs)) note('inputs', node, input, build.signalsAt(node, input));
  }
  return wires;
}

/** By the result of each reduction in a node. One that has none shows the sets that it takes or gives, or else all. */
function askAboutTables(
  watch: Watch,
  neighbours: NeighbourQuestions,
  node: FlatNode | undefined,
  searches: readonly NeighbourSet[],
): Map<Value | NeighbourSet, Answer<NeighbourTable>> {
  const { build } = watch;
  const tables = new Map<Value | NeighbourSet, Answer<NeighbourTable>>();
  const add = (key: Value | NeighbourSet, table: () => Answer<NeighbourTable> | undefined): void => {
    const answer = tables.size < MOST_TABLES && table();
    if (answer) tables.set(key, answer);
  };
  for (const [result, { node: maker, ...reduced }] of node ? build.parts.reductions : [])
    if (node!.path.every((id, depth) => maker.path[depth] === id) && watch.concerns(maker))
      add(result, () => neighbours.table(reduced.set, { ...reduced, path: maker.path }));
  if (tables.size > 0) return tables;
  const signals = node && [
    ...Object.keys(node.primitive?.outputs ?? {}).flatMap((output) => build.signalsOn({ node: node.key, output })),
    ...Object.keys(node.inputs).flatMap((input) => build.signalsAt(node, input)),
  ];
  const own = signals?.flatMap(({ type, value }) =>
    type === 'neighbours' ? [value as NeighbourSet] : value instanceof Value && value.set ? [value.set] : [],
  );
  for (const set of own?.length ? own.slice(0, 1) : searches) add(set, () => neighbours.table(set));
  return tables;
}

function askAboutTerms(
  watch: Watch,
  neighbours: NeighbourQuestions,
  node: FlatNode | undefined,
  tables: readonly unknown[],
): Answer<TermFinding>[] {
  const ask = (value: Value): Answer<WireValue> | undefined =>
    askAboutSignal(watch, { type: 'any', value }, neighbours);
  const distinct = new Map(node && watch.build.parts.terms.get(node)?.map((term) => [term.name, term]));
  return [...distinct.values()].slice(-MOST_TERMS).flatMap(({ name, value, working }): Answer<TermFinding>[] => {
    const answer = ask(value);
    if (!answer) return [];
    const asked = Object.entries(working?.inputs ?? {}).map(([input, each]) => [input, ask(each)] as const);
    const table = working && tables.includes(value) ? tables.indexOf(value) : undefined;
    return [
      (look) => {
        const inputs = new Map(asked.flatMap(([input, each]) => (each ? [[input, each(look)] as const] : [])));
        return { name, value: answer(look), formula: working?.formula, inputs, table };
      },
    ];
  });
}

/** With `neighbours`, a value per neighbour is given for each of them. */
function askAboutSignal(
  watch: Watch,
  { type, value }: Signal,
  neighbours?: NeighbourQuestions,
): Answer<WireValue> | undefined {
  if (type === 'neighbours') {
    const slot = watch.add(neighbourIn(value as NeighbourSet).id);
    return slot && (({ termsAt }) => ({ kind: 'neighbours', count: termsAt(slot.column).length }));
  }
  const watched = type === 'mover' ? (value as { position: Vec3 }).position : value;
  const slot = watched instanceof Value ? watch.add(watched as Value) : undefined;
  if (!slot) return undefined;
  if (!slot.isPerNeighbour) return (look) => ({ kind: 'single', value: singleAt(look, slot) });
  const each = neighbours?.each((watched as Value).set!, watched as Value);
  return (look) => ({ ...summarise(look, slot), byNeighbour: each?.(look) });
}

function summarise(inspection: Inspection, slot: Slot): WireValue & { kind: 'each' } {
  const type = slot.type === 'vec3' ? 'vector' : slot.type === 'bool' ? 'bool' : 'number';
  const vectors = type === 'vector' ? vectorTerms(inspection, slot) : undefined;
  const terms = vectors?.map(lengthOf) ?? inspection.termsAt(slot.column);
  return {
    kind: 'each',
    type,
    count: terms.length,
    least: terms.reduce((a, b) => Math.min(a, b), Infinity),
    most: terms.reduce((a, b) => Math.max(a, b), -Infinity),
    sum: terms.reduce((a, b) => a + b, 0),
  };
}
