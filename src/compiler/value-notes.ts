import type { Value } from '../ir/value';

/** The first values of all include those that modules make, such as `self.position`, which every graph uses. */
const EARLIEST = 1024;

/** A whole number from 0 up for each of some values. A large graph has millions, which a `Map` finds many times slower. */
export class ValueNotes {
  private notes = new Int32Array(0);
  private readonly older = new Map<Value, number>();
  /** Notes are stored above this, so raising it forgets them all. */
  private floor = 1;
  private highest = 0;
  private readonly first: number;

  /** It is fast for the values from this serial on. */
  constructor(first: number) {
    this.first = Math.max(first, EARLIEST);
  }

  /** Negative where there is none. */
  get(value: Value): number {
    const at = this.placeOf(value);
    return (at < 0 ? (this.older.get(value) ?? 0) : at < this.notes.length ? this.notes[at]! : 0) - this.floor;
  }

  has(value: Value): boolean {
    return this.get(value) >= 0;
  }

  set(value: Value, note: number): void {
    const at = this.placeOf(value);
    const stored = note + this.floor;
    if (stored > this.highest) this.highest = stored;
    if (at < 0) return void this.older.set(value, stored);
    if (at >= this.notes.length) this.growPast(at);
    this.notes[at] = stored;
  }

  delete(value: Value): void {
    this.set(value, -1);
  }

  clear(): void {
    this.floor = this.highest + 1;
  }

  /** Negative for a value that has none in the array. */
  private placeOf({ serial }: Value): number {
    return serial < EARLIEST ? serial : serial < this.first ? -1 : serial - this.first + EARLIEST;
  }

  private growPast(index: number): void {
    const before = this.notes;
    this.notes = new Int32Array(Math.max(8192, index * 2));
    this.notes.set(before);
  }
}
