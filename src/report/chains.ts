import { orElse } from '../document/problems';
import { referenceTo } from '../document/wires';
import { isMathsType, mathsOfNode, type Maths, type Quantity, type Unknown } from '../maths/maths';
import { FormulaWriter } from '../maths/writer';
import type { ShownGraph, ShownNode, Source } from './inputs';

/** In characters. */
const WIDEST = 64;
/** Chains may share their nodes, so each can cost as much as the whole graph. */
const MOST_CHAINS = 100;

/** Maths nodes that are wired together, read as one formula. */
export interface Chain {
  /** That of its last node. */
  readonly name: string;
  readonly text: string;
  /** What each name in the text stands for. */
  readonly where: readonly (readonly [name: string, meaning: string])[];
  /** The inputs that it feeds. */
  readonly takers: readonly string[];
}

/** One for each wire that leaves the maths for another kind of node. */
export function chainsIn({ nodes }: ShownGraph): Chain[] {
  const isMaths = ({ node }: ShownNode): boolean => isMathsType(node.type) && !node.muted;
  const maths = new Map(nodes.filter(isMaths).map((node) => [node.id, node]));
  const ends = new Map<string, { source: Source; takers: string[] }>();
  for (const { name, inputs } of nodes.filter((each) => !isMaths(each) && !each.node.muted))
    for (const { label, sources } of inputs)
      for (const source of sources.filter(({ node }) => maths.has(node))) {
        const key = referenceTo(source);
        if (!ends.has(key)) ends.set(key, { source, takers: [] });
        ends.get(key)!.takers.push(`${name}: ${label}`);
      }
  // One that is too long for a formula is still in the picture and the table.
  return [...ends.values()].slice(0, MOST_CHAINS).flatMap(({ source, takers }) =>
    orElse<Chain[]>(
      () => [{ name: source.name, takers, ...read(source, maths) }],
      () => [],
    ),
  );
}

function read(end: Source, nodes: ReadonlyMap<string, ShownNode>): Pick<Chain, 'text' | 'where'> {
  const known = new Map<string, Maths>();
  const meanings = new Map<Unknown, string>();
  const unknownFor = ({ node, output, name, isOneOfSeveral }: Source): Unknown => {
    const unknown: Unknown = { kind: 'unknown', hint: isOneOfSeveral ? output : node, fullerHint: name };
    meanings.set(unknown, name);
    return unknown;
  };
  const mathsOf = (source: Source): Maths => {
    const key = referenceTo(source);
    const shown = nodes.get(source.node);
    const inputOf = (name: string): Maths | undefined => {
      const { sources: [wired] = [], typed } = shown!.inputs.find((input) => input.name === name) ?? {};
      return wired ? mathsOf(wired) : typed === undefined ? undefined : { kind: 'quantity', value: typed as Quantity };
    };
    if (!known.has(key)) {
      const operation =
        shown && mathsOfNode(shown.node.type, source.output, inputOf, { hint: shown.id, isNamed: false });
      known.set(key, operation ?? unknownFor(source));
    }
    return known.get(key)!;
  };
  const writer = new FormulaWriter(mathsOf(end), [], WIDEST);
  return {
    text: writer.formula(),
    where: [...writer.unknowns].map(([unknown, name]) => [name, meanings.get(unknown)!]),
  };
}
