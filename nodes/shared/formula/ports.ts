import { getOwn, input, isWire, type InputEntry, type InputSpec, type WireType } from '../../../src/sdk';
import { CHOICE } from './operators';
import { FORMULA_LIMITS, meaningOf, type Formula, type Term } from './terms';
import { isPortName } from './tokens';

export type Written = Readonly<Record<string, InputEntry>>;

/**
 * An input for each free name, and then for each name that has only a wire or a value. Those are kept, since the
 * formula may be half typed.
 */
export function portsOf(formula: Formula, written: Written): Record<string, InputSpec> {
  const wanted = wantedTypes(formula);
  const used = [...formula.ports.keys()].map((name) => [name, portFor(name, wanted.get(name), getOwn(written, name))]);
  const spare = spareNames(formula, written).map((name) => [
    name,
    { ...portFor(name, undefined, written[name]), isForEditor: true },
  ]);
  return Object.fromEntries([...used, ...spare]);
}

export function spareNames({ ports }: Formula, written: Written): string[] {
  return Object.keys(written)
    .filter((name) => !ports.has(name) && isPortName(name))
    .slice(0, FORMULA_LIMITS.names);
}

/** A value of the wrong type is let in, so that the error is at the character that cannot take it. */
function portFor(label: string, wanted: WireType | undefined, entry: InputEntry | undefined): InputSpec {
  const isNumeric = typeof entry === 'number' || Array.isArray(entry);
  if (typeof entry === 'boolean' || (wanted === 'bool' && !isNumeric)) return input.bool(false, { label });
  if (wanted === 'vec3' && !isWire(entry) && typeof entry !== 'number') return input.vector([0, 0, 0], { label });
  if (wanted === 'float' && !isWire(entry) && !Array.isArray(entry)) return input.float(0, { label });
  return input.number(wanted === 'vec3' ? [0, 0, 0] : 0, { label, keepsBool: true });
}

/** What the operators that are given a port ask it to be. A yes or no can serve as a number too, so it wins. */
function wantedTypes({ calls }: Formula): Map<string, WireType> {
  const ofPorts = new Map<string, WireType>();
  const ofCalls = new Map<Term, WireType>();
  for (const call of calls.toReversed()) {
    const { node, operands } = call.operator;
    for (const [index, operand] of call.operands.entries()) {
      const isBranch = call.operator === CHOICE && index > 0;
      const type = isBranch ? ofCalls.get(call) : (node.inputs[operands[index]!]!.type as WireType);
      const meant = meaningOf(operand);
      if (type === undefined || type === 'number') continue;
      if (meant.kind !== 'name') ofCalls.set(meant, type);
      else if (ofPorts.get(meant.name) !== 'bool') ofPorts.set(meant.name, type);
    }
  }
  return ofPorts;
}

/** As much as the text tells. The rest is known once the ports are wired. */
export function resultType({ lines }: Formula): WireType {
  const typeOf = (term: Term, choices: number): WireType => {
    const meant = meaningOf(term);
    if (meant.kind === 'constant') return typeof meant.value === 'boolean' ? 'bool' : 'float';
    if (meant.kind === 'name') return 'any';
    const { operator, operands } = meant;
    if (operator !== CHOICE) return operator.node.outputs[operator.output]!;
    const branches = operands.slice(1).map((branch) => (choices > 0 ? typeOf(branch, choices - 1) : 'any'));
    if (branches.every((type) => type === 'bool')) return 'bool';
    return branches.every((type) => type === 'bool' || type === 'any') ? 'any' : 'number';
  };
  return lines.length > 0 ? typeOf(lines.at(-1)!.term, 4) : 'any';
}
