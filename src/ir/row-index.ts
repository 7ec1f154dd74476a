import type { AgentTable } from './agent-table';

/** Finds the rows of a table by their ids, for as long as those stay in their order. */
export class RowIndex {
  /** A hash table with open addressing. A slot is an id and then its row plus 1, or zeros. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  constructor(table: AgentTable) {
    this.shift = Math.clz32(table.count * 2 + 1);
    this.slots = new Int32Array(2 ** (33 - this.shift));
    for (let row = 0; row < table.count; row++) {
      const id = table.id(row);
      const slot = this.slotOf(id);
      this.slots[slot] = id;
      this.slots[slot + 1] = row + 1;
    }
  }

  /** −1 where there is none. */
  rowOf(id: number): number {
    return this.slots[this.slotOf(id) + 1]! - 1;
  }

  private slotOf(id: number): number {
    const { slots } = this;
    let slot = (Math.imul(id, 0x9e3779b1) >>> this.shift) * 2;
    while (slots[slot + 1] !== 0 && slots[slot] !== id) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}
