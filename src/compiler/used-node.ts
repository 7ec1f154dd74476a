import { fail, GraphError } from '../document/problems';
import { getOwn } from '../document/types';
import { RateError, type Value } from '../ir/value';
import type { Blame, BuildContext, UsedNode } from '../sdk/context';
import type { InputSpec, WireType } from '../sdk/ports';
import { constantSignals, receive } from './signals';

/** Builds a node inside the one at a path, which takes the blame for its faults. */
export function useNode(
  used: UsedNode,
  given: Readonly<Record<string, Value>>,
  context: BuildContext,
  path: readonly string[],
  blame: Blame,
): Readonly<Record<string, unknown>> {
  try {
    const inputs = Object.entries(used.inputs as Record<string, InputSpec>).map(([input, spec]) => {
      const value = getOwn(given, input);
      const signals = value
        ? receive({ type: value.type as WireType, value }, spec, used.title, { input })
        : constantSignals(spec.default);
      return [input, spec.type === 'text' ? spec.default : signals[0]?.value];
    });
    return used.build(Object.fromEntries(inputs), context);
  } catch (error) {
    if (!(error instanceof GraphError || error instanceof RateError)) throw error;
    const problem = error instanceof GraphError ? error.problems[0] : undefined;
    const { message, ...place } = blame(problem?.message ?? error.message, problem?.input);
    return fail(problem?.code ?? 'wrong-rate', message, { path, ...place });
  }
}
