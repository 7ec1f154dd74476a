import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { GROUP_INPUT, GROUP_OUTPUT, getOwn, type GraphNode } from '../../document/types';
import { referencesOf, resolveReference, type WireSource } from '../../document/wires';
import { labelOf } from '../../editor/appearance';
import { titlesAlong } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { postOrder } from '../../ir/walk';
import { adaptedTo, isGroup, type GroupDefinition, type NodeDefinition } from '../../sdk/node';
import type { Finding, NeighbourTable, Quantity, WireValue } from '../../simulation/probe/finding';
import { workOut } from './arithmetic';
import { shown } from './digits';
import { equationOf, reckoningOf, type FormulaPart } from './equations';
import { wireText } from './wording';

/** One printed line: any of `name = sum = result`, and a remark. */
export interface Line {
  readonly name?: string;
  readonly sum?: readonly FormulaPart[];
  readonly result: string;
  readonly remark?: string;
}

/** A node inside the selected one, or a term of a formula. */
export interface Step {
  readonly title: string;
  readonly lines: readonly Line[];
  /** Whether it is worked for one neighbour. */
  readonly isPerNeighbour: boolean;
}

export interface Subject {
  readonly path: readonly string[];
  readonly node: GraphNode;
  readonly definition: NodeDefinition;
}

/** What an output of the node at a path carries. */
export function outputAt(
  { outputs }: Finding,
  path: readonly string[],
  node: GraphNode,
  output: string,
): WireValue | undefined {
  if (node.type === GROUP_INPUT) return outputs.get(literalKey(keyOf(path.slice(0, -1)), output));
  const key = keyOf(path);
  const isGroupNode = outputs.has(literalKey(outputKey(key), output));
  return outputs.get(literalKey(isGroupNode ? outputKey(key) : key, output));
}

export function subjectAt(store: EditorStore, path: readonly string[]): Subject | undefined {
  let nodes: GroupDefinition['nodes'] | undefined = store.document.value.nodes;
  let subject: Subject | undefined;
  for (const id of path) {
    const node: GraphNode | undefined = getOwn(nodes, id);
    const definition: NodeDefinition | undefined = node && adaptedTo(node, store.definitions.value.get(node.type));
    subject = node && definition && { path, node, definition };
    nodes = definition && isGroup(definition) ? definition.nodes : undefined;
  }
  return subject;
}

/** Writes out a node's working for one agent. A value per neighbour is worked for the one that is named. */
export class Worksheet {
  constructor(
    private readonly store: EditorStore,
    private readonly finding: Finding,
    readonly neighbour: string | undefined,
  ) {}

  /** The node itself. Most rules end by weighing a vector, which stands in for a formula that has words in it. */
  headOf(subject: Subject): Step {
    const own = this.stepOf(subject);
    if (subject.definition.role === 'formula')
      return { ...own, lines: own.lines.map((line) => ({ ...line, name: 'result' })) };
    const last = this.insideOf(subject).at(-1);
    if (own.lines.length !== 1 || own.lines[0]!.sum || last?.definition.role !== 'product') return own;
    const [line] = this.stepOf(last).lines;
    return line?.sum && line.result === own.lines[0]!.result ? { ...own, lines: [line] } : own;
  }

  /** The nodes inside a group, each after those that feed it, or the terms of a formula. */
  stepsOf(subject: Subject): Step[] {
    const { terms, tables } = this.finding;
    const named = terms.map(({ name, value, formula, inputs, table }) => ({
      title: name,
      lines: [table === undefined ? this.lineOf(formula, inputs, value) : reductionLine(tables[table]!)],
      isPerNeighbour: value.kind === 'each',
    }));
    const inner = this.insideOf(subject).map((each) => this.stepOf(each, each.used));
    return [...named, ...inner].filter(({ lines }) => lines.length > 0);
  }

  private insideOf({ path, definition: group }: Subject): (Subject & { used: string[] })[] {
    if (!isGroup(group)) return [];
    const wires = Object.keys(group.nodes).flatMap((id) => wiresInto(group, id));
    return inOrder(group).flatMap((id) => {
      const subject = subjectAt(this.store, [...path, id]);
      const names = Object.keys(subject?.definition.outputs ?? {});
      const used = names.filter((name) => wires.some((wire) => wire.node === id && (wire.output ?? names[0]) === name));
      return subject ? [{ ...subject, used }] : [];
    });
  }

