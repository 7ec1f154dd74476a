import { worksAcrossRows } from '../../backends/across-rows';
import { Interpreter } from '../../backends/interpreter/interpreter';
import { Watch } from '../../compiler/watch';
import type { Triple } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import type { AgentTable } from '../../ir/agent-table';
import type { Cells } from '../../ir/cells';
import { STATE } from '../../ir/columns';
import { chooseGrid } from '../../ir/grid';
import type { Plan, Program } from '../../ir/plan';
import { settingOf } from '../measures';
import type { Simulation } from '../simulation';
import { ProgramInputs } from '../uniforms';
import type { Finding, Focus } from './finding';
import type { Look } from './neighbours';
import { askAbout } from './questions';

/** Room for a radius to grow between two findings, without a second look. */
const SLACK = 1.1;
const MOST_LOOKS = 4;

/**
 * Replays the next step of one agent in the interpreter, with its wires written out. Only the agents near it take part,
 * so the cost is one scan of the flock, whichever back end steps it.
 */
export class Probe {
  readonly plan: Plan;
  private readonly program: Program;
  private readonly interpreter: Interpreter;
  private readonly inputs: ProgramInputs;
  private readonly answer: ReturnType<typeof askAbout>;
  private radius = 0;

  /** It holds for as long as the simulation has the same plan. */
  constructor(
    private readonly simulation: Simulation,
    private readonly population: number,
    focus: Focus = { open: [], selected: undefined },
  ) {
    const watch = new Watch(simulation.graph, population);
    this.plan = simulation.plan;
    this.answer = askAbout(watch, simulation.graph, focus);
    this.program = watch.program(this.plan.step);
    this.interpreter = new Interpreter(this.program);
    this.inputs = new ProgramInputs(this.program);
  }

  /**
   * Notes all that the next step reads but the agents and the fields, which a GPU gives later. What it returns must be called
   * before this is called again, and gives nothing for an agent that is absent.
   */
  ask(id: number): (tables: readonly AgentTable[], fields?: readonly Cells[]) => Finding | undefined {
    const { simulation, interpreter, inputs, population, program } = this;
    simulation.getReady();
    inputs.bind(simulation.sources());
    interpreter.setTables(inputs.tables);
    const { steps, time, settings } = simulation;
    const { period, flat, species } = settingOf(simulation);
    const { size, grounded: isGrounded } = species[population]!.look;
    const names = simulation.species.map(({ name }) => name);
    // Each stage lets a neighbour's neighbours count.
    const hops = program.passes.at(-1)!.buffer;
    // A total or a birth depends on agents that are any way off.
    const needsAll = program.passes.some(worksAcrossRows);

    return (tables, fields = simulation.allCells()) => {
      interpreter.writeFields(fields);
      const own = tables[population]!;
      const row = own.findRow((each) => own.id(each) === id);
      if (row < 0 || !own.isAlive(row)) return undefined;
      const centre = own.vector(row, STATE.position);
      for (let look = 1; ; look++) {
        const radius = look < MOST_LOOKS ? this.radius : Infinity;
        const ball = { centre, reach: radius * hops, period, flat };
        const nearby = tables.map((all) => (needsAll ? all : agentsNear(all, ball)));
        const grids = nearby.map((near, index) => {
          interpreter.write(index, near.floats);
          const { size: worldSize, edges } = settings.world;
          const space = { size: worldSize, wraps: program.wraps, flat, open: edges === 'open' };
          const { count } = near;
          const usual = needsAll ? undefined : Math.min(radius, Math.max(...worldSize));
          return chooseGrid({ ...space, count, radius: usual, cellsPerRadius: 1 });
        });
        const inspection = interpreter.inspect(inputs.words, grids, id);
        this.radius = inspection.widestSearch * SLACK;
        if (needsAll || !(inspection.widestSearch > radius))
          return {
            ...this.answer({ ...inspection, nameOf: namer(names, nearby, ball) }),
            steps,
            time,
            size,
            isGrounded,
          };
      }
    };
  }
}

interface Ball {
  readonly centre: Triple;
  readonly reach: number;
  readonly period: Triple;
  readonly flat: boolean;
}

/** Names a neighbour. Among several species, it is of the one whose agent of that id stands at the offset. */
function namer(
  species: readonly string[],
  tables: readonly AgentTable[],
  { centre, period, flat }: Ball,
): Look['nameOf'] {
  if (species.length === 1) return (id) => `#${id}`;
  const rowsById = tables.map((table) => new Map(Array.from(table.livingRowsById(), (row) => [table.id(row), row])));
  return (id, offset) => {
    const misses = tables.map((table, index) => {
      const row = rowsById[index]!.get(id);
      const along = (axis: 0 | 1 | 2): number =>
        shortWay(table.get(row!, STATE.position, axis) - centre[axis] - offset[axis], period[axis]);
      return row === undefined ? Infinity : Math.hypot(along(0), flat ? 0 : along(1), along(2));
    });
    return `${species[misses.indexOf(Math.min(...misses))]} #${id}`;
  };
}

/** The agents within a box round a ball, with a margin for rounding. */
function agentsNear(table: AgentTable, { centre, reach, period, flat }: Ball): AgentTable {
  const limit = reach * 1.001 + Math.max(...centre.map(Math.abs), ...period) * 1e-6;
  const isNear = (row: number, axis: 0 | 1 | 2): boolean =>
    Math.abs(shortWay(table.get(row, STATE.position, axis) - centre[axis], period[axis])) <= limit;
  return table.pick(table.rowsWhere((row) => isNear(row, 0) && isNear(row, 2) && (flat || isNear(row, 1))));
}
