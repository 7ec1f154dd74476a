// Maths on its way from nodes to text. What is used twice is one object.
import { BINDS, CHOICE, FUNCTIONS, INFIXES, NEGATIVE, NOT, PARTS } from '../../nodes/shared/formula/operators';
import type { Operator } from '../../nodes/shared/formula/operators';
import type { Formula, Term } from '../../nodes/shared/formula/terms';
import { meaningOf } from '../../nodes/shared/formula/terms';
import type { Triple } from '../document/types';

export type Quantity = number | boolean | Triple;

/** Something from outside, which gets a name as near to `hint` as is free. */
export interface Unknown {
  readonly kind: 'unknown';
  readonly hint: string;
  /** What to try next, where it would give way to a namesake. */
  readonly fullerHint?: string;
}

export interface Operation {
  readonly kind: 'operation';
  readonly operator: Operator;
  /** Asked for later, so that a long chain of nodes needs no recursion. */
  readonly operands: () => readonly Maths[];
  /** What to call it, if it gets a line of its own. */
  readonly hint: string;
  /** Whether it gets one however short it is. */
  readonly isNamed: boolean;
}

export type Maths = { readonly kind: 'quantity'; readonly value: Quantity } | Unknown | Operation;
export type Naming = Pick<Operation, 'hint' | 'isNamed'>;

const PLAIN = [CHOICE, NOT, NEGATIVE, ...PARTS.values(), ...INFIXES.values(), ...FUNCTIONS.values()].filter(
  ({ isDenied }) => !isDenied,
);

export function isMathsType(type: string): boolean {
  return PLAIN.some(({ node }) => node.type === type);
}

/** What an output of a maths node gives. `inputOf` gives nothing for an input with no wire and no default. */
export function mathsOfNode(
  type: string,
  output: string,
  inputOf: (input: string) => Maths | undefined,
  naming: Naming,
): Operation | undefined {
  const holds = (input: string, value: unknown): boolean => {
    const given = inputOf(input);
    return given === undefined || (given.kind === 'quantity' && given.value === value);
  };
  const operator = PLAIN.find(
    (each) =>
      each.node.type === type &&
      each.output === output &&
      Object.entries(each.fixed ?? {}).every(([input, value]) => holds(input, value)),
  );
  if (!operator) return undefined;
  const isWritten = (input: string, index: number): boolean =>
    index < operator.fewest || !holds(input, operator.node.inputs[input]!.default);
  const operands = (): Maths[] => operator.operands.filter(isWritten).map((input) => inputOf(input)!);
  return { kind: 'operation', operator, operands, ...naming };
}

/** What a formula that has no error gives. `portOf` must give one object for one port. */
export function mathsOfFormula({ calls, lines }: Formula, portOf: (name: string) => Maths, naming: Naming): Maths {
  const made = new Map<Term, Maths>();
  const mathsOf = (term: Term): Maths => {
    const meant = meaningOf(term);
    if (meant.kind === 'call') return made.get(meant)!;
    return meant.kind === 'name' ? portOf(meant.name) : { kind: 'quantity', value: meant.value };
  };
  const names = new Map(lines.map(({ term, name }) => [term, name]));
  const last = meaningOf(lines.at(-1)!.term);
  for (const call of calls) {
    const { operator } = call;
    const name = names.get(call);
    const usual = { hint: operator.binds === BINDS.call ? operator.name : 'term', isNamed: false };
    const own = name === undefined ? (call === last ? naming : usual) : { hint: name, isNamed: true };
    made.set(call, { kind: 'operation', operator, operands: () => call.operands.map(mathsOf), ...own });
  }
  return mathsOf(last);
}