  private stepOf({ path, node, definition }: Subject, used = Object.keys(definition.outputs)): Step {
    const { finding } = this;
    const results = used.flatMap((name) =>
      [outputAt(finding, path, node, name)].flatMap((wire) => (wire ? [{ name, wire }] : [])),
    );
    const key = keyOf(path);
    const table = finding.tables.find(({ reduction }) => reduction && keyOf(reduction.path) === key);
    const inputs = new Map(
      Object.keys(definition.inputs).map((name) => [name, finding.inputs.get(literalKey(key, name))]),
    );
    const lines = results.map(({ name, wire }) => {
      if (Object.keys(definition.outputs).length > 1)
        return { name: labelOf(name).toLowerCase(), result: this.textOf(wire) };
      return table && definition.role !== 'formula'
        ? reductionLine(table)
        : this.lineOf(definition.formula, inputs, wire);
    });
    const title = titlesAlong(this.store, path).at(-1) ?? definition.title;
    return { title, lines, isPerNeighbour: results.some(({ wire }) => wire.kind === 'each') };
  }

  /** A formula is filled in only where that gives the result. Otherwise its values are named. */
  private lineOf(formula = '', inputs: ReadonlyMap<string, WireValue | undefined>, wire: WireValue): Line {
    const { velocity: v, position: p, timeStep, mass, maxSpeed, heading } = this.finding;
    const symbols: Record<string, Quantity> = { v, p, Δt: timeStep, mass, maxSpeed, heading };
    const result = this.quantityOf(wire);
    const [written, valueOf] = spelledOut(formula, inputs, (each) => this.quantityOf(each));
    const known = (name: string): Quantity | undefined => (inputs.has(name) ? undefined : getOwn(symbols, name));
    const equation =
      result === undefined ? undefined : equationOf(written, (name) => valueOf(name) ?? known(name), result);
    if (equation) return { sum: equation.parts, result: equation.result.text };
    if (result !== undefined && workOut(written, (name) => valueOf(name) ?? known(name)) !== undefined)
      return { result: this.textOf(wire), remark: 'A special case applies, which the formula leaves out.' };
    const words = new Set(formula.split(/\W+/));
    const given = [...inputs].flatMap(([name, each]) =>
      each && words.has(name) ? [`${name} = ${this.textOf(each)}`] : [],
    );
    return {
      result: this.textOf(wire),
      remark: result !== undefined && given.length > 0 ? `with ${given.join(', ')}` : undefined,
    };
  }

  private quantityOf(wire: WireValue | undefined): Quantity | undefined {
    if (wire?.kind === 'single') return wire.value;
    return wire?.kind === 'each' ? wire.byNeighbour?.get(this.neighbour ?? '') : undefined;
  }

  private textOf(wire: WireValue): string {
    const value = this.quantityOf(wire);
    if (value !== undefined) return shown(value).text;
    return wire.kind === 'each' && wire.count > 0 && this.neighbour !== undefined ? 'not seen' : wireText(wire);
  }
}

/** Writes `Σ forces` as a sum of the wires that come in. Returns that formula, and the values of its inputs. */
function spelledOut(
  formula: string,
  inputs: ReadonlyMap<string, WireValue | undefined>,
  quantityOf: (wire: WireValue | undefined) => Quantity | undefined,
): [string, (name: string) => Quantity | undefined] {
  const wires = new Map(inputs);
  const written = formula.replace(/Σ (\w+)$/, (all, name: string) => {
    const wire = inputs.get(name);
    const items = wire?.kind === 'list' ? wire.items : wire?.kind === 'single' ? [wire] : [];
    for (const [index, item] of items.entries()) wires.set(`${name}${index + 1}`, item);
    return items.length > 0 ? `(${items.map((_, index) => `${name}${index + 1}`).join(' + ')})` : all;
  });
  return [written, (name) => quantityOf(wires.get(name))];
}

/** The step whose result is each neighbour's term, where a node gives it. */
export function termSource(store: EditorStore, { reduction }: NeighbourTable): string | undefined {
  const subject = reduction && subjectAt(store, reduction.path);
  const [reference] = referencesOf(getOwn(subject?.node.inputs, 'value'));
  if (!subject || reference === undefined || subject.definition.role === 'formula') return undefined;
  const trail = subject.path.slice(0, -1);
  const { node, output } = resolveReference(store.follow(trail).graph, reference);
  const title = titlesAlong(store, [...trail, node]).at(-1);
  return output === undefined ? `the result of ${title}` : `the ${labelOf(output).toLowerCase()} from ${title}`;
}

export function reductionLine(table: NeighbourTable): Line {
  const { formula, equation, result, remark } = reckoningOf(table);
  return { name: formula, sum: equation?.parts, result: result.text, remark };
}

function wiresInto(group: GroupDefinition, id: string): WireSource[] {
  return Object.values(getOwn(group.nodes, id)?.inputs ?? {}).flatMap((entry) =>
    referencesOf(entry).map((reference) => resolveReference(group, reference)),
  );
}

function inOrder(group: GroupDefinition): string[] {
  const order: string[] = [];
  const sourcesOf = (id: string): string[] => wiresInto(group, id).map(({ node }) => node);
  postOrder(Object.keys(group.nodes), sourcesOf, (id) => order.push(id));
  return order.filter((id) => ![undefined, GROUP_INPUT, GROUP_OUTPUT].includes(getOwn(group.nodes, id)?.type));
}
