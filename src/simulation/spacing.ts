import { warning, type Problem } from '../document/problems';
import type { Triple } from '../document/types';
import { BodyTable, type Body } from '../geometry/bodies';
import { AgentTable } from '../ir/agent-table';
import { STATE, STATUS } from '../ir/columns';
import type { Plan } from '../ir/plan';
import { initialiseAgents } from './agents';
import type { SpeciesInfo } from './bound-graph';
import type { Resources } from './resources';

/** The agents of a species, of which those from `firstNew` on have just been spawned. */
export interface Arrivals {
  readonly species: SpeciesInfo;
  readonly table: AgentTable;
  readonly firstNew: number;
}

/** How many places may be drawn: so many, and more for each body that finds one, but never over `most` and 4 a body. */
const DRAWS = { atFirst: 300_000, eachFound: 500, most: 4_000_000 };
/** An attempt costs as much as so many draws, however few it makes. */
const LEAST_DRAWS = 16;
/** How far from a honeycomb's site a place may be, as a share of the spacing. */
const SLACK = 0.05;

/**
 * Draws new places for the spawned bodies that overlap another body or an obstacle, and so never takes one out of its
 * spawn region. Returns how many of each species still overlap another.
 */
export function spaceOut(all: readonly Arrivals[], resources: Resources, period: Triple | undefined): number[] {
  const crowds = all.map((arrivals) => new Crowd(arrivals, resources));
  const capacity = all.reduce((sum, { table }) => sum + table.count, 0);
  const looseCount = crowds.reduce((sum, { loose }) => sum + loose.length, 0);
  const fill = (isAllowed: (body: Body) => boolean): Places[] => {
    const taken = new BodyTable(capacity, period);
    for (const crowd of crowds) for (const row of crowd.fixed) taken.add(crowd.bodyOf(row));
    return crowds.map((crowd) => crowd.place(taken, isAllowed, crowd.loose.length / looseCount));
  };
  const crowded = (places: Places[]): number => places.reduce((sum, each) => sum + each.crowded, 0);
  let best = fill(() => true);
  // Discs dropped at random jam when they cover about half of the ground. On a honeycomb they cover 73%.
  if (crowded(best) > 0) {
    const widest = crowds.reduce((most, crowd) => Math.max(most, crowd.widest), 0);
    const packed = fill((body) => isOnHoneycomb(body, (2 * widest) / (1 - 2 * SLACK)));
    if (crowded(packed) < crowded(best)) best = packed;
  }
  best.forEach(({ moved }, index) => crowds[index]!.move(moved));
  return best.map((places) => places.crowded);
}

export function crowdingWarnings(
  { plan: whole, species }: { readonly plan: Plan; readonly species: readonly SpeciesInfo[] },
  crowding: ReadonlyMap<string, number>,
): Problem[] {
  return species.flatMap(({ plan, takesRoom }): Problem[] => {
    const count = crowding.get(plan.key);
    if (!count || !takesRoom) return [];
    const message = `${count} of its agents found no room, and started on top of others. Make the place where they spawn larger, or the count smaller, and restart.`;
    return [warning('job', message, { path: whole.origins[plan.origin]!.path })];
  });
}

interface Places {
  /** By row. */
  readonly moved: ReadonlyMap<number, Triple>;
  readonly crowded: number;
}

/** The living bodies of one species. */
class Crowd {
  /** The rows of those that were there before, and of those that have one place only, as on a grid. */
  readonly fixed: number[] = [];
  /** The rows of the rest. */
  readonly loose: number[] = [];
  widest = 0;
  private readonly radii: Float32Array;

  constructor(
    private readonly arrivals: Arrivals,
    private readonly resources: Resources,
  ) {
    const { species, table, firstNew } = arrivals;
    const sized = resources.map(species.plan.radius, table.floats.slice());
    this.radii = new Float32Array(table.count).map((_, row) => sized[row * table.schema.width]!);
    const rows = [...table.rowsWhere((row) => table.isAlive(row) && this.radii[row]! > 0)];
    const spawned = rows.filter((row) => row >= firstNew);
    for (const row of rows) if (row < firstNew) this.fixed.push(row);
    const again = this.draw(spawned, 1);
    spawned.forEach((row, index) => {
      const isSame = (axis: number): boolean =>
        table.get(row, STATE.position, axis) === again.get(index, STATE.position, axis);
      const isFixed = isSame(0) && isSame(1) && isSame(2);
      (isFixed ? this.fixed : this.loose).push(row);
      if (!isFixed) this.widest = Math.max(this.widest, this.radii[row]!);
    });
    // The large ones would find no gap among the small.
    this.loose.sort((a, b) => this.radii[b]! - this.radii[a]!);
  }

  place(taken: BodyTable, isAllowed: (body: Body) => boolean, share: number): Places {
    const moved = new Map<number, Triple>();
    let waiting = this.loose;
    let draws = 0;
    const most = DRAWS.most * share + 4 * waiting.length;
    const earned = (): number => DRAWS.atFirst * share + DRAWS.eachFound * (this.loose.length - waiting.length);
    for (let attempt = 0; waiting.length > 0 && draws < Math.min(most, earned()); attempt++) {
      const drawn = this.draw(waiting, attempt);
      draws += Math.max(waiting.length, LEAST_DRAWS);
      waiting = waiting.filter((row, index) => {
        const body = this.bodyOf(row, drawn, index);
        if (!drawn.isAlive(index) || !isAllowed(body) || taken.overlaps(body)) return true;
        taken.add(body);
        if (attempt > 0) moved.set(row, drawn.vector(index, STATE.position));
        return false;
      });
    }
    let crowded = 0;
    for (const row of waiting) {
      if (taken.overlaps(this.bodyOf(row))) crowded++;
      else taken.add(this.bodyOf(row));
    }
    return { moved, crowded };
  }

  /** What a new agent remembers may depend on where it starts, so those that move start afresh. */
  move(moved: Places['moved']): void {
    const { species, table } = this.arrivals;
    for (const [row, position] of moved) position.forEach((at, axis) => table.set(row, STATE.position, at, axis));
    const rows = Uint32Array.from(moved.keys());
    const fresh = table.pick(rows);
    initialiseAgents(species.plan, fresh, this.resources);
    table.put(rows, fresh);
  }

  /** The body of a row, where it is or at a place from another table. */
  bodyOf(row: number, places = this.arrivals.table, index = row): Body {
    const { look } = this.arrivals.species;
    return {
      x: places.get(index, STATE.position, 0),
      y: places.get(index, STATE.position, 1),
      z: places.get(index, STATE.position, 2),
      radius: this.radii[row]!,
      isGrounded: look.grounded,
      storey: look.onFloors ? look.size : undefined,
    };
  }

  /** An unborn agent draws another place on each step. */
  private draw(rows: readonly number[], attempt: number): AgentTable {
    const { species, table } = this.arrivals;
    const drawn = AgentTable.zeros(table.schema, rows.length);
    rows.forEach((row, index) => {
      drawn.set(index, STATE.id, table.id(row));
      drawn.set(index, STATE.status, STATUS.unborn);
    });
    this.resources.map(species.plan.spawn, drawn.floats, attempt);
    return drawn;
  }
}

function isOnHoneycomb({ x, z }: Body, spacing: number): boolean {
  const rowHeight = (spacing * Math.sqrt(3)) / 2;
  const row = Math.round(z / rowHeight);
  const along = x / spacing - row / 2;
  return ((along - Math.round(along)) * spacing) ** 2 + (z - row * rowHeight) ** 2 <= (SLACK * spacing) ** 2;
}
