import { library } from '../../../nodes';
import { readLiteral } from '../../compiler/literals';
import { overrideInput, placeFor, type InputPlace } from '../../compiler/override';
import { shownSpec } from '../../compiler/slider-spec';
import { setInput } from '../../document/edits';
import { fail, orElse, within } from '../../document/problems';
import { getOwn, type GraphDocument, type Pair } from '../../document/types';
import { isWire, referencesOf, resolveReference } from '../../document/wires';
import { clamp } from '../../geometry/clamp';
import type { InputSpec } from '../../sdk/ports';
import { roleOf } from '../../sdk/roles';
import { inputNamed } from '../setting';
import type { AxisShape } from './axis';
import type { Values } from './trials';

export const MOST_FREE = 16;
/** A range whose ends differ by more than this factor is searched on a logarithmic scale. */
const WIDE = 10;

/** An input that a search may move. */
export interface Free {
  /** `NODE.INPUT`. */
  readonly input: string;
  readonly low: number;
  readonly high: number;
}

export interface FreeValue extends Free, AxisShape {
  /** Where its value is written: in the input, or in the slider that feeds only that. */
  readonly place: InputPlace;
  /** What the graph has there. With none, a wire is there, which a value will replace. */
  readonly own: number | undefined;
}

interface NumberInput {
  readonly place: InputPlace;
  readonly spec: InputSpec;
  readonly own: number | undefined;
}

/** Finds `NODE.INPUT`. A slider takes on the limits of the inputs that it feeds. Throws a `GraphError`. */
export function numberInput(document: GraphDocument, target: string): NumberInput {
  const named = inputNamed(document, target);
  const place = placeFor(document, library, { node: named.id, input: named.input }, 0);
  const node = document.nodes[place.node]!;
  const declared = inputNamed(document, `${place.node}.${place.input}`).spec;
  const entry = getOwn(node.inputs, place.input) ?? declared?.default;
  if (!declared || declared.many || !['float', 'number'].includes(declared.type) || Array.isArray(entry))
    fail('bad-value', 'Only an input that holds one number can be tuned.');
  if (declared.isForEditor) fail('bad-value', 'This input has no effect on a run.');
  const shown = shownSpec(node, library.get(node.type), place.input, declared);
  const fed = roleOf(node, library) === 'parameter' ? inputsFedBy(document, place.node).map(({ spec }) => spec) : [];
  const limits = [shown, ...fed];
  const spec = {
    ...shown,
    min: Math.max(...limits.map(({ min = -Infinity }) => min)),
    max: Math.min(...limits.map(({ max = Infinity }) => max)),
    integer: limits.some(({ integer }) => integer),
  };
  return { place, spec, own: typeof entry === 'number' && !isWire(entry) ? entry : undefined };
}

export function inputsFedBy(document: GraphDocument, source: string): (InputPlace & { spec: InputSpec })[] {
  return Object.entries(document.nodes).flatMap(([node, { inputs = {}, muted }]) =>
    Object.entries(muted ? {} : inputs).flatMap(([input, entry]) => {
      if (!referencesOf(entry).some((each) => resolveReference(document, each).node === source)) return [];
      const spec = getOwn(library.get(document.nodes[node]!.type)?.inputs, input);
      return { node, input, spec: spec ?? { type: 'any' as const } };
    }),
  );
}

/** What its slider covers, widened to hold its value. An input with no slider gets a range around its value. */
export function usualRange({ spec, own = 0 }: NumberInput, factor = 1): Pair {
  const { min = -Infinity, max = Infinity } = spec;
  const range = spec.range?.map((end) => (factor === 1 ? end : Number((end * factor).toPrecision(2)))) as
    | Pair
    | undefined;
  const reach = 4 * Math.abs(own) || 10;
  const [low, high] = range ?? (max - min <= 1000 ? [min, max] : [own < 0 ? -reach : 0, own < 0 ? 0 : reach]);
  return [Math.max(min, own < low ? own : low), Math.min(max, own > high ? own + Math.abs(own) : high)];
}

/** Each value once, with the range of the first list that has it. */
export function joinedFree(document: GraphDocument, ...lists: (readonly Free[])[]): Free[] {
  const placeOf = ({ input }: Free): string =>
    orElse(
      () => JSON.stringify(numberInput(document, input).place),
      () => input,
    );
  const all = lists.flat();
  const places = all.map(placeOf);
  return all.filter((_, index) => places.indexOf(places[index]!) === index).slice(0, MOST_FREE);
}

/** Throws a `GraphError` that names the input, if one cannot move over its range. */
export function freeValuesOf(document: GraphDocument, free: readonly Free[]): FreeValue[] {
  if (free.length === 0) fail('bad-value', 'Choose at least one value that may move.');
  if (free.length > MOST_FREE) fail('limit', `At most ${MOST_FREE} values may move.`);
  const taken = new Set<string>();
  return free.map(({ input, ...given }) =>
    within(input, () => {
      const { place, spec, own } = numberInput(document, input);
      if (taken.has(`${place.node}.${place.input}`)) fail('bad-value', 'This value is set free twice.');
      taken.add(`${place.node}.${place.input}`);
      if (!(given.low < given.high)) fail('bad-value', 'The low end of its range must be below the high end.');
      const isWhole = spec.integer === true;
      const [low, high] = isWhole ? [Math.ceil(given.low), Math.floor(given.high)] : [given.low, given.high];
      if (low > high) fail('bad-value', 'It takes whole numbers, and its range holds none.');
      for (const end of [low, high]) readLiteral(spec, end, {});
      return { input, place, own, low, high, isWhole, knee: kneeOf([low, high], spec, own) };
    }),
  );
}

/** Weights and lengths act by their ratios, so small values need as much of the search as large ones. */
function kneeOf([low, high]: Pair, { range, max = Infinity, integer }: InputSpec, own = 0): number | undefined {
  const largest = Math.max(-low, high);
  const smallest = Math.max(low, -high, 0);
  // An angle or a share has a top, and is even up to it.
  if (largest <= WIDE * smallest || (max <= 360 && smallest === 0)) return undefined;
  const usual = Math.min(largest, range ? range[1] - range[0] : WIDE ** 2) / WIDE;
  return Math.max(integer ? 1 : largest * 1e-6, smallest || Math.min(usual, Math.abs(own) || usual));
}

export function startOf(free: readonly FreeValue[]): Values {
  return free.map(({ own, low, high, isWhole }) => {
    const value = own ?? (low + high) / 2;
    return clamp(isWhole ? Math.round(value) : value, low, high);
  });
}

/** A slider grows to hold its new value. A value that has not moved is left as it was written. */
export function withValues(document: GraphDocument, free: readonly FreeValue[], values: Values): GraphDocument {
  return free.reduce((before, { place, low, high }, index) => {
    const value = values[index]!;
    const { spec, own } = numberInput(before, `${place.node}.${place.input}`);
    if (value === own) return before;
    const after = overrideInput(before, library, place, value);
    if (roleOf(before.nodes[place.node]!, library) !== 'parameter' || !spec.range) return after;
    if (value < spec.range[0]) return setInput(after, place.node, 'low', low);
    return value > spec.range[1] ? setInput(after, place.node, 'high', high) : after;
  }, document);
}
