import type { Value } from '../ir/value';

/** A whole number from 0 up for each of some values. A large graph has millions, which a `Map` finds many times slower. */
export class ValueNotes {
  private notes = new Int32Array(0);
  private readonly older = new Map<Value, number>();
  /** Notes are stored above this, so raising it forgets them all. */
  private floor = 1;
  private highest = 0;

  /** It is fast for the values from this serial on. */
  constructor(private readonly first: number) {}

  /** Negative where there is none. */
  get(value: Value): number {
    const at = value.serial - this.first;
    return (at < 0 ? (this.older.get(value) ?? 0) : at < this.notes.length ? this.notes[at]! : 0) - this.floor;
  }

  has(value: Value): boolean {
    return this.get(value) >= 0;
  }

  set(value: Value, note: number): void {
    const at = value.serial - this.first;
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

  private growPast(index: number): void {
    const before = this.notes;
    this.notes = new Int32Array(Math.max(4096, index * 2));
    this.notes.set(before);
  }
}
