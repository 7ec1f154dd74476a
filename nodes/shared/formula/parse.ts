import { formatCount, quote, type Problem, type Span } from '../../../src/sdk';
import { unexpected, unknownFunction } from './hints';
import { BINDS, CHOICE, FUNCTIONS, INFIXES, NEGATIVE, NOT, PARTS, signatureOf, type Operator } from './operators';
import { FORMULA_LIMITS, type Call, type Formula, type Line, type Term } from './terms';
import { CONSTANTS, isPortName, placed, tokensOf, type Token } from './tokens';

const FLOAT_MAX = 3.4e38;
const MOST_REMEMBERED = 200;
/** Every edit of a graph asks for each of its formulas again. */
const remembered = new Map<string, Formula>();

/** Never throws: a fault is the result's `error`. */
export function parseFormula(source: string): Formula {
  if (source.length > FORMULA_LIMITS.characters) {
    const message = `The formula is longer than the limit of ${formatCount(FORMULA_LIMITS.characters)} characters.`;
    const span = { start: FORMULA_LIMITS.characters, end: source.length };
    const error: Problem = { severity: 'error', code: 'limit', message, input: 'expression', span };
    return { source, lines: [], calls: [], ports: new Map(), error };
  }
  if (!remembered.has(source)) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(source, new Parser(source).parse());
  }
  return remembered.get(source)!;
}

class Fault {
  constructor(readonly problem: Problem) {}
}

const spanning = (first: Span, last: Span): Span => ({ start: first.start, end: last.end });

/** Climbs by how tightly operators bind. A chain such as a + b + c is a loop, so only nesting uses the stack. */
class Parser {
  private readonly tokens: readonly Token[];
  private readonly calls: Call[] = [];
  private readonly ports = new Map<string, Span[]>();
  private readonly defined = new Map<string, Line>();
  private at = 0;
  private depth = -1;

  constructor(private readonly source: string) {
    this.tokens = tokensOf(source);
  }

  parse(): Formula {
    const { source, calls, ports } = this;
    try {
      return { source, lines: this.lines(), calls, ports };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.guessLaterPorts();
      return { source, lines: [], calls, ports, error: error.problem };
    }
  }

  private get next(): Token {
    return this.tokens[this.at]!;
  }

  private get previous(): Token {
    return this.tokens[this.at - 1] ?? this.next;
  }

  private take(mark: string): boolean {
    if (this.next.text !== mark) return false;
    this.at++;
    return true;
  }

  private lines(): Line[] {
    const lines: Line[] = [];
    for (;;) {
      while (this.next.kind === 'break') this.at++;
      if (this.next.kind === 'end') break;
      const before = lines.at(-1);
      if (before && before.name === undefined)
        this.fail(before.span, 'Only the last line is the value. Give this one a name, as in "a = …".');
      lines.push(this.line());
    }
    if (lines.length === 0) this.fail(this.next, 'The formula is empty. Type a value, such as "a * b".');
    return lines;
  }

  private line(): Line {
    const first = this.next;
    const name = first.kind === 'name' && this.tokens[this.at + 1]!.text === '=' ? first.text : undefined;
    if (name !== undefined && CONSTANTS.has(name)) this.fail(first, `${quote(name)} has a value already.`);
    if (name !== undefined) this.at += 2;
    const term = this.term(BINDS.choice);
    const { next } = this;
    if (next.text === ')') this.fail(next, 'This bracket was never opened.');
    if (next.kind !== 'break' && next.kind !== 'end') this.fail(next, unexpected(next, this.previous, 'An operator'));
    const line = { name, term, span: spanning(first, name === undefined ? this.previous : first) };
    if (name !== undefined) this.defined.set(name, line);
    return line;
  }

  /** A value, with all the operators after it that bind at least this tightly. */
  private term(loosest: number): Term {
    if (++this.depth > FORMULA_LIMITS.depth)
      this.fail(this.next, `This is nested deeper than the limit of ${FORMULA_LIMITS.depth}.`, 'limit');
    // A line goes on where it ends in an operator.
    while (this.next.text === '\n') this.at++;
    const first = this.next;
    let term = this.prefixed(loosest);
    let hasCompared = false;
    for (let infix = this.nextInfix(); infix && infix.binds >= loosest; infix = this.nextInfix()) {
      const mark = this.tokens[this.at++]!;
      if (infix.binds === BINDS.comparison && hasCompared)
        this.fail(mark, 'Comparisons cannot be chained. Write "a < b and b < c".');
      hasCompared = infix.binds === BINDS.comparison;
      term = this.call(infix, mark, first, [term, ...this.laterOperands(infix)]);
    }
    this.depth--;
    return term;
  }

  private nextInfix(): Operator | undefined {
    return this.next.text === '?' ? CHOICE : INFIXES.get(this.next.text);
  }

  private laterOperands(infix: Operator): Term[] {
    if (infix !== CHOICE) return [this.term(infix.binds === BINDS.power ? BINDS.sign : infix.binds + 1)];
    const yes = this.term(BINDS.choice);
    if (!this.take(':')) this.fail(this.next, unexpected(this.next, this.previous, 'A ":" and the value for no'));
    return [yes, this.term(BINDS.choice)];
  }

