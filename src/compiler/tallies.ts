import type { Accumulation } from '../ir/kernel';
import type { Pass, Tally } from '../ir/plan';
import type { Total } from '../ir/value';
import { populationsOf, type SpeciesNeeds } from './needs';

interface PlacedTally extends Tally {
  readonly buffer: number;
  readonly how: (Accumulation | undefined)[];
}

/** Numbers the fours of columns that a step totals. */
export class Tallies {
  /** By population. */
  private readonly lists: PlacedTally[][];

  constructor(private readonly all: readonly SpeciesNeeds[]) {
    this.lists = all.map(() => []);
    let count = 0;
    all.forEach(({ totalled, published }, population) => {
      for (const [value, how] of totalled) {
        const { buffer, column } = published.get(value)!;
        if (!this.find(population, buffer, column))
          this.lists[population]!.push({ index: count++, buffer, column: column & ~3, how: [] });
        this.find(population, buffer, column)!.how[column & 3] = how;
      }
    });
  }

  /** Where each species' part of a total is. */
  partsOf(total: Total, reader: number | undefined): { tally: number; lane: number }[] {
    return populationsOf(total, reader, this.all).map((population) => {
      const { buffer, column } = this.all[population]!.published.get(total.value)!;
      return { tally: this.find(population, buffer, column)!.index, lane: column & 3 };
    });
  }

  /** What is done over all rows once a stage's kernel has run. */
  after(population: number, buffer: number): Pick<Pass, 'tallies' | 'pairings'> {
    const tallies = this.lists[population]!.filter((tally) => tally.buffer === buffer);
    const pairings = [...this.all[population]!.published].flatMap(([{ source }, place]) =>
      source.kind === 'partner' && place.buffer === buffer ? [place.column] : [],
    );
    return { ...(tallies.length > 0 && { tallies }), ...(pairings.length > 0 && { pairings }) };
  }

  private find(population: number, buffer: number, column: number): PlacedTally | undefined {
    return this.lists[population]!.find((tally) => tally.buffer === buffer && tally.column === (column & ~3));
  }
}
