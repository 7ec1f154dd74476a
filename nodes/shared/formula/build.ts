import { bool, float, quote, type Blame, type Bool, type BuildContext, type Value } from '../../../src/sdk';
import type { Working } from '../../../src/sdk';
import { BINDS } from './operators';
import { meaningOf, textOf, type Call, type Formula, type Term } from './terms';
import { placed } from './tokens';

/** Builds the node behind each operator, as if they were wired together. */
export function buildFormula(formula: Formula, ports: Readonly<Record<string, unknown>>, context: BuildContext): Value {
  const results = new Map<Term, Value>();
  const valueOf = (term: Term): Value => {
    const meant = meaningOf(term);
    if (meant.kind === 'name') return ports[meant.name] as Value;
    if (meant.kind === 'call') return results.get(meant)!;
    return typeof meant.value === 'boolean' ? bool(meant.value) : float(meant.value);
  };
  for (const name of formula.ports.keys()) context.explain(name, ports[name] as Value);
  const names = new Map(formula.lines.map(({ term, name }) => [term, name]));
  for (const call of formula.calls) {
    const operands = call.operands.map(valueOf);
    const result = buildCall(formula, call, operands, context);
    results.set(call, result);
    // What is made of numbers alone is plain to see.
    if (names.get(call) !== undefined || call.operands.some(({ kind }) => kind !== 'constant'))
      context.explain(names.get(call) ?? shortened(formula, call), result, workingOf(call, operands));
  }
  return valueOf(formula.lines.at(-1)!.term);
}

function workingOf({ operator }: Call, operands: readonly Value[]): Working {
  const { formula = '' } = operator.node;
  const inputs = Object.fromEntries([
    ...operands.map((value, index) => [operator.operands[index], value]),
    ...Object.entries(operator.fixed ?? {}).map(([input, value]) => [input, float(value)]),
  ]);
  return { formula: operator.isDenied ? `¬(${formula})` : formula, inputs };
}

function buildCall(formula: Formula, call: Call, operands: readonly Value[], context: BuildContext): Value {
  const { operator } = call;
  const blame: Blame = (message, input) => {
    const operand = call.operands[operator.operands.indexOf(input ?? '')];
    const span = operand?.span ?? call.mark;
    const sign = operator.binds === BINDS.part ? `.${operator.name}` : operator.name;
    const subject = operand ? `${quote(shortened(formula, operand))} does not suit ${quote(sign)}. ` : '';
    return { message: placed(formula.source, span, subject + message), input: 'expression', span };
  };
  const { inputs } = workingOf(call, operands);
  const result = context.use(operator.node, inputs, blame)[operator.output] as Value;
  if (operator.reduces && operands.every(({ set }) => !set)) {
    const message = `${quote(shortened(formula, call))} is zero, since nothing in it is a value per neighbour. Wire one in from Each Neighbour.`;
    context.warn(placed(formula.source, call.span, message), { input: 'expression', when: bool(true) });
  }
  if (operator.isDenied) return (result as Bool).not();
  return operator.reduces || operator.binds === BINDS.part ? result : withRateOf(operands, result);
}

/** Constants fold away, as in `d ^ 0`, but what was worked out for each neighbour must stay so. */
function withRateOf(operands: readonly Value[], result: Value): Value {
  return operands.reduce((kept, operand) => {
    if ((operand.varies & ~kept.varies) === 0) return kept;
    return (operand.type === 'bool' ? (operand as Bool) : operand.isFinite()).select(kept, kept);
  }, result);
}

const LONGEST = 56;

function shortened(formula: Formula, { span: { start, end } }: Term): string {
  if (end - start <= LONGEST) return textOf(formula, { start, end });
  const half = LONGEST / 2 - 2;
  return `${textOf(formula, { start, end: start + half })} … ${textOf(formula, { start: end - half, end })}`;
}
