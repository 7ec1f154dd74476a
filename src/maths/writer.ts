import { BINDS, CHOICE, INFIXES, NEGATIVE, NOT, type Operator } from '../../nodes/shared/formula/operators';
import { FORMULA_LIMITS } from '../../nodes/shared/formula/terms';
import { isPortName } from '../../nodes/shared/formula/tokens';
import { fail } from '../document/problems';
import { postOrder } from '../ir/walk';
import type { Maths, Operation, Quantity, Unknown } from './maths';

/** With room for the brackets and signs of a value such as `(-2)` or `vec(-1, 0, 0)`. */
const DEEPEST = FORMULA_LIMITS.depth - 4;
const LONGEST_NAME = 24;

interface Text {
  readonly text: string;
  readonly binds: number;
  /** No less than how deep the parser goes for it. A name or a number has none. */
  readonly depth?: number;
}

/** Writes maths as a formula that parses back to the same operations in the same order. */
export class FormulaWriter {
  /** What each unknown was called. */
  readonly unknowns = new Map<Unknown, string>();
  private readonly lines: string[] = [];
  private readonly taken = new Set<string>();
  private readonly texts = new Map<Maths, Text>();
  private readonly operands = new Map<Maths, readonly Maths[]>();
  private readonly uses = new Map<Maths, number>();
  private readonly named = new Set<Maths>();

  /**
   * The operations among `mentioned` get names, so that words outside the formula can refer to them. A line that would
   * be longer than `widest`, or nested too deep to parse, has its longest part taken out to a line above.
   */
  constructor(
    private readonly value: Maths,
    mentioned: readonly Maths[] = [],
    private readonly widest = Infinity,
  ) {
    const order: Maths[] = [];
    postOrder(
      [...mentioned, value],
      (maths) => this.noteOperands(maths),
      (maths) => order.push(maths),
      () => fail('cycle', 'These nodes feed each other in a cycle. Cut one of the wires first.'),
    );
    const unknowns = order.filter((maths) => maths.kind === 'unknown');
    for (const each of unknowns.sort((a, b) => Number('fullerHint' in a) - Number('fullerHint' in b)))
      this.unknowns.set(each, this.freeName(this.taken.has(each.hint) ? (each.fullerHint ?? each.hint) : each.hint));
    for (const maths of order) {
      this.texts.set(maths, this.write(maths));
      if (maths.kind !== 'operation' || (maths === value && !mentioned.includes(maths))) continue;
      const isPartOfName = maths.operator.binds === BINDS.part && !this.textOf(maths).includes('(');
      const isShared = this.uses.get(maths)! > 1 && !isPartOfName;
      if (maths.isNamed || isShared || mentioned.includes(maths)) this.giveLine(maths);
    }
  }

  /** The whole formula. Its last line is given a name, if there is one and it is free. */
  formula(name?: string): string {
    const isLastLine = this.lines.at(-1)?.startsWith(`${this.textOf(this.value)} = `);
    const start = name !== undefined && isPortName(name) && !this.taken.has(name) ? `${name} = ` : '';
    return [...this.lines, ...(isLastLine ? [] : [start + this.textOf(this.value)])].join('\n');
  }

  textOf(maths: Maths): string {
    return this.texts.get(maths)!.text;
  }

  private noteOperands(maths: Maths): readonly Maths[] {
    const operands = maths.kind === 'operation' ? maths.operands() : [];
    this.operands.set(maths, operands);
    for (const operand of operands) this.uses.set(operand, (this.uses.get(operand) ?? 0) + 1);
    return operands;
  }

  private write(maths: Maths): Text {
    if (maths.kind === 'quantity') return quantityText(maths.value);
    if (maths.kind === 'unknown') return { text: this.unknowns.get(maths)!, binds: BINDS.call };
    const [operator, operands] = this.simplest(maths);
    const movable = operands
      .filter((operand) => operand.kind === 'operation')
      .sort((a, b) => this.textOf(a).length - this.textOf(b).length);
    for (;;) {
      const parts = operands.map((operand) => this.texts.get(operand)!);
      const text = joined(operator, parts);
      const depth = depthOf(operator, parts);
      const fits = text.length <= this.widest && depth <= DEEPEST;
      if (fits || movable.length === 0) return { text, binds: operator.binds, depth };
      this.giveLine(movable.pop()!);
    }
  }

