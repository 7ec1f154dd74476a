import { ALL_SPECIES, float, input, totalOf } from '../../../src/sdk';
import type { Bool, Float, NeighbourSet, Numeric } from '../../../src/sdk';

export const COUNTED_INPUTS = {
  species: input.many('species', { help: "Whom to go over, however far off. Unwired, the agent's own species." }),
  where: input.bool(true, {
    rate: 'agent',
    isWorkedOutBy: 'species',
    help: 'Each of them counts only while this holds for it.',
  }),
};

/** For a measure, which belongs to no species. */
export const EVERYBODY_INPUTS = {
  species: input.many('species', { isEverybody: true, help: 'Whom to count. Unwired, every species.' }),
  where: COUNTED_INPUTS.where,
};

export function orEverybody(wired: readonly string[]): readonly string[] {
  return wired.length > 0 ? wired : [ALL_SPECIES];
}

/** The living agents of some species, for which a condition holds. */
export class Counted {
  readonly count: Float;
  private readonly species: NeighbourSet['species'];

  constructor(
    wired: readonly string[],
    private readonly where: Bool,
  ) {
    this.species = wired.length > 0 ? wired : 'own';
    this.count = this.sum(float(1));
  }

  sum<V extends Numeric>(value: V): V {
    return totalOf('sum', this.species, value, this.where);
  }

  /** Zero over none, as are the extremes. */
  mean<V extends Numeric>(value: V): V {
    return this.sum(value).div(this.count) as V;
  }

  extreme(how: 'min' | 'max', value: Numeric): Numeric {
    return this.count.gt(0).select(totalOf(how, this.species, value, this.where), 0);
  }
}
