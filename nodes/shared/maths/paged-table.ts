import type { JobResult } from '../../../src/sdk';

const PAGE_BITS = 11;
const PAGE = 2 ** PAGE_BITS;

/** A job's table, being changed. It copies each page that it writes to, so the result that it began from stays as it was. */
export class PagedTable {
  readonly pages: Float32Array[];
  private readonly own = new Set<number>();

  constructor({ table, pages }: JobResult) {
    const cut = (_: unknown, page: number): Float32Array => table!.subarray(page * PAGE, (page + 1) * PAGE);
    this.pages = pages?.slice() ?? Array.from({ length: Math.ceil(table!.length / PAGE) }, cut);
  }

  /** In floats. */
  get length(): number {
    return this.pages.length === 0 ? 0 : (this.pages.length - 1) * PAGE + this.pages.at(-1)!.length;
  }

  get(at: number): number {
    return this.pages[at >> PAGE_BITS]![at & (PAGE - 1)]!;
  }

  set(at: number, value: number): void {
    const page = at >> PAGE_BITS;
    if (!this.own.has(page)) this.pages[page] = this.pages[page]!.slice();
    this.own.add(page);
    this.pages[page]![at & (PAGE - 1)] = value;
  }

  /** Whether some numbers stand there, as 32-bit floats. */
  holds(start: number, values: readonly number[]): boolean {
    for (let at = 0; at < values.length; at++) if (this.get(start + at) !== Math.fround(values[at]!)) return false;
    return true;
  }

  /** Adds room at the end, and returns where it starts. */
  grow(floats: number): number {
    const start = this.length;
    for (let page = this.pages.length - 1; page * PAGE < start + floats; page++) {
      const grown = new Float32Array(Math.min(PAGE, start + floats - page * PAGE));
      grown.set(this.pages[page] ?? []);
      this.pages[page] = grown;
      this.own.add(page);
    }
    return start;
  }
}
