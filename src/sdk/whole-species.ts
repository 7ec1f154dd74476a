// What reaches across a whole species, however far apart its agents are. Each costs a stage.
import { STATUS } from '../ir/columns';
import { EMPTY_TOTAL, type Accumulation } from '../ir/kernel';
import { NO_PARTNER } from '../ir/plan';
import { bool, float, Value, VARIES, vec3 } from '../ir/value';
import type { Bool, Float, NeighbourSet, Numeric } from '../ir/value';
import { self } from './world';

/** In a list of species' keys, it stands for every species. No node has this key, since keys escape the mark. */
export const ALL_SPECIES = '#all';

/**
 * Over the living agents for which `where` holds, each of which works both out for itself. A vector goes axis by axis.
 * Over none, a sum is zero and a minimum or maximum is huge.
 */
export function totalOf<V extends Numeric>(
  how: Accumulation,
  species: NeighbourSet['species'],
  value: V,
  where: Bool = bool(true),
): V {
  const counts = where.and(self.status.gt(STATUS.absent));
  const varies = species === 'own' ? VARIES.agent | VARIES.step : VARIES.step;
  const along = (part: Float): Float =>
    new Value('float', { kind: 'total', how, species, value: counts.select(part, EMPTY_TOTAL[how]) }, [], { varies });
  return (value.type === 'vec3' ? vec3(along(value.x), along(value.y), along(value.z)) : along(value as Float)) as V;
}

export interface Partner {
  readonly isFound: Bool;
  /** Whether it asked for one, but the other side had too few. */
  readonly isLacking: Bool;
  /** What a value comes to for the partner, on this same step. With none it means nothing. */
  valueOf<V extends Numeric>(value: V): V;
}

/**
 * Pairs the rows of the agent's own species that seek with those that offer, empty ones too. Both sides go in order of
 * `turn`, a whole number from 0 below 2²⁴ that no two rows share.
 */
export function partnerOf(seeks: Bool, offers: Bool, turn: Float): Partner {
  const ticket = seeks.select(float(-1).sub(turn), offers.select(turn.add(1), 0));
  const partner: Float = new Value('float', { kind: 'partner' }, [ticket]);
  const row = partner.max(0).toInt();
  return {
    isFound: partner.ge(0),
    isLacking: partner.eq(NO_PARTNER.unmatched),
    valueOf: <V extends Numeric>(value: V) =>
      value.isPerAgent ? (new Value(value.type, { kind: 'ofRow', value }, [row]) as V) : value,
  };
}
