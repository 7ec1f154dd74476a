// The agents that a graph itself lists, one by one.
import { nearestOrAll, quote, warning, type Problem } from '../document/problems';
import { getOwn } from '../document/types';
import { widthOf } from '../ir/columns';
import type { NamedValue, SpeciesPlan } from '../ir/plan';
import type { Listed } from '../sdk/signals';
import type { Resources } from './resources';

interface Roster {
  readonly roster: Readonly<Record<string, Listed>>;
  readonly isStart: boolean;
}

export function listingOf({ listing }: SpeciesPlan, resources: Resources): Roster {
  return listing ? (resources.resolve(listing) as Roster) : { roster: {}, isStart: false };
}

/** What a column holds for a value, or nothing if it does not fit there. */
export function listedLanes({ column, modes }: NamedValue, value: unknown): readonly number[] | undefined {
  const given = modes && typeof value === 'string' ? modes.indexOf(value.trim().toLowerCase()) : value;
  const lanes = typeof given === 'number' ? [given] : Array.isArray(given) ? (given as number[]) : [];
  return lanes.length === widthOf(column.type) && (!modes || modes[lanes[0]!] !== undefined) ? lanes : undefined;
}

/** Names the first listed value that the species has no place for. */
export function listingWarnings(plan: SpeciesPlan, path: readonly string[], resources: Resources): Problem[] {
  const { roster } = listingOf(plan, resources);
  const named = Object.fromEntries(plan.values.map((value) => [value.name, value]));
  for (const id in roster) {
    for (const [name, value] of Object.entries(roster[id]!.values ?? {})) {
      const own = getOwn(named, name);
      if (own && listedLanes(own, value)) continue;
      const reason = own
        ? `that node cannot hold ${quote(value)}. Import the agents again.`
        : `this species has no such value.${nearestOrAll(name, Object.keys(named))}`;
      return [
        warning('no-effect', `The roster gives agent ${id} a value for ${quote(name)}, but ${reason}`, {
          path,
          input: 'individuals',
        }),
      ];
    }
  }
  return [];
}
