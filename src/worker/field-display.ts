import type { Pair } from '../document/types';
import { OVERFLOW, valuesIn } from '../ir/cells';
import type { FieldInfo } from '../simulation/fields';
import type { Simulation } from '../simulation/simulation';
import { rangeFor } from '../viewport/field-range';
import type { DrawnField, Renderer } from '../viewport/types';

/** A field on the GPU is read for its legend no more often than this, and a large one less often still. */
const READ_MILLISECONDS = 500;
const CELLS_PER_MILLISECOND = 500;

export interface Legend extends Omit<DrawnField, 'image'> {
  readonly name: string;
  /** Whether its ends follow the cells. */
  readonly isFitted: boolean;
}

/** Of a field on the GPU. */
interface Read {
  readonly steps: number;
  readonly start: FieldInfo['start'];
  /** When the next may begin. Infinity until its cells have come. */
  restsUntil: number;
}

/** Hands a run's fields to a renderer, and fits the legends that the graph leaves open. No frame waits for that. */
export class FieldDisplay {
  legends: readonly Legend[] = [];
  /** Whether a field had overflowed when it was last looked at. */
  hasOverflown = false;
  /** Whether a legend is still to be fitted to what was last shown, so that it should be shown again. */
  isStale = false;
  private readonly ranges = new Map<string, Pair>();
  private readonly reads = new Map<string, Read>();

  constructor(private readonly renderer: Renderer) {}

  /** Fields that `like` shows too get its legends, so that the two can be compared. */
  show(simulation: Simulation | undefined, like?: FieldDisplay): void {
    const all = simulation?.fields ?? [];
    for (const key of this.ranges.keys()) if (!all.some((field) => field.key === key)) this.ranges.delete(key);
    this.isStale = false;
    this.hasOverflown &&= simulation?.backend.queuesSteps === true;
    const shown = all.flatMap((field, index) => {
      const { name, key, look } = field;
      if (!look.isShown) return [];
      const image = simulation!.fieldImage(index);
      const isFitted = !(look.high > look.low);
      const borrowed = isFitted ? like?.ranges.get(key) : undefined;
      if (image.values) this.look(key, image.values, isFitted);
      else if (isFitted && !borrowed) this.readLater(simulation!, index);
      const [low, high] = isFitted ? (borrowed ?? this.ranges.get(key) ?? [0, 1]) : [look.low, look.high];
      return [{ name, colour: look.colour, low, high, isFitted, image }];
    });
    this.legends = shown.map(({ name, colour, low, high, isFitted }) => ({ name, colour, low, high, isFitted }));
    this.renderer.setFields(shown);
  }

  private look(key: string, values: Float32Array, isFitted: boolean): void {
    this.hasOverflown ||= values.includes(OVERFLOW);
    if (isFitted) this.ranges.set(key, rangeFor(values, this.ranges.get(key)));
  }

  private readLater(simulation: Simulation, index: number): void {
    const { key, start } = simulation.fields[index]!;
    const { steps } = simulation;
    const last = this.reads.get(key);
    if (last?.steps === steps && last.start === start && last.restsUntil < Infinity && this.ranges.has(key)) return;
    this.isStale = true;
    if (last && performance.now() < last.restsUntil) return;
    const read = { steps, start, restsUntil: Infinity };
    this.reads.set(key, read);
    simulation.cellsLater(index).then(
      (cells) => {
        this.hasOverflown = false;
        this.look(key, valuesIn(cells), true);
        read.restsUntil =
          performance.now() + Math.max(READ_MILLISECONDS, (cells.columns * cells.rows) / CELLS_PER_MILLISECOND);
      },
      // The context is lost, and the session with it.
      () => {},
    );
  }
}
