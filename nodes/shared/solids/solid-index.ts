import { float, int, self, vec3, world } from '../../../src/sdk';
import type { Block, BuildContext, Float, Int, Job, JobDefinition } from '../../../src/sdk';
import type { Obstacle, Solid, Solids, Vec3 } from '../../../src/sdk';

// The table is three rows of header, a row for each cell of a map grid (where its list starts, and its length),
// and then the lists. An entry is two rows: the centre and the shape, and the half extents and the sine of the yaw.
// A cell lists every solid within reach of it, so an agent reads one list however many solids there are.
// The last row of the header holds the reach, and stands for a list of every solid.

const HEADER_ROWS = 3;
const ENTRY_FLOATS = 8;
const MOST_LISTED = 2 ** 16;
const MOST_CELLS_ACROSS = 256;
const MANY_ENTRIES = 2 ** 15;
const MOST_ENTRIES = 2 ** 19;
const SHAPES = { sphere: 0, column: 1, box: 2 } as const;

interface IndexInput {
  readonly obstacles: readonly Solids[];
  readonly reach: number;
  /** The height of the world, or 0 if agents can leave it. */
  readonly ceiling: number;
}

const solidIndexJob: JobDefinition<IndexInput, { table: Float32Array }> = {
  name: 'solid index',
  run({ obstacles, reach: wanted, ceiling }) {
    const solids = obstacles.flatMap((obstacle) => obstacle.solids).map((solid) => rooted(leastTurned(solid), ceiling));
    if (solids.length === 0) return { table: new Float32Array(0) };
    const reach = Math.min(Math.max(wanted, 1e-3), 1e9);
    const entries = new Float32Array(solids.length * ENTRY_FLOATS);
    let left = Infinity;
    let near = Infinity;
    let right = -Infinity;
    let far = -Infinity;
    const boxes = solids.map(({ centre, shape, half, yaw = 0 }, index) => {
      const wide = Math.abs(half[0]);
      const tall = Math.abs(half[1]);
      const deep = Math.abs(half[2]);
      const cos = Math.cos(yaw);
      const sin = Math.sin(yaw);
      entries.set([centre[0], centre[1], centre[2], SHAPES[shape], wide, tall, deep, sin], index * ENTRY_FLOATS);
      const x = wide * cos + deep * Math.abs(sin) + reach;
      const z = deep * cos + wide * Math.abs(sin) + reach;
      const box = { x0: centre[0] - x, x1: centre[0] + x, z0: centre[2] - z, z1: centre[2] + z };
      left = Math.min(left, box.x0);
      near = Math.min(near, box.z0);
      right = Math.max(right, box.x1);
      far = Math.max(far, box.z1);
      return box;
    });

    let cell = Math.max(reach / 2, (right - left) / MOST_CELLS_ACROSS, (far - near) / MOST_CELLS_ACROSS);
    const column = (x: number): number => Math.floor((x - left) / cell);
    const row = (z: number): number => Math.floor((z - near) / cell);
    const listed = (): number =>
      boxes.reduce((sum, { x0, x1, z0, z1 }) => sum + (column(x1) - column(x0) + 1) * (row(z1) - row(z0) + 1), 0);
    // A forest is indexed again at each move of a drag. Cells twice as wide make a third of the table.
    if (cell < reach && listed() > MANY_ENTRIES) cell = reach;
    while (listed() > Math.max(MOST_ENTRIES, solids.length * 4)) cell *= 2;

    // A counting sort: the first pass sizes each cell's list, and the second fills it.
    const across = column(right) + 1;
    const down = row(far) + 1;
    const eachListing = (visit: (place: number, solid: number) => void): void =>
      boxes.forEach(({ x0, x1, z0, z1 }, solid) => {
        const first = column(x0);
        const last = column(x1);
        for (let z = row(z0), end = row(z1); z <= end; z++)
          for (let x = first; x <= last; x++) visit(z * across + x, solid);
      });
    const next = new Uint32Array(across * down);
    eachListing((place) => next[place]!++);
    const firstList = HEADER_ROWS + next.length;
    const table = new Float32Array(firstList * 4 + (listed() + solids.length) * ENTRY_FLOATS);
    table.set([left, 0, near, 1 / cell, across - 1, 0, down - 1, across, firstList, solids.length, reach]);
    table.set(entries, firstList * 4);
    let start = firstList + solids.length * 2;
    next.forEach((length, place) => {
      table[(HEADER_ROWS + place) * 4] = start;
      table[(HEADER_ROWS + place) * 4 + 1] = length;
      next[place] = start * 4;
      start += length * 2;
    });
    eachListing((place, solid) => {
      const to = next[place]!;
      for (let part = 0; part < ENTRY_FLOATS; part++) table[to + part] = entries[solid * ENTRY_FLOATS + part]!;
      next[place] = to + ENTRY_FLOATS;
    });
    return { table };
  },
};

