import { warning, type Problem } from '../../document/problems';
import type { InputSpec } from '../../sdk/ports';
import type { FlatGraph } from '../expand';

/** The input by which a mask takes its one feature. */
export function maskedInput(inputs: Readonly<Record<string, InputSpec>>): string | undefined {
  return Object.keys(inputs).find(
    (name) => inputs[name]!.type === 'feature' && inputs[name]!.isNeeded && !inputs[name]!.many,
  );
}

/** Warns of each mask whose feature also reaches the Terrain by a wire of its own. */
export function bypassedMasks({ nodes }: FlatGraph): Problem[] {
  const terrain = [...nodes.values()].find(({ primitive }) => primitive?.role === 'terrain');
  const features = new Set([...(terrain?.wires.values() ?? [])].flat().map(({ node }) => node));
  const message = 'Its feature is also wired straight into the Terrain, so that shows everywhere. Cut that wire.';
  return [...features].flatMap((key) => {
    const { inputs = {}, wires, path } = nodes.get(key) ?? {};
    const input = maskedInput(inputs);
    const isBypassed = input && wires!.get(input)?.some(({ node }) => features.has(node));
    return isBypassed ? warning('bypassed', message, { path, input }) : [];
  });
}
