import type { Inspection } from '../../backends/interpreter/interpreter';
import type { Slot, Watch } from '../../compiler/watch';
import type { Triple } from '../../document/types';
import { lengthOf, tripleAt } from '../../geometry/vectors';
import type { NeighbourSet, Value } from '../../ir/value';
import type { Reduced } from '../../sdk/context';
import { neighbourIn, neighbourSet, weightIn } from '../../sdk/neighbours';
import { self } from '../../sdk/world';
import type { NeighbourRow, NeighbourTable, Quantity } from './finding';

/** One run of the probe's program. An id alone does not tell two species' agents apart. */
export interface Look extends Inspection {
  readonly nameOf: (id: number, offset: Triple) => string;
}

export type Answer<T> = (look: Look) => T;

export function vectorTerms({ termsAt }: Inspection, { column }: Slot): Triple[] {
  const ys = termsAt(column + 1);
  const zs = termsAt(column + 2);
  return termsAt(column).map((x, index) => [x, ys[index]!, zs[index]!]);
}

export function singleAt({ row }: Inspection, { type, column }: Slot): Quantity {
  return type === 'vec3' ? tripleAt(row, column) : type === 'bool' ? row[column] === 1 : row[column]!;
}

/** Asks about values neighbour by neighbour. */
export class NeighbourQuestions {
  private readonly names = new Map<NeighbourSet, Answer<readonly string[]> | undefined>();

  constructor(private readonly watch: Watch) {}

  /** What a value comes to for each member of a set, by name. One that is not per neighbour is the same for all. */
  each(set: NeighbourSet, value: Value): Answer<Map<string, Quantity>> | undefined {
    const names = this.namesIn(set);
    const slot = this.watch.add(value);
    if (!names || !slot) return undefined;
    return (look) => {
      if (!slot.isPerNeighbour) return new Map(names(look).map((name) => [name, singleAt(look, slot)]));
      const terms = slot.type === 'vec3' ? vectorTerms(look, slot) : look.termsAt(slot.column);
      return new Map(names(look).map((name, at) => [name, slot.type === 'bool' ? terms[at] === 1 : terms[at]!]));
    };
  }

  table(
    set: NeighbourSet,
    reduced?: Reduced & { readonly path: readonly string[] },
  ): Answer<NeighbourTable> | undefined {
    const { watch } = this;
    // The radius of a fitted set is not the one that it searches.
    const ball = set.fit ? set : neighbourSet(set.species, set.radius);
    const offsets = this.each(ball, neighbourIn(ball).offset);
    const seen = this.namesIn(set);
    const radius = watch.add(set.radius);
    const heading = watch.add(self.heading)!;
    const result = reduced && watch.add(reduced.result);
    const weight = reduced?.how === 'sum' || reduced?.how === 'mean' ? weightIn(set) : undefined;
    const [passes, terms, weights] = [reduced?.where, reduced?.value, weight].map(
      (each) => each && this.each(set, each),
    );
    if (!offsets || !seen || !radius || (reduced && !result)) return undefined;
    return (look) => {
      const members = new Set(seen(look));
      const [passing, term, weighs] = [passes, terms, weights].map((answer) => answer?.(look));
      const ahead = singleAt(look, heading) as Triple;
      const rows = [...(offsets(look) as Map<string, Triple>)].map(([name, offset]): NeighbourRow => {
        const row = { name, offset, distance: lengthOf(offset), bearing: degreesBetween(offset, ahead) };
        if (!members.has(name)) return { ...row, state: 'unseen' };
        if (passing?.get(name) === false) return { ...row, state: 'filtered' };
        return { ...row, state: 'counts', term: term?.get(name), weight: weighs?.get(name) as number | undefined };
      });
      rows.sort((a, b) => a.distance - b.distance);
      const reduction = result && {
        how: reduced.how,
        path: reduced.path,
        result: singleAt(look, result),
        isWeighted: weight !== undefined,
      };
      const furthest = set.fit ? (rows.at(-1)?.distance ?? 0) : 0;
      return { radius: Math.max(singleAt(look, radius) as number, furthest), rows, reduction };
    };
  }

  private namesIn(set: NeighbourSet): Answer<readonly string[]> | undefined {
    if (this.names.has(set)) return this.names.get(set);
    const { id, offset } = neighbourIn(set);
    const [ids, offsets] = [id, offset].map((value) => this.watch.add(value));
    const known = new WeakMap<Look, readonly string[]>();
    const answer: Answer<readonly string[]> = (look) => {
      if (!known.has(look)) {
        const each = look.termsAt(ids!.column);
        known.set(
          look,
          vectorTerms(look, offsets!).map((to, index) => look.nameOf(each[index]!, to)),
        );
      }
      return known.get(look)!;
    };
    return this.names.set(set, ids && offsets && answer).get(set);
  }
}

function degreesBetween(a: Triple, b: Triple): number {
  const cosine = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (lengthOf(a) * lengthOf(b) || 1);
  return (Math.acos(Math.max(-1, Math.min(1, cosine))) * 180) / Math.PI;
}
