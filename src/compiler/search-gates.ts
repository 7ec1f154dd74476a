// A search whose result is multiplied by zero, or is on the side of a choice that is not taken, need not be made.
import { bool, type Bool, type Procedure, type Value } from '../ir/value';

/** A condition on the way from a search to the writes: that a factor is not zero, or that a choice goes one way. */
interface Gate {
  /** The product or the choice. */
  readonly user: Value;
  readonly condition: Value;
  readonly isOpenWhen: boolean;
}

/** A value counts when all the gates of any one way are open. */
type Ways = readonly (readonly Gate[])[];

const ALWAYS: Ways = [[]];
/** Dropping a gate is always safe, so these bound the work and the code. */
const MOST_WAYS = 8;
const MOST_GATES = 4;

export class SearchGates {
  private readonly ways = new Map<Value | Procedure, Ways>();
  /** For each product that shuts a search off, its factor. */
  private readonly factors = new Map<Value, Value>();

  /** `searching` has the values that depend on a search, each after its inputs. */
  constructor(roots: readonly Value[], searching: ReadonlySet<Value>, inputsOf: (value: Value) => readonly Value[]) {
    const { ways } = this;
    for (const root of roots) ways.set(root, ALWAYS);
    for (const user of [...searching].reverse()) {
      const own = ways.get(user)!;
      const inputs = inputsOf(user);
      const { source } = user;
      if (source.kind === 'procedure') ways.set(source.procedure, either(ways.get(source.procedure), own));
      if (isSearch(user))
        for (const gate of own.flat()) if (gate.condition.type === 'float') this.factors.set(gate.user, gate.condition);
      inputs.forEach((input, index) => {
        if (!searching.has(input)) return;
        const gate = inputs === user.args ? gateOf(user, index) : undefined;
        const isKnownFirst = gate !== undefined && !searching.has(gate.condition);
        const onward = isKnownFirst ? own.map((way) => [gate, ...way].slice(0, MOST_GATES)) : own;
        ways.set(input, either(ways.get(input), onward));
      });
    }
  }

  /** Whether a reduction or a procedure counts for this agent on this step. It depends on no search. */
  isNeeded(search: Value | Procedure): Bool {
    const isOpen = ({ condition, isOpenWhen }: Gate): Bool => {
      const holds = condition.type === 'float' ? condition.eq(0).not() : (condition as Bool);
      return isOpenWhen ? holds : holds.not();
    };
    return (this.ways.get(search) ?? ALWAYS)
      .map((way) => way.reduce((all, gate) => all.and(isOpen(gate)), bool(true)))
      .reduce((any, way) => any.or(way));
  }

  /** A search that was not made may leave an infinity, so such a product must be zero when this factor is. */
  factorOf(product: Value): Value | undefined {
    return this.factors.get(product);
  }
}

export function isSearch({ source }: Value): boolean {
  return source.kind === 'reduction' || (source.kind === 'procedure' && source.procedure.sets.length > 0);
}

function gateOf(user: Value, index: number): Gate | undefined {
  const { source, args } = user;
  if (source.kind !== 'operation') return undefined;
  if (source.operation === 'select' && index > 0) return { user, condition: args[0]!, isOpenWhen: index === 1 };
  const factor = source.operation === 'multiply' ? args[1 - index]! : undefined;
  return factor?.type === 'float' && factor.source.kind !== 'constant'
    ? { user, condition: factor, isOpenWhen: true }
    : undefined;
}

function either(first: Ways | undefined, second: Ways): Ways {
  if (!first || first === second) return second;
  if (first === ALWAYS || second === ALWAYS) return ALWAYS;
  const covers = (way: readonly Gate[], other: readonly Gate[]): boolean => way.every((gate) => other.includes(gate));
  const added = second.filter((way) => !first.some((other) => covers(other, way)));
  if (added.length === 0) return first;
  const all = [...first.filter((way) => !added.some((other) => covers(other, way))), ...added];
  return all.length <= MOST_WAYS ? all : [all[0]!.filter((gate) => all.every((way) => way.includes(gate)))];
}
