import { didYouMean, getOwn, quote, type Problem, type Span } from '../../../src/sdk';
import { spareNames, type Written } from './ports';
import { meaningOf, type Formula, type Line, type Term } from './terms';
import { placed } from './tokens';

/** Of each kind. */
const MOST_WARNINGS = 8;

/** What a formula that can be worked out is unlikely to mean. */
export function warningsOf(formula: Formula, written: Written): Problem[] {
  const { source, ports, lines } = formula;
  const at = (span: Span, code: Problem['code'], message: string, input = 'expression'): Problem => ({
    severity: 'warning',
    code,
    message: input === 'expression' ? placed(source, span, message) : message,
    input,
    span,
  });
  const few = <T>(items: readonly T[]): T[] => items.slice(0, MOST_WARNINGS);
  const spare = few(spareNames(formula, written));
  const unset = few([...ports.keys()].filter((name) => getOwn(written, name) === undefined));
  return [
    ...few(radians(formula)).map((span) =>
      at(span, 'bad-value', 'sin and cos take degrees, and pi is only 3.14 of them. For half a turn, write 180.'),
    ),
    ...unset.map((name) => {
      const later = lines.some((line) => line.name === name) ? ' A line gives a name only to those below it.' : '';
      const hint =
        later || (name === 'e' ? ' For e to a power, write exp(…).' : name.length > 2 ? didYouMean(name, spare) : '');
      return at(
        ports.get(name)![0]!,
        'bad-value',
        `${quote(name)} has no wire and no value, so it is zero.${hint}`,
        name,
      );
    }),
    ...spare.map((input): Problem => {
      const message = `The formula does not use ${quote(input)}, so this has no effect. Use it, or remove it.`;
      return { severity: 'warning', code: 'no-effect', message, input };
    }),
    ...few(unusedLines(formula)).map(({ name, span }) =>
      at(span, 'no-effect', `No later line uses ${quote(name)}, so it has no effect. The last line is the value.`),
    ),
  ];
}

/** Each `pi` that reaches a sine or a cosine. */
function radians({ calls }: Formula): Span[] {
  const inside = new Map<Term, Span | undefined>();
  const found = new Set<Span>();
  for (const call of calls) {
    const pi = call.operands
      .map(meaningOf)
      .map((term) => (term.kind === 'constant' && term.name === 'pi' ? term.span : inside.get(term)))
      .find((span) => span !== undefined);
    if (pi && ['sin', 'cos'].includes(call.operator.name)) found.add(pi);
    inside.set(call, pi);
  }
  return [...found];
}

function unusedLines({ lines, calls }: Formula): Line[] {
  const terms = [...lines.map(({ term }) => term), ...calls.flatMap(({ operands }) => operands)];
  const used = new Set(terms.map((term) => term.kind === 'name' && term.line));
  return lines.slice(0, -1).filter((line) => !used.has(line));
}
