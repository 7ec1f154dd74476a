// A formula as a paper would print it. It is built as MathML elements, so a name is only ever text.
import type { ComponentChild, JSX } from 'preact';
import { BINDS, CHOICE, NEGATIVE, NOT } from '../../nodes/shared/formula/operators';
import type { Call, Formula, Term } from '../../nodes/shared/formula/terms';

/** A longer formula is no easier to read for being typeset. */
const MOST_OPERATIONS = 300;
const GREEK = new Map(
  'alpha α,beta β,gamma γ,delta δ,epsilon ε,eta η,theta θ,kappa κ,lambda λ,mu μ,nu ν,pi π,rho ρ,sigma σ,tau τ,phi φ,psi ψ,omega ω'
    .split(',')
    .map((pair) => pair.split(' ') as [string, string]),
);
const SIGNS = new Map(Object.entries({ '-': '−', '<=': '≤', '>=': '≥', '==': '=', '!=': '≠', dot: '•', cross: '×' }));
const FENCES = new Map(Object.entries({ length: '‖‖', abs: '||', floor: '⌊⌋', vec: '()' }));

interface Piece {
  readonly element: JSX.Element;
  readonly binds: number;
  /** Whether it holds a fraction or the like, round which brackets must grow. */
  readonly isTall?: boolean;
}

/** An element for each line, and none for a formula that is faulty or too long. */
export function typesetLines(formula: Formula): JSX.Element[] {
  if (formula.error || formula.calls.length + formula.lines.length > MOST_OPERATIONS) return [];
  return formula.lines.map(({ name, term }, index) => (
    <math key={index} display="block">
      {name !== undefined && [nameOf(name), <mo key="is">=</mo>]}
      {pieceOf(term).element}
    </math>
  ));
}

/** What follows an underscore is a subscript. */
function nameOf(name: string): JSX.Element {
  const [, stem, subscript] = /^([^_]+)_([^_]+)$/.exec(name) ?? [];
  if (stem === undefined) return <mi>{GREEK.get(name) ?? name}</mi>;
  return (
    <msub>
      {nameOf(stem)}
      {nameOf(subscript!)}
    </msub>
  );
}

function row(binds: number, ...parts: (Piece | JSX.Element)[]): Piece {
  const children: ComponentChild[] = parts.map((part) => ('element' in part ? part.element : part));
  return { element: <mrow>{children}</mrow>, binds, isTall: parts.some((part) => 'element' in part && part.isTall) };
}

function fenced(pieces: readonly Piece[], [opening, closing] = '()'): Piece {
  // MathML wants the word, and Preact would drop an attribute that is `false`.
  const stretchy = String(pieces.some(({ isTall }) => isTall)) as never;
  const fence = (sign?: string): JSX.Element => (
    <mo stretchy={stretchy} lspace="0" rspace="0">
      {sign}
    </mo>
  );
  const listed = pieces.flatMap((piece, index) => (index > 0 ? [<mo key={index}>,</mo>, piece] : [piece]));
  return row(BINDS.call, fence(opening), ...listed, fence(closing));
}

const within = (piece: Piece, loosest: number): Piece => (piece.binds < loosest ? fenced([piece]) : piece);
const word = (text: string): JSX.Element => <mtext class="word">{text}</mtext>;

function pieceOf(term: Term): Piece {
  if (term.kind === 'name') return { element: nameOf(term.name), binds: BINDS.call };
  if (term.kind === 'constant')
    return { element: term.name ? nameOf(term.name) : <mn>{String(term.value)}</mn>, binds: BINDS.call };
  const pieces = term.operands.map(pieceOf);
  return term.operator.binds === BINDS.call ? functionOf(term, pieces) : operatorOf(term, pieces);
}

function operatorOf({ operator, operands }: Call, pieces: readonly Piece[]): Piece {
  const { name, binds } = operator;
  const [a, b, c] = pieces as [Piece, Piece, Piece];
  if (operator === CHOICE) return cases(a, b, c);
  if (operator === NOT) return row(binds, word(name), within(a, BINDS.sign));
  if (operator === NEGATIVE) return row(binds, <mo>−</mo>, within(a, a.binds === binds ? BINDS.power : BINDS.product));
  if (binds === BINDS.part) return { element: <msub>{[within(a, BINDS.call).element, nameOf(name)]}</msub>, binds };
  if (name === '^') return { ...a, element: <msup>{[within(a, BINDS.part).element, b.element]}</msup>, binds };
  if (name === '/') return { element: <mfrac>{[a.element, b.element]}</mfrac>, binds: BINDS.power, isTall: true };
  const left = within(a, binds === BINDS.comparison ? binds + 1 : binds);
  const right = within(b, b.binds === BINDS.sign && binds >= BINDS.sum ? BINDS.power : binds + 1);
  if (name === 'and' || name === 'or') return row(binds, left, word(name), right);
  const [first] = operands;
  const isLetter =
    first!.kind === 'constant' || (first!.kind === 'name' && (GREEK.get(first!.name) ?? first!.name).length === 1);
  if (name === '*' && isLetter && !startsWithNumber(operands[1]!))
    return row(binds, left, <mspace width="0.17em" />, right);
  return row(binds, left, <mo>{name === '*' ? '·' : (SIGNS.get(name) ?? name)}</mo>, right);
}

/** Such a factor needs a sign before it. */
function startsWithNumber(term: Term): boolean {
  if (term.kind !== 'call') return term.kind === 'constant' && term.name === undefined;
  return term.operator.name === '/' || (term.operator.name === '^' && startsWithNumber(term.operands[0]!));
}

function functionOf({ operator: { name }, operands: [first] }: Call, pieces: readonly Piece[]): Piece {
  const [a, b] = pieces as [Piece, Piece | undefined];
  if (FENCES.has(name)) return fenced(pieces, FENCES.get(name));
  if (name === 'sqrt') return { element: <msqrt>{a.element}</msqrt>, binds: BINDS.power, isTall: a.isTall };
  if (SIGNS.has(name)) return row(BINDS.sum, within(a, BINDS.sign), <mo>{SIGNS.get(name)}</mo>, within(b!, BINDS.sign));
  if (name === 'unit' && first!.kind === 'name' && first!.name.length === 1)
    return { element: <mover accent>{[a.element, <mo key="hat">^</mo>]}</mover>, binds: BINDS.call };
  const title = name === 'sum' ? <mo>∑</mo> : <mi>{name === 'log' ? 'ln' : name}</mi>;
  const isOverSome = b && ['sum', 'mean', 'largest', 'smallest'].includes(name);
  const body = name === 'sum' && first!.kind === 'name' ? a : fenced(isOverSome ? [a] : pieces);
  const whole = row(BINDS.part, isOverSome ? <munder>{[title, b.element]}</munder> : title, body);
  if (name === 'sum') return { ...whole, binds: BINDS.product, isTall: true };
  return isOverSome ? { ...whole, isTall: true } : whole;
}

function cases(condition: Piece, yes: Piece, no: Piece): Piece {
  const line = (value: Piece, ...when: JSX.Element[]): JSX.Element => (
    <mtr>
      <mtd>{value.element}</mtd>
      <mtd>{when}</mtd>
    </mtr>
  );
  const table = (
    <mtable>
      {line(yes, word('if'), condition.element)}
      {line(no, word('otherwise'))}
    </mtable>
  );
  return { ...row(BINDS.choice, <mo>{'{'}</mo>, table), isTall: true };
}