/** The same box, turned by 45° at most, so that a kernel can find the cosine of its yaw from the sine. */
function leastTurned(solid: Solid): Solid {
  const { half, yaw } = solid;
  if (!yaw) return solid;
  const quarters = Math.round(yaw / (Math.PI / 2));
  const rest = yaw - (quarters * Math.PI) / 2;
  return { ...solid, half: quarters % 2 === 0 ? half : [half[2], half[1], half[0]], yaw: rest };
}

/** An end that meets the floor or the ceiling is no way round or out, so the solid is stretched well past it. */
function rooted(solid: Solid, ceiling: number): Solid {
  const { shape, centre, half } = solid;
  if (shape === 'sphere' || ceiling === 0) return solid;
  const bottom = centre[1] - Math.abs(half[1]);
  const top = centre[1] + Math.abs(half[1]);
  if (top <= 0 || bottom >= ceiling) return solid;
  const beyond = Math.abs(half[0]) + Math.abs(half[2]);
  const low = bottom <= 0 ? bottom - beyond : bottom;
  const high = top >= ceiling ? top + beyond : top;
  return { ...solid, centre: [centre[0], (low + high) / 2, centre[2]], half: [half[0], (high - low) / 2, half[2]] };
}

/** Sorts solids by place, so that each agent can find those within `reach` of it. */
export function indexSolids(obstacles: readonly Obstacle[], reach: Float, context: BuildContext): Job {
  return context.job(solidIndexJob, { obstacles, reach, ceiling: context.edges === 'open' ? 0 : world.size.y });
}

export interface NearSolid {
  readonly centre: Vec3;
  /** How far it reaches from its centre in a direction of unit length. */
  readonly thicknessAlong: (direction: Vec3) => Float;
  readonly surfaceFrom: (point: Vec3) => Surface;
}

export interface Surface {
  /** Negative inside. */
  readonly distance: Float;
  /** Outwards, of unit length. */
  readonly normal: Vec3;
}

/** Runs a block for each solid near the point: at least those within the index's reach, or `further` if it is given. */
export function forEachSolidNear(
  block: Block,
  index: Job,
  point: Vec3,
  visit: (block: Block, solid: NearSolid) => void,
  further?: Float,
): void {
  const { freedom } = self;
  const corner = index.row(0);
  const extent = index.row(1);
  const cell = point.sub(corner.xyz).mul(corner.w).floor().clamp(0, extent.xyz);
  const own = cell.z.mul(extent.w).add(cell.x).toInt().add(HEADER_ROWS);
  const list = index.row(further?.gt(index.row(HEADER_ROWS - 1).z).select(int(HEADER_ROWS - 1), own) ?? own);
  block.repeat(list.y.toInt(), MOST_LISTED, (body, turn: Int) => {
    const first = list.x.toInt().add(turn.mul(2));
    const head = index.row(first);
    const { xyz: half, w: sin } = index.row(first.add(1));
    const cos = float(1).sub(sin.mul(sin)).sqrt();
    const turned = ({ x, y, z }: Vec3, by: Float): Vec3 =>
      vec3(x.mul(cos).add(z.mul(by)), y, z.mul(cos).sub(x.mul(by)));
    visit(body, {
      centre: head.xyz,
      thicknessAlong: (direction) => head.w.eq(SHAPES.box).select(turned(direction, sin.neg()).abs().dot(half), half.x),
      surfaceFrom(from) {
        const own = surfaceOf(turned(from.sub(head.xyz).mul(freedom), sin.neg()), head.w, half, freedom);
        return { distance: own.distance, normal: turned(own.normal, sin) };
      },
    });
  });
}

function surfaceOf(offset: Vec3, shape: Float, half: Vec3, freedom: Vec3): Surface {
  const isSphere = shape.eq(SHAPES.sphere);
  const isColumn = shape.eq(SHAPES.column);
  // A sphere and a column are a box measured along the radius instead of along x.
  const radial = isSphere.select(offset, offset.flat());
  const isRound = isSphere.or(isColumn);
  const never = float(-1e30);
  const gap = vec3(
    isRound.select(radial.length(), offset.x.abs()).sub(half.x),
    isSphere.or(freedom.y.eq(0)).select(never, offset.y.abs().sub(half.y)),
    isRound.select(never, offset.z.abs().sub(half.z)),
  );
  const deepest = gap.x.max(gap.y).max(gap.z);
  const outside = gap.max(0);
  const nearestFace = vec3(gap.x.ge(deepest).toFloat(), gap.y.ge(deepest).toFloat(), gap.z.ge(deepest).toFloat());
  const out = deepest.gt(0).select(outside, nearestFace).unit();
  const signed = (part: Float, like: Float): Float => like.lt(0).select(part.neg(), part);
  const sideways = isRound.select(radial.unit().mul(out.x), vec3(signed(out.x, offset.x), 0, signed(out.z, offset.z)));
  return { distance: outside.length().add(deepest.min(0)), normal: sideways.add(vec3(0, signed(out.y, offset.y), 0)) };
}
