import { INFIXES } from '../../nodes/shared/formula/operators';
import { parseFormula } from '../../nodes/shared/formula/parse';
import { expand, literalKey, outputKey, type FlatGraph, type FlatNode, type FlatWire } from '../compiler/expand';
import { errorsIn, GraphError } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { NodeLibrary } from '../sdk/node';
import { mathsOfFormula, mathsOfNode, type Maths, type Naming, type Quantity, type Unknown } from './maths';
import { FormulaWriter } from './writer';

/** In characters. A rule is read in a narrow dialog. */
const WIDEST = 64;

/** A name in a rule's formula that stands for an output of a node which is not maths. */
export interface Definition {
  readonly name: string;
  readonly title: string;
  /** Left out where the node has only one. */
  readonly output: string | undefined;
  /** What its inputs are given, in the formula's words. */
  readonly given: readonly (readonly [input: string, text: string])[];
}

export interface Reading {
  readonly expression: string;
  /** The other free names are the rule's inputs. */
  readonly definitions: readonly Definition[];
}

const RULE = 'rule';
/** Reroutes may run in a circle. */
const MOST_HOPS = 64;

/** The formula of a built-in rule or of one of a document's groups, with the groups inside it opened out. */
export function readAsFormula(document: GraphDocument, type: string, library: NodeLibrary): Reading {
  const flat = expand({ ...document, nodes: { [RULE]: { type } } }, library);
  if (errorsIn(flat.problems).length > 0) throw new GraphError(errorsIn(flat.problems));
  const reader = new Reader(flat);
  const outputs = Object.keys(flat.nodes.get(RULE)!.outputs);
  const [value = ZERO, ...others] = outputs.map((output) => reader.read({ node: outputKey(RULE), output }) ?? ZERO);

  // Writing finds more nodes, whose inputs have to be written too.
  const given = new Map<FlatNode, [string, Maths][]>();
  let writer = new FormulaWriter(value, others, WIDEST);
  while (given.size < new Set([...reader.sources.values()].map(({ node }) => node)).size) {
    for (const { node } of Array.from(reader.sources.values())) given.set(node, reader.givenTo(node));
    writer = new FormulaWriter(value, [...others, ...[...given.values()].flat().map(([, maths]) => maths)], WIDEST);
  }
  const definitions = [...writer.unknowns].flatMap(([unknown, name]): Definition[] => {
    const source = reader.sources.get(unknown);
    if (!source) return [];
    const { node, output } = source;
    const texts = given.get(node)!.map(([input, maths]) => [input, writer.textOf(maths)] as const);
    return [{ name, title: node.primitive!.title, output: hasOneOutput(node) ? undefined : output, given: texts }];
  });
  return { expression: writer.formula(outputs[0]), definitions };
}

const ZERO: Maths = { kind: 'quantity', value: 0 };
const hasOneOutput = ({ outputs }: FlatNode): boolean => Object.keys(outputs).length === 1;

class Reader {
  readonly sources = new Map<Unknown, { node: FlatNode; output: string }>();
  private readonly known = new Map<string, Maths | undefined>();

  constructor(private readonly flat: FlatGraph) {}

  read({ node: key, output }: FlatWire, hops = 0): Maths | undefined {
    const node = this.flat.nodes.get(key);
    // Each inner rule has a Self of its own, and all give the same.
    const isShared = node?.primitive && Object.keys(node.inputs).length === 0;
    const name = literalKey(isShared ? `#${node.primitive.type}` : key, output);
    if (node && hops < MOST_HOPS && !this.known.has(name)) this.known.set(name, this.outputOf(node, output, hops));
    return this.known.get(name);
  }

  /** Its inputs that have a wire. */
  givenTo(node: FlatNode): [string, Maths][] {
    return [...node.wires].flatMap(([input, wires]) =>
      wires.flatMap((wire): [string, Maths][] => {
        const maths = this.read(wire);
        return maths ? [[input, maths]] : [];
      }),
    );
  }

  private inputOf(node: FlatNode, input: string, hops = 0): Maths | undefined {
    const wire = node.wires.get(input)?.[0];
    const value = this.flat.literals.get(literalKey(node.key, input)) ?? node.inputs[input]?.default;
    const typed: Maths | undefined = value === undefined ? undefined : { kind: 'quantity', value: value as Quantity };
    return (wire && this.read(wire, hops + 1)) ?? typed;
  }

  private outputOf(node: FlatNode, output: string, hops: number): Maths | undefined {
    const { key, path, primitive } = node;
    if (key === RULE) return { kind: 'unknown', hint: output };
    if (!primitive) {
      const passed = this.inputOf(node, output, hops);
      // A rule inside the rule gets a line, under the name that it has there.
      const isInnerRule = node.isGroupOutput && path.length === 3 && passed?.kind === 'operation';
      return isInnerRule ? Object.assign(passed, { hint: path[1]!, isNamed: true }) : passed;
    }
    const naming = { hint: hasOneOutput(node) || primitive.role === 'target' ? path.at(-1)! : output, isNamed: false };
    if (primitive.role === 'sum') return this.weightedSum(node, naming);
    if (primitive.role === 'formula') {
      const formula = parseFormula(this.flat.literals.get(literalKey(key, 'expression')) as string);
      return mathsOfFormula(formula, (name) => this.inputOf(node, name, hops)!, naming);
    }
    const maths = mathsOfNode(primitive.type, output, (input) => this.inputOf(node, input), naming);
    if (maths) return maths;
    const unknown: Unknown = { kind: 'unknown', hint: naming.hint, fullerHint: `${path.at(-1)} ${output}` };
    this.sources.set(unknown, { node, output });
    return unknown;
  }

  private weightedSum(node: FlatNode, naming: Naming): Maths {
    const join = (sign: string, ...operands: Maths[]): Maths => ({
      kind: 'operation',
      operator: INFIXES.get(sign)!,
      operands: () => operands,
      ...naming,
    });
    const [first = ZERO, ...rest] = node.wires.get('forces')?.flatMap((wire) => this.read(wire) ?? []) ?? [];
    const total = rest.reduce((sum, force) => join('+', sum, force), first);
    const weight = this.inputOf(node, 'weight')!;
    return weight.kind === 'quantity' && weight.value === 1 ? total : join('*', total, weight);
  }
}
