import { FIELD_LANE, type Field } from '../../ir/scene';

const LOWEST_SNOWLINE = 34;
/** Land in a sea is mild, and has snow only this far above the water. */
const ISLAND_SNOWLINE = 150;
/** About how many samples a side are looked at. */
const SURVEYED = 100;

/** What the look of the land takes from the field as a whole. */
export interface Climate {
  readonly base: number;
  readonly snowline: number;
  /** The level that most of its water lies at. */
  readonly waterLevel: number | undefined;
  /** That level, if such water also runs round most of the world's edge. */
  readonly seaLevel: number | undefined;
  readonly isWooded: boolean;
}

/** The height that the picture is built on: 0, unless the land lies well above or wholly below that. */
export function baseOf({ table }: Field): number {
  let low = Infinity;
  let high = -Infinity;
  for (let at = FIELD_LANE.height; at < table.length; at += 4) {
    low = Math.min(low, table[at]!);
    high = Math.max(high, table[at]!);
  }
  return low > (high - low) / 2 || high < 0 ? low : 0;
}

export function climateOf(field: Field): Climate {
  const { resolution, table } = field;
  const base = baseOf(field);
  const stride = Math.ceil(resolution / SURVEYED);
  const levels = new Map<number, { level: number; count: number }>();
  let peak = base;
  let isWooded = false;
  for (let row = 0; row < resolution; row += stride) {
    for (let column = 0; column < resolution; column += stride) {
      const at = (row * resolution + column) * 4;
      peak = Math.max(peak, table[at]!);
      isWooded ||= table[at + FIELD_LANE.forest]! > 0;
      if (table[at + FIELD_LANE.water]! <= 0) continue;
      const level = table[at]! + table[at + FIELD_LANE.water]!;
      const tally = levels.get(Math.round(level * 10)) ?? { level, count: 0 };
      levels.set(Math.round(level * 10), tally);
      tally.count++;
    }
  }
  const waterLevel = [...levels.values()].sort((a, b) => b.count - a.count)[0]?.level;
  let wetEdge = 0;
  for (let along = 0; along < resolution; along++) {
    for (const sample of [along, resolution ** 2 - 1 - along, along * resolution, (along + 1) * resolution - 1])
      wetEdge += +(table[sample * 4 + FIELD_LANE.water]! > 0);
  }
  const seaLevel = wetEdge > resolution * 3 ? waterLevel : undefined;
  const lowest = seaLevel === undefined ? base + LOWEST_SNOWLINE : seaLevel + ISLAND_SNOWLINE;
  return { base, snowline: Math.max(lowest, base + (peak - base) * 0.58), waterLevel, seaLevel, isWooded };
}
