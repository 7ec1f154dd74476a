import { float, input, neighbourIn, procedure, vec3 } from '../../../src/sdk';
import type { Bool, BuildContext, Float, NeighbourSet, Value, Vec3 } from '../../../src/sdk';
import { comesBefore } from './rank';

/** The most that can be kept when the number is wired, and so unknown to the compiler. */
export const WIRED_NEAREST = 32;

export const NEAREST_INPUT = input.count(0, [0, 16], {
  max: 256,
  rate: 'agent',
  help: `Keeps only this many of the nearest. 0 keeps all. When wired, at most ${WIRED_NEAREST}.`,
  variant: (count) => (count === 0 ? 0 : Math.max(8, 2 ** Math.ceil(Math.log2(count)))),
});

/** How many of the nearest there is room for. A slider can ask for more than that, which gets a warning. */
export function capacityFor(nearest: Float, context: BuildContext): number {
  const typed = context.variantOf('nearest') ?? (nearest.source.kind === 'constant' ? nearest.source.value : undefined);
  if (typed === undefined) {
    const message = `On a wire this counts for at most ${WIRED_NEAREST}. Type the number in to keep more.`;
    context.warn(message, { input: 'nearest', when: nearest.gt(WIRED_NEAREST) });
  }
  return typed ?? WIRED_NEAREST;
}

/** For each result of `nearestIn`: where it looked, and whom it found. */
export const NEAREST_SEARCHES = new WeakMap<Value, { readonly set: NeighbourSet; readonly id: Float }>();

/** The nearest neighbour for which `where` holds, with its `value`. With none, the id is −1 and the rest zero. */
export function nearestIn(set: NeighbourSet, value: Vec3, where?: Bool): { offset: Vec3; value: Vec3; id: Float } {
  const other = neighbourIn(set);
  const nearest = procedure((block) => {
    const least = block.variable(float(3e38));
    const whose = block.variable(float(-1));
    const offset = block.variable(vec3(0));
    const kept = block.variable(vec3(0));
    block.forEachNeighbour(set, (visit) => {
      const isNearer = comesBefore(other, { distanceSquared: visit.get(least), id: visit.get(whose) });
      visit.when(where ? isNearer.and(where) : isNearer, (nearer) => {
        nearer.set(least, other.distanceSquared);
        nearer.set(whose, other.id);
        nearer.set(offset, other.offset);
        nearer.set(kept, value);
      });
    });
    return { offset: block.get(offset), value: block.get(kept), id: block.get(whose) };
  });
  for (const result of Object.values(nearest)) NEAREST_SEARCHES.set(result, { set, id: nearest.id });
  return nearest;
}
