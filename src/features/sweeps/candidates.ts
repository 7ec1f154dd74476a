import { getOwn, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import { titleOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import type { InputSpec } from '../../sdk/ports';
import { roleOf } from '../../sdk/roles';
import type { Sweep, Varied } from '../../study/sweep';

const VARIABLE_TYPES = ['float', 'number', 'vec3', 'bool', 'choice'];
/** The inputs that most sweeps are about. */
export const USUAL = /\.(value|weight)$/;

export interface Candidate extends Varied {
  readonly label: string;
}

/** Every typed-in input, with values to start from. */
export function candidatesIn(store: EditorStore): Candidate[] {
  return Object.entries(store.document.value.nodes).flatMap(([id, node]) =>
    Object.entries(store.definitionOf(node)?.inputs ?? {}).flatMap(([name, spec]) => {
      const entry = getOwn(node.inputs, name) ?? spec.default;
      if (entry === undefined || isWire(entry) || !VARIABLE_TYPES.includes(spec.type)) return [];
      if (roleOf(node, store.library) === 'parameter' && name !== 'value') return [];
      const label = `${titleOf(store, id, store.document.value)}: ${id}.${name}`;
      return [{ input: `${id}.${name}`, label, values: valuesAround(entry, spec) }];
    }),
  );
}

function valuesAround(
  now: Json,
  { type, options, min = -Infinity, max = Infinity, integer }: InputSpec,
): readonly Json[] {
  if (options || type === 'bool') return options ?? [false, true];
  if (typeof now !== 'number') return [now];
  const values = [0.25, 0.5, 1, 2, 4].map((factor) => Math.min(max, Math.max(min, (now || 1) * factor)));
  return [...new Set(integer ? values.map(Math.round) : values)];
}

export function firstSweep(store: EditorStore): Sweep {
  const candidates = candidatesIn(store);
  const first = candidates.find(({ input }) => USUAL.test(input)) ?? candidates[0];
  return { vary: first ? [{ input: first.input, values: first.values }] : [], steps: 1000, seeds: 5 };
}