  /** A Not after a comparison is one sign, as in `a <= b`. */
  private simplest(maths: Operation): [Operator, readonly Maths[]] {
    const operands = this.operands.get(maths)!;
    const [first] = operands;
    if (maths.operator !== NOT || first?.kind !== 'operation' || this.named.has(first))
      return [maths.operator, operands];
    const { node, binds, isDenied } = first.operator;
    const opposite = [...INFIXES.values()].find((each) => each.node === node && each.isDenied);
    return opposite && binds === BINDS.comparison && !isDenied
      ? [opposite, this.operands.get(first)!]
      : [NOT, operands];
  }

  private giveLine(maths: Operation): void {
    if (this.named.has(maths)) return;
    const name = this.freeName(maths.hint);
    this.named.add(maths);
    this.lines.push(`${name} = ${this.textOf(maths)}`);
    this.texts.set(maths, { text: name, binds: BINDS.call });
  }

  private freeName(hint: string): string {
    const base = nameFrom(hint);
    let name = base;
    for (let suffix = 2; this.taken.has(name); suffix++) name = `${base}${suffix}`;
    this.taken.add(name);
    return name;
  }
}

/** The words of a title, run together as a name that a formula can use. */
export function nameFrom(title: string): string {
  const words =
    title.replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase()).match(/[\p{L}\p{M}\p{Nd}_]+/gu) ?? [];
  const joinedUp = words.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word));
  const name = joinedUp.join('').slice(0, LONGEST_NAME);
  return isPortName(name) ? name : 'value';
}

function quantityText(value: Quantity): Text {
  if (typeof value === 'object')
    return { text: `vec(${value.map((part) => quantityText(part).text).join(', ')})`, binds: BINDS.call };
  if (typeof value === 'number' && (value < 0 || Object.is(value, -0)))
    return { text: `-${quantityText(-value).text}`, binds: BINDS.sign };
  return { text: value === Math.PI ? 'pi' : String(value), binds: BINDS.call };
}

/** An operand is a level down, and its brackets are another. But a chain such as `a + b + c` is all on one level. */
function depthOf(operator: Operator, parts: readonly Text[]): number {
  const isChain = INFIXES.get(operator.name) === operator;
  const depths = parts.map(({ binds, depth = 0 }, index) => {
    const brackets = operator.binds !== BINDS.call && binds <= operator.binds ? 1 : 0;
    return isChain && index === 0 && binds === operator.binds && binds !== BINDS.power && binds !== BINDS.comparison
      ? depth
      : depth + 1 + brackets;
  });
  return Math.max(...depths);
}

function joined(operator: Operator, parts: readonly Text[]): string {
  const { name, binds } = operator;
  const at = (index: number, loosest: number): string => {
    const { text, binds: own } = parts[index]!;
    return own < loosest ? `(${text})` : text;
  };
  if (binds === BINDS.call) return `${name}(${parts.map(({ text }) => text).join(', ')})`;
  // The point after a number would be read as its own.
  if (binds === BINDS.part) return `${/^\d/.test(parts[0]!.text) ? at(0, Infinity) : at(0, binds)}.${name}`;
  if (operator === CHOICE) return `${at(0, binds + 1)} ? ${at(1, binds + 1)} : ${at(2, binds)}`;
  if (operator === NOT) return `not ${at(0, binds)}`;
  if (operator === NEGATIVE) return `-${at(0, binds + 1)}`;
  if (binds === BINDS.power) return `${at(0, binds + 1)}^${at(1, BINDS.sign)}`;
  return `${at(0, binds === BINDS.comparison ? binds + 1 : binds)} ${name} ${at(1, binds + 1)}`;
}
