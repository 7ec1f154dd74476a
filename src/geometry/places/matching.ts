import { selectRank } from '../select';

/** Up to so many pairs are matched exactly. */
const EXACT = 300;
/** A pair's work in a round grows faster than the size of its group, so a large flock has fewer and smaller ones. */
const EFFORTS = [
  { upTo: 2000, size: 64, rounds: 36 },
  { upTo: 20_000, size: 32, rounds: 18 },
  { upTo: Infinity, size: 16, rounds: 9 },
];
/** By turns, how many groups' worth of neighbouring pairs are dealt out together. Large ones mend long swirls. */
const SPREADS = [Infinity, 64, 8, 1, 16, 1, 4, 1, 1];

/**
 * Gives each of the points `from` the index of a point of `to`, so that the total squared distance is least, or nearly.
 * Both have three numbers a point. Straight paths that are then travelled in the same time do not meet (Turpin, Michael
 * and Kumar 2014).
 */
export function* matchPoints(from: Float32Array, to: Float32Array, random: () => number): Generator<void, Int32Array> {
  const count = from.length / 3;
  const order = new Int32Array(count).map((_, index) => index);
  const partners = order.slice();
  const { size, rounds } = EFFORTS.find(({ upTo }) => count <= upTo)!;
  const solver = new GroupSolver(from, to, partners, count <= EXACT ? count : size);
  if (count <= EXACT) {
    solver.improve(order);
    return partners;
  }
  yield* matchByHalves(from, to, partners);
  for (let round = 0; round < rounds; round++) {
    const spread = SPREADS[round % SPREADS.length]!;
    const runs = yield* runsOf(slantedMiddles(from, to, partners, order, random), order, size * spread, random);
    for (const run of runs) {
      if (spread > 1) shuffle(run, random);
      for (let start = 0; start < run.length; start += size) {
        solver.improve(run.subarray(start, start + size));
        yield;
      }
    }
  }
  return partners;
}

export function shuffle(items: Int32Array | number[], random: () => number): void {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    const held = items[at]!;
    items[at] = items[other]!;
    items[other] = held;
  }
}

function widthOf(points: Float32Array, start: number, end: number, axis: number): number {
  let low = Infinity;
  let high = -Infinity;
  for (let at = start * 3 + axis; at < end * 3; at += 3) {
    if (points[at]! < low) low = points[at]!;
    if (points[at]! > high) high = points[at]!;
  }
  return high - low;
}

function bestAxis(score: (axis: number) => number): number {
  const scores = [score(0), score(1), score(2)];
  return Math.max(0, scores.indexOf(Math.max(...scores)));
}

/** A first guess: both sets are halved along the same axis, again and again, and like halves belong together. */
function* matchByHalves(from: Float32Array, to: Float32Array, partners: Int32Array): Generator<void, void> {
  const sets = [from, to].map((points) => ({ points: points.slice(), order: partners.slice() }));
  const pending = [[0, partners.length] as const as readonly [number, number]];
  for (let run = pending.pop(); run; run = pending.pop()) {
    const [start, end] = run;
    if (end - start < 2) continue;
    const middle = (start + end) >> 1;
    const axis = bestAxis((each) => sets.reduce((all, { points }) => all * widthOf(points, start, end, each), 1));
    for (const { points, order } of sets) selectRank(points, [start, end - 1], middle, axis, order);
    pending.push([start, middle], [middle, end]);
    if (end - start > 1000) yield;
  }
  sets[0]!.order.forEach((index, at) => (partners[index] = sets[1]!.order[at]!));
}

/** The middle of each pair's path, along three random axes, so that no two rounds have the same groups. */
function slantedMiddles(
  from: Float32Array,
  to: Float32Array,
  partners: Int32Array,
  order: Int32Array,
  random: () => number,
): Float32Array {
  const mirror = [random() - 0.5, random() - 0.5, random() - 0.5];
  const factor = 2 / (mirror.reduce((sum, part) => sum + part * part, 0) || 1);
  const middles = new Float32Array(from.length);
  order.forEach((index, at) => {
    let along = 0;
    for (let axis = 0; axis < 3; axis++) {
      middles[at * 3 + axis] = from[index * 3 + axis]! + to[partners[index]! * 3 + axis]!;
      along += middles[at * 3 + axis]! * mirror[axis]!;
    }
    for (let axis = 0; axis < 3; axis++) middles[at * 3 + axis]! -= along * factor * mirror[axis]!;
  });
  return middles;
}

