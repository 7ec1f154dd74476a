import { float, int } from '../../../src/sdk';
import type { Block, Bool, Float, Int, LocalArray, Variable } from '../../../src/sdk';

export interface Entry {
  readonly distanceSquared: Float;
  /** Says what the entry is, and breaks ties, so that every back end keeps the same ones. */
  readonly tag: Int;
}

function isBefore(a: Entry, b: Entry): Bool {
  return a.distanceSquared.lt(b.distanceSquared).or(a.distanceSquared.eq(b.distanceSquared).and(a.tag.lt(b.tag)));
}

/** Keeps, in order, the nearest few of what a procedure comes across. */
export class Shortlist {
  private readonly distances: LocalArray<'float'>;
  private readonly tags: LocalArray<'int'>;
  private readonly filled: Variable<'int'>;
  private readonly lastDistance: Variable<'float'>;
  private readonly lastTag: Variable<'int'>;

  constructor(
    block: Block,
    private readonly capacity: number,
    private readonly wanted: Int,
  ) {
    this.distances = block.array('float', capacity);
    this.tags = block.array('int', capacity);
    this.filled = block.variable(int(0));
    this.lastDistance = block.variable(wanted.gt(0).select(3e38, -1));
    this.lastTag = block.variable(int(0));
  }

  count(block: Block): Int {
    return block.get(this.filled);
  }

  /** What a newcomer must come before, and pushes out once the list is full. */
  last(block: Block): Entry {
    return { distanceSquared: block.get(this.lastDistance), tag: block.get(this.lastTag) };
  }

  takes(block: Block, entry: Entry): Bool {
    return isBefore(entry, this.last(block));
  }

  /** Only for an entry that it `takes`. All agents walk the list from its head, which suits four at a time. */
  insert(block: Block, entry: Entry): void {
    const end = this.count(block).min(this.wanted.sub(1));
    const distance = block.variable(entry.distanceSquared);
    const tag = block.variable(entry.tag);
    const carried = (at: Block): Entry => ({ distanceSquared: at.get(distance), tag: at.get(tag) });
    block.repeat(end, this.capacity, (pass, index) => {
      const moving = carried(pass);
      const held = this.at(pass, index);
      const swaps = isBefore(moving, held);
      pass.write(this.distances, index, moving.distanceSquared.min(held.distanceSquared));
      pass.write(this.tags, index, swaps.select(moving.tag, held.tag));
      pass.set(distance, moving.distanceSquared.max(held.distanceSquared));
      pass.set(tag, swaps.select(held.tag, moving.tag));
    });
    const furthest = carried(block);
    block.write(this.distances, end, furthest.distanceSquared);
    block.write(this.tags, end, furthest.tag);
    block.set(this.filled, end.add(1));
    block.set(this.lastDistance, end.add(1).lt(this.wanted).select(float(3e38), furthest.distanceSquared));
    block.set(this.lastTag, furthest.tag);
  }

  /** Nearest first. */
  forEach(block: Block, visit: (block: Block, tag: Int) => void): void {
    block.repeat(this.count(block), this.capacity, (each, index) => visit(each, each.read(this.tags, index)));
  }

  private at(block: Block, index: Int): Entry {
    return { distanceSquared: block.read(this.distances, index), tag: block.read(this.tags, index) };
  }
}