  private prefixed(loosest: number): Term {
    const first = this.next;
    if (this.take('not')) {
      if (loosest > BINDS.not) this.fail(first, 'Put brackets round "not" and what it denies.');
      return this.call(NOT, first, first, [this.term(BINDS.not)]);
    }
    if (this.take('-')) return this.call(NEGATIVE, first, first, [this.term(BINDS.sign)]);
    let term = this.single();
    while (this.take('.')) {
      const mark = this.next;
      const part = PARTS.get(mark.text) ?? this.fail(mark, 'A vector has the parts .x, .y and .z.');
      this.at++;
      term = this.call(part, mark, first, [term]);
    }
    return term;
  }

  private single(): Term {
    const token = this.next;
    const { kind, text } = token;
    if (this.take('(')) {
      const term = this.term(BINDS.choice);
      if (this.next.text === ',') this.fail(this.next, 'A vector is written vec(x, y, z).');
      this.close(token);
      return term;
    }
    if (kind === 'stray' || text === '**') this.fail(token, unexpected(token, token, ''));
    if (kind === 'end') this.fail(token, `A value should come after ${quote(this.lastWritten().text)}.`);
    if (kind !== 'number' && kind !== 'name') this.fail(token, `A value should come before ${quote(text)}.`);
    this.at++;
    const span = spanning(token, token);
    if (kind === 'number') {
      if (Number(text) > FLOAT_MAX) this.fail(token, `${quote(text)} is too large for a 32-bit number.`, 'bad-value');
      return { kind: 'constant', span, value: Number(text) };
    }
    if (this.next.text === '(') return this.called(token);
    if (CONSTANTS.has(text)) return { kind: 'constant', span, value: CONSTANTS.get(text)!, name: text };
    const line = this.defined.get(text);
    if (line) return { kind: 'name', span, name: text, line };
    if (!isPortName(text)) this.fail(token, `${quote(text)} names the formula's own text. Choose another name.`);
    if (!this.notePort(token))
      this.fail(token, `The formula has more than the limit of ${FORMULA_LIMITS.names} free names.`, 'limit');
    return { kind: 'name', span, name: text };
  }

  private called(name: Token): Term {
    const { text } = name;
    const isValue = this.ports.has(text) || this.defined.has(text) || CONSTANTS.has(text);
    const operator = FUNCTIONS.get(text) ?? this.fail(name, unknownFunction(text, isValue));
    const opening = this.tokens[this.at++]!;
    const operands: Term[] = [];
    if (this.next.text !== ')')
      do operands.push(this.term(BINDS.choice));
      while (this.take(','));
    this.close(opening);
    const { fewest } = operator;
    const most = operator.operands.length;
    if (operands.length < fewest || operands.length > most) {
      const count = fewest < most ? `${fewest} or ${most} values` : most > 1 ? `${most} values` : '1 value';
      this.fail(name, `${signatureOf(operator)} takes ${count}, not ${operands.length}.`);
    }
    return this.call(operator, name, name, operands);
  }

  private close(opening: Token): void {
    if (this.take(')')) return;
    if (this.next.kind === 'end') this.fail(opening, 'This bracket is never closed.');
    this.fail(this.next, unexpected(this.next, this.previous, 'A closing bracket'));
  }

  private call(operator: Operator, mark: Token, first: Token, operands: readonly Term[]): Call {
    if (this.calls.length >= FORMULA_LIMITS.operations) {
      const limit = formatCount(FORMULA_LIMITS.operations);
      this.fail(mark, `The formula has more than the limit of ${limit} operations.`, 'limit');
    }
    const span = spanning(first, this.previous);
    this.calls.push({ kind: 'call', span, operator, mark: spanning(mark, mark), operands });
    return this.calls.at(-1)!;
  }

  /** False past the limit. */
  private notePort(token: Token): boolean {
    const uses = this.ports.get(token.text) ?? [];
    if (uses.length === 0 && this.ports.size >= FORMULA_LIMITS.names) return false;
    uses.push(spanning(token, token));
    this.ports.set(token.text, uses);
    return true;
  }

  /** The names after a fault stay ports, so that they do not come and go as the formula is typed. */
  private guessLaterPorts(): void {
    const { tokens } = this;
    const named = tokens.filter((_, index) => tokens[index + 1]?.text === '=').map(({ text }) => text);
    const defined = new Set(named);
    for (let at = this.at; at < tokens.length - 1; at++) {
      const token = tokens[at]!;
      const isFree = tokens[at + 1]!.text !== '(' && tokens[at - 1]?.text !== '.' && !defined.has(token.text);
      if (isFree && isPortName(token.text)) this.notePort(token);
    }
  }

  private lastWritten(): Token {
    return this.tokens.findLast(({ kind }) => kind !== 'end' && kind !== 'break')!;
  }

  private fail({ start, end }: Span, message: string, code: Problem['code'] = 'syntax'): never {
    const span = { start, end };
    const placedMessage = placed(this.source, span, message);
    throw new Fault({ severity: 'error', code, message: placedMessage, input: 'expression', span });
  }
}
