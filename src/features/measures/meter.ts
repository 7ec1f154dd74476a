import type { Work } from '../../sdk/resources';
import {
  fieldColumns,
  plotNames,
  settingOf,
  stepsPerReading,
  Measurer,
  type Reading,
  type Sample,
} from '../../simulation/measures';
import { measureField } from '../../simulation/measures/fields';
import { histogramsOf } from '../../simulation/measures/histograms';
import type { Simulation } from '../../simulation/simulation';
import { continueFor } from '../../simulation/work';

/** Up to this many agents, no reading is skipped. A larger flock is read again when the last reading is done. */
const SMALL_FLOCK = 2000;
const FEW_CELLS = 100_000;
const MOST_WAITING = 64;
/** With more readings than this under way it takes no rest, or on a busy machine the charts would fall seconds behind. */
const FEW_WAITING = 3;
/** Measuring works for a slice and then rests, which leaves most of each frame to the flock. */
const SLICE_MILLISECONDS = 3;
const REST_MILLISECONDS = 12;
/** Where slow frames draw the rest out, the slice grows in proportion, or no reading would ever be done. */
const LONGEST_SLICE_MILLISECONDS = 40;

/** Takes readings of a running simulation, between its frames. */
export class Meter {
  private queue = Promise.resolve();
  private waiting = 0;
  private generation = 0;

  constructor(private readonly deliver: (reading: Reading) => void) {}

  /** Drops the readings that are under way, since the run has left their past behind. */
  forget(): void {
    this.generation++;
    this.queue = Promise.resolve();
    this.waiting = 0;
  }

  /** Reads at once. A large flock's readings that are under way would only hold this one up, and are dropped. */
  readAfresh(simulation: Simulation, names: readonly string[] | undefined): void {
    if (isLarge(simulation)) this.forget();
    this.read(simulation, names);
  }

  /** `names` left out means every measure. Plot nodes cost little, and are always read. */
  readIfDue(simulation: Simulation, names: readonly string[] | undefined): void {
    if (simulation.steps % stepsPerReading(simulation.settings.timeStep) !== 0) return;
    if (this.waiting < (isLarge(simulation) ? 1 : MOST_WAITING)) this.read(simulation, names);
  }

  private read(simulation: Simulation, names: readonly string[] | undefined): void {
    const { generation } = this;
    const { time } = simulation;
    const setting = settingOf(simulation);
    // It fails only when the context is lost, and the session with it.
    const copied = simulation.readLater((tables) => tables.map((table) => table.copy())).catch(() => undefined);
    const ofFields = readFields(simulation).catch(() => []);
    this.waiting++;
    this.queue = this.queue.then(async () => {
      const tables = await copied;
      const fields = await ofFields;
      const work = tables && measureAll({ ...setting, tables }, names);
      let slice = SLICE_MILLISECONDS;
      while (work && generation === this.generation) {
        const { done, value } = continueFor(work, slice);
        if (done) {
          this.waiting--;
          return this.deliver({ steps: setting.steps, time, species: value, fields });
        }
        if (this.waiting > FEW_WAITING) continue;
        const began = performance.now();
        await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
        const rests = (performance.now() - began) / REST_MILLISECONDS;
        slice = Math.min(SLICE_MILLISECONDS * rests, LONGEST_SLICE_MILLISECONDS);
      }
    });
  }
}

function isLarge({ species, fields }: Simulation): boolean {
  const cells = fields.reduce((sum, { start }) => sum + start.cells.floats.length, 0);
  return species.reduce((sum, { count }) => sum + count, 0) > SMALL_FLOCK || cells > FEW_CELLS;
}

function readFields(simulation: Simulation): Promise<Reading['species']> {
  const { size } = simulation.settings.world;
  return Promise.all(
    simulation.fields.map(async ({ name, look: { colour } }, index) => {
      const values = fieldColumns(name, measureField(await simulation.cellsLater(index), size));
      return { name, colour, values };
    }),
  );
}

function* measureAll(sample: Sample, names: readonly string[] | undefined): Work<Reading['species']> {
  const shared = new Measurer(sample);
  const species = [];
  for (const [index, each] of sample.species.entries())
    species.push({
      name: each.name,
      colour: each.look.colour,
      values: yield* shared.measure(index, names && [...names, ...plotNames(each)]),
      histograms: histogramsOf(each, sample.tables[index]!, sample.steps),
    });
  return species;
}
