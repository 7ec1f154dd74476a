// Who is behind an event or a death: a neighbour without whom its condition would not have held.
import { bool, EMPTY_TOTAL, float, postOrder, Value, vec3 } from '../../../src/sdk';
import type { Bool, BuildContext, Float, NeighbourSet, Numeric } from '../../../src/sdk';
import { NEAREST_SEARCHES, nearestIn } from './nearest';

/** Each takes a column. */
const MOST_SUSPECTS = 8;

interface Suspect {
  readonly species: NeighbourSet['species'];
  /** −1 where nobody there made a difference. */
  readonly id: Float;
}

/** Names the other party to this node's event of this name, which any of the conditions brings about. */
export function nameOthers(name: string, conditions: readonly Bool[], context: BuildContext): void {
  if (!context.isInGame) return;
  // A memory's next value is known only once every node is built.
  context.afterwards(() => {
    const causes = [...new Set(conditions.flatMap(alternativesOf))];
    const direct = causes.flatMap((cause) =>
      suspectsOf(cause).map((suspect) => ({ cause, ...suspect, isLate: false })),
    );
    // A bite lowers a health on one step, and the death follows on the next.
    const remembered = causes.flatMap((cause) =>
      leavesOf(cause)
        .flatMap(({ source }) => (source.kind === 'memory' && source.memory.next ? suspectsOf(source.memory.next) : []))
        .map((suspect) => ({ cause, ...suspect, isLate: true })),
    );
    [...direct, ...remembered].slice(0, MOST_SUSPECTS).forEach(({ cause, species, id, isLate }, index) => {
      const before = isLate ? context.remember(`other ${index} of ${name}`, float(-1)) : undefined;
      before?.keep(id);
      context.nameOther(name, species, cause.select(before?.value ?? id, -1));
    });
  });
}

/** The conditions of which any is enough. */
function alternativesOf(condition: Bool): Bool[] {
  const isOr = ({ source }: Value): boolean => source.kind === 'operation' && source.operation === 'or';
  const found: Bool[] = [];
  postOrder<Value>(
    [condition],
    (value) => (isOr(value) ? value.args : []),
    (value) => isOr(value) || found.push(value as Bool),
  );
  return found;
}

function plainPartsOf({ source, args }: Value): readonly Value[] {
  return source.kind === 'operation' ? args : [];
}

/** What a value is made of by plain maths. */
function leavesOf(root: Value): Value[] {
  const leaves: Value[] = [];
  postOrder([root], plainPartsOf, (value) => value.source.kind === 'operation' || leaves.push(value));
  return leaves;
}

/** One for each search that a value reads. */
function suspectsOf(root: Value): Suspect[] {
  const searches = new Map<unknown, Suspect & { readonly ifAlone: Map<Value, Value> }>();
  for (const leaf of leavesOf(root)) {
    const nearest = NEAREST_SEARCHES.get(leaf);
    const reduction = leaf.source.kind === 'reduction' ? leaf.source.reduction : undefined;
    // A mean is two sums over one set.
    const key = nearest?.id ?? reduction?.set;
    if (!key) continue;
    const search = searches.get(key) ?? {
      species: (nearest ?? reduction)!.set.species,
      id: nearest?.id ?? nearestIn(reduction!.set, vec3(0), reduction!.where.and(adds(reduction!))).id,
      ifAlone: new Map(),
    };
    searches.set(key, search);
    const empty = reduction ? EMPTY_TOTAL[reduction.how] : leaf === search.id ? -1 : 0;
    search.ifAlone.set(leaf, leaf.type === 'vec3' ? vec3(empty) : float(empty));
  }
  return [...searches.values()].slice(0, MOST_SUSPECTS).map(({ species, id, ifAlone }) => ({
    species,
    id: differs(root, replaced(root, ifAlone)).select(id, -1),
  }));
}

/** Whether a neighbour's term counts for anything. */
function adds({ how, value }: { how: string; value: Value }): Bool {
  return how === 'sum' && value.set ? differs(value, value.type === 'vec3' ? vec3(0) : float(0)) : bool(true);
}

function differs(a: Value, b: Value): Bool {
  const number = (value: Value): Numeric => (value.type === 'bool' ? (value as Bool).toFloat() : (value as Numeric));
  const gap = number(a).sub(number(b));
  return (gap.type === 'vec3' ? (gap as Value<'vec3'>).length() : (gap as Float)).eq(0).not();
}

function replaced(root: Value, leaves: ReadonlyMap<Value, Value>): Value {
  const changed = new Map(leaves);
  postOrder([root], plainPartsOf, (value) => {
    if (!plainPartsOf(value).some((part) => changed.has(part))) return;
    const args = value.args.map((arg) => changed.get(arg) ?? arg);
    changed.set(value, new Value(value.type, value.source, args, value));
  });
  return changed.get(root)!;
}
