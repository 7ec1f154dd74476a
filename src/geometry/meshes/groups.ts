/** Items that are joined into groups, each with a sign that says whether it agrees with its group's leader. */
export class Groups {
  private readonly parents: Int32Array;
  private readonly signs: Int8Array;

  constructor(count: number) {
    this.parents = new Int32Array(count).map((_, item) => item);
    this.signs = new Int8Array(count).fill(1);
  }

  leaderOf(item: number): number {
    const { parents, signs } = this;
    let leader = item;
    let sign = 1;
    for (; parents[leader] !== leader; leader = parents[leader]!) sign *= signs[leader]!;
    for (let at = item; at !== leader;) {
      const parent = parents[at]!;
      const own = signs[at]!;
      parents[at] = leader;
      signs[at] = sign;
      sign *= own;
      at = parent;
    }
    return leader;
  }

  signOf(item: number): number {
    this.leaderOf(item);
    return this.signs[item]!;
  }

  /** `sign` is 1 if the two agree, and −1 if not. False, if they are joined the other way already. */
  join(a: number, b: number, sign = 1): boolean {
    const first = this.leaderOf(a);
    const second = this.leaderOf(b);
    const relative = this.signs[a]! * this.signs[b]! * sign;
    if (first === second) return relative === 1;
    this.parents[Math.max(first, second)] = Math.min(first, second);
    this.signs[Math.max(first, second)] = relative;
    return true;
  }
}

export function listsByLeader<Item>(items: readonly Item[], leaderOf: (item: Item) => number): Map<number, Item[]> {
  const lists = new Map<number, Item[]>();
  for (const item of items) {
    const leader = leaderOf(item);
    if (!lists.get(leader)?.push(item)) lists.set(leader, [item]);
  }
  return lists;
}