/** Sorts `order` with its points, and cuts it into runs of neighbours. */
function* runsOf(
  points: Float32Array,
  order: Int32Array,
  most: number,
  random: () => number,
): Generator<void, Int32Array[]> {
  const runs: Int32Array[] = [];
  const pending = [[0, order.length] as const as readonly [number, number]];
  for (let run = pending.pop(); run; run = pending.pop()) {
    const [start, end] = run;
    if (end - start <= most) {
      runs.push(order.subarray(start, end));
      continue;
    }
    const groups = Math.ceil((end - start) / most);
    const cut = start + most * Math.min(groups - 1, Math.max(1, Math.round(groups * (0.3 + 0.4 * random()))));
    selectRank(
      points,
      [start, end - 1],
      cut,
      bestAxis((axis) => widthOf(points, start, end, axis)),
      order,
    );
    pending.push([start, cut], [cut, end]);
    if (end - start > 1000) yield;
  }
  return runs;
}

/** Deals the partners of a few points out among them afresh, in the best way, by shortest augmenting paths. */
class GroupSolver {
  private readonly costs: Float64Array;
  private readonly prices: Float64Array;
  private readonly lengths: Float64Array;
  private readonly owners: Int32Array;
  private readonly owned: Int32Array;
  private readonly reachedFrom: Int32Array;
  private readonly columns: Int32Array;

  constructor(
    private readonly from: Float32Array,
    private readonly to: Float32Array,
    private readonly partners: Int32Array,
    most: number,
  ) {
    this.costs = new Float64Array(most * most);
    this.prices = new Float64Array(most);
    this.lengths = new Float64Array(most);
    this.owners = new Int32Array(most);
    this.owned = new Int32Array(most);
    this.reachedFrom = new Int32Array(most);
    this.columns = new Int32Array(most);
  }

  improve(group: Int32Array): void {
    const targets = group.map((index) => this.partners[index]!);
    this.fillCosts(group, targets);
    this.prices.fill(0);
    this.owners.fill(-1);
    for (let row = 0; row < group.length; row++) this.seat(row, group.length);
    group.forEach((index, row) => (this.partners[index] = targets[this.owned[row]!]!));
  }

  /** Moving or scaling either set changes no best match, and the search is shortest where the two cover each other. */
  private fillCosts(group: Int32Array, targets: Int32Array): void {
    const starts = standardised(this.from, group);
    const ends = standardised(this.to, targets);
    for (let row = 0, at = 0; row < starts.length; row += 3)
      for (let column = 0; column < ends.length; column += 3) {
        const x = starts[row]! - ends[column]!;
        const y = starts[row + 1]! - ends[column + 1]!;
        const z = starts[row + 2]! - ends[column + 2]!;
        this.costs[at++] = x * x + y * y + z * z;
      }
  }

  private seat(first: number, size: number): void {
    const { costs, prices, lengths, owners, owned, reachedFrom, columns } = this;
    for (let column = 0; column < size; column++) {
      columns[column] = column;
      lengths[column] = Infinity;
    }
    // The columns from `open` on are those whose shortest path is known.
    let open = size;
    let reached = -1;
    for (let row = first, base = 0; row >= 0; row = owners[reached]!) {
      if (reached >= 0) base = lengths[reached]! - costs[row * size + reached]! + prices[reached]!;
      let best = 0;
      let least = Infinity;
      for (let at = 0; at < open; at++) {
        const column = columns[at]!;
        const length = base + costs[row * size + column]! - prices[column]!;
        if (length < lengths[column]!) {
          lengths[column] = length;
          reachedFrom[column] = row;
        }
        if (lengths[column]! < least) {
          least = lengths[column]!;
          best = at;
        }
      }
      reached = columns[best]!;
      columns[best] = columns[--open]!;
      columns[open] = reached;
    }
    for (let at = open; at < size; at++) prices[columns[at]!]! += lengths[columns[at]!]! - lengths[reached]!;
    for (let row = -1; row !== first;) {
      row = reachedFrom[reached]!;
      owners[reached] = row;
      const freed = owned[row]!;
      owned[row] = reached;
      reached = freed;
    }
  }
}

/** Some of the points, with a mean of 0 and a spread of 1. */
function standardised(points: Float32Array, indices: Int32Array): Float64Array {
  const picked = new Float64Array(indices.length * 3);
  let squares = 0;
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    for (let at = 0; at < indices.length; at++) sum += points[indices[at]! * 3 + axis]!;
    for (let at = 0; at < indices.length; at++) {
      const part = points[indices[at]! * 3 + axis]! - sum / indices.length;
      picked[at * 3 + axis] = part;
      squares += part * part;
    }
  }
  if (!(squares > 0 && squares < Infinity)) return picked.fill(0);
  const scale = 1 / Math.sqrt(squares);
  for (let at = 0; at < picked.length; at++) picked[at]! *= scale;
  return picked;
}
