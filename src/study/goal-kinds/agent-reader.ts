import { Interpreter } from '../../backends/interpreter/interpreter';
import type { Slot, Watch } from '../../compiler/watch';
import type { Goal } from '../../document/goal';
import { AgentTable } from '../../ir/agent-table';
import { chooseGrid } from '../../ir/grid';
import type { Simulation } from '../../simulation/simulation';
import { ProgramInputs } from '../../simulation/uniforms';

/** How many states of a run are looked at after its first, and over how long. */
const STATES = 10;
const SECONDS = 10;
const MOST_STEPS = 1000;
/** Of a larger species, an even sample is kept. */
const MOST_AGENTS = 2000;

/** What each slot of a watch held, for one agent in one state. */
export interface Reading {
  readonly time: number;
  readonly row: Float32Array;
}

export function numbersAt({ row }: Reading, { column, type }: Slot): number[] {
  return [...row.subarray(column, column + (type === 'vec3' ? 3 : 1))];
}

/** Steps a new run, and works out each watch for the living agents of its species, in states from the start on. */
export function readAgents(
  simulation: Simulation,
  watches: ReadonlyMap<number, Watch>,
  { seconds }: Goal,
): Map<number, Reading[]> {
  const { timeStep } = simulation.settings;
  const last = seconds ? seconds / timeStep : Math.min(SECONDS / timeStep, MOST_STEPS);
  const readers = [...watches].map(([index, watch]) => [index, readerOf(simulation, watch, index)] as const);
  const readings = new Map(readers.map(([index]) => [index, [] as Reading[]]));
  for (const step of new Set(Array.from({ length: STATES + 1 }, (_, state) => Math.round((last * state) / STATES)))) {
    simulation.step(step - simulation.steps);
    simulation.getReady();
    for (const [index, read] of readers) readings.get(index)!.push(...read());
  }
  return readings;
}

function readerOf(simulation: Simulation, watch: Watch, population: number): () => Reading[] {
  const program = watch.program(simulation.plan.step);
  const interpreter = new Interpreter(program);
  const inputs = new ProgramInputs(program);
  const { size, edges } = simulation.settings.world;
  const space = { size, wraps: program.wraps, flat: program.flat, open: edges === 'open' };
  return () => {
    inputs.bind(simulation.sources());
    interpreter.setTables(inputs.tables);
    interpreter.writeFields(simulation.allCells());
    const grids = simulation.species.map(({ count }, index) => {
      interpreter.write(index, simulation.table(index).floats);
      return chooseGrid({ ...space, count, radius: undefined, cellsPerRadius: 1 });
    });
    const { floats, width } = interpreter.inspectAll(inputs.words, grids);
    const agents = new AgentTable(simulation.species[population]!.plan.schema, interpreter.read(population));
    const living = agents.livingRowsById();
    const every = Math.ceil(living.length / MOST_AGENTS);
    return [...living]
      .filter((_, at) => at % every === 0)
      .map((row) => ({ time: simulation.time, row: floats.slice(row * width, (row + 1) * width) }));
  };
}
