import { filledList } from '../../ir/filled-list';
import type { GridShape } from '../../ir/grid';
import type { Kernel, Register, Statement, StatementOf } from '../../ir/kernel';
import { PRIMITIVES, type Primitive } from '../../ir/operations';
import type { FieldPass, Pass } from '../../ir/plan';
import { scalarise } from '../../ir/scalarise';
import { cellAction, type FieldData } from './fields';
import { bitsOf, LANE_COUNT, operationAction, type LaneWork, type Lanes } from './lanes';
import { NeighbourLists, shortWay } from './search';
import type { GridArrays } from './sorted-grid';

export interface PopulationData {
  count: number;
  readonly widths: readonly number[];
  /** The state of the step before, then what each stage published. */
  buffers: Float32Array[];
  next: Float32Array;
  grid: GridArrays | undefined;
  shape: GridShape | undefined;
}

export interface Machine {
  readonly populations: readonly PopulationData[];
  fields: readonly FieldData[];
  readonly flat: boolean;
  /** Whether the map wraps. */
  readonly wraps: boolean;
  uniforms: Int32Array;
  tables: Float32Array;
  /** Four for each tally. */
  readonly totals: Float32Array;
}

/** The lanes that a block runs for, and those of the blocks around it up to the innermost loop. */
interface Flow {
  readonly mask: Int32Array;
  readonly upToLoop: readonly Int32Array[];
  readonly search?: Search;
}

/** For each lane, the neighbour that the loop has come to. */
interface Search {
  readonly population: PopulationData;
  readonly slots: Int32Array;
  readonly offset: readonly Float32Array[];
}

function runAll(actions: readonly LaneWork[]): void {
  for (let index = 0; index < actions.length; index++) actions[index]!();
}

/** Turns a pass into closures over arrays of lanes. Branches and loops switch lanes off, as on a GPU. */
export class KernelRunner {
  readonly kernel: Kernel;
  /** Called after each statement that makes a register, when a probe is running. */
  observe: ((register: Register, lanes: Lanes, mask: Int32Array) => void) | undefined;
  /** Called with each term that the first lane adds to a sum, when a probe is running. */
  observeTerm: ((variable: Register, term: number) => void) | undefined;
  /** The largest radius that an agent has searched with. */
  widestSearch = 0;
  private readonly registers: (Lanes | undefined)[];
  /** Of all registers but arrays, since a buffer for each costs more to make than a short run does. */
  private readonly memory: ArrayBuffer;
  private readonly setup: LaneWork[];
  private readonly body: LaneWork[];
  private readonly active = new Int32Array(LANE_COUNT);
  /** A field's kernel has none, and no statement that needs one. */
  private readonly own: PopulationData;
  private first = 0;
  private used = 0;

  constructor(
    private readonly pass: Pass | FieldPass,
    private readonly machine: Machine,
    private readonly isProbe = false,
  ) {
    this.kernel = scalarise(pass.kernel);
    const { length } = this.kernel.types;
    this.registers = filledList<Lanes | undefined>(length, undefined);
    this.memory = new ArrayBuffer(length * LANE_COUNT * 4);
    this.own = machine.populations['population' in pass ? pass.population : -1]!;
    const flow = { mask: this.active, upToLoop: [] };
    this.setup = this.block(this.kernel.setup, flow);
    this.body = this.block(this.kernel.body, flow);
  }

  run(from = 0, to = this.own.count): void {
    this.active.fill(1);
    runAll(this.setup);
    for (this.first = from; this.first < to; this.first += LANE_COUNT) {
      this.used = Math.min(LANE_COUNT, to - this.first);
      this.active.fill(1).fill(0, this.used);
      runAll(this.body);
    }
  }

  private block(statements: readonly Statement[], flow: Flow): LaneWork[] {
    if (!this.isProbe) return statements.map((statement) => this.action(statement, flow));
    return statements.flatMap((statement) => {
      const action = this.action(statement, flow);
      if (statement.kind === 'accumulate') {
        const value = this.lanes(statement.value);
        const when = this.lanes(statement.when);
        const report = (): void => {
          if (flow.mask[0]! & when[0]!) this.observeTerm?.(statement.variable, value[0]!);
        };
        return [action, report];
      }
      if (!('target' in statement) || statement.kind === 'array') return [action];
      return [action, () => this.observe?.(statement.target, this.lanes(statement.target), flow.mask)];
    });
  }

  private lanes(register: Register, length = 1): Lanes {
    const Kind = this.kernel.types[register] === 'float' ? Float32Array : Int32Array;
    return (this.registers[register] ??=
      length > 1 ? new Kind(LANE_COUNT * length) : new Kind(this.memory, register * LANE_COUNT * 4, LANE_COUNT));
  }

  private action(statement: Statement, flow: Flow): LaneWork {
    const { machine } = this;
    const { mask } = flow;
    switch (statement.kind) {
      case 'constant':
        this.lanes(statement.target).fill(statement.value);
        return () => {};
      case 'operation':
        return operationAction(
          statement.operation as Primitive,
          this.lanes(statement.target),
          statement.args.map((arg) => this.lanes(arg)),
        );
      case 'uniform': {
        const bits = bitsOf(this.lanes(statement.target));
        return () => void bits.fill(machine.uniforms[statement.offset]!);
      }
      case 'table': {
        const out = this.lanes(statement.target);
        const row = this.lanes(statement.row);
        return () => {
          for (let i = 0; i < LANE_COUNT; i++) out[i] = machine.tables[row[i]! * 4 + statement.lane]!;
        };
      }
      case 'read':
        return this.read(statement, flow);
      case 'readRow': {
        const out = this.lanes(statement.target);
        const row = this.lanes(statement.row);
        const { buffer, column } = statement;
        const width = this.own.widths[buffer]!;
        return () => {
          for (let i = 0; i < this.used; i++) out[i] = this.own.buffers[buffer]![row[i]! * width + column]!;
        };
      }
      case 'total': {
        const out = this.lanes(statement.target);
        return () => void out.fill(machine.totals[statement.tally * 4 + statement.lane]!);
      }
      case 'offset':
        this.registers[statement.target] = flow.search!.offset[statement.lane]!;
        return () => {};
      case 'distanceSquared': {
        const out = this.lanes(statement.target);
        const [x, y, z] = flow.search!.offset as [Lanes, Lanes, Lanes];
        const round = Math.fround;
        return () => {
          for (let i = 0; i < LANE_COUNT; i++)
            out[i] = round(round(x[i]! * x[i]!) + round(y[i]! * y[i]!)) + round(z[i]! * z[i]!);
        };
      }
      case 'variable': {
        const out = this.lanes(statement.target);
        const value = this.lanes(statement.value);
        return () => out.set(value);
      }
      case 'set': {
        const variable = this.lanes(statement.variable);
        return operationAction('select', variable, [mask, this.lanes(statement.value), variable]);
      }
      case 'accumulate':
        return this.accumulate(statement, mask);
      case 'array': {
        const array = this.lanes(statement.target, statement.length);
        return () => void array.fill(0);
      }
      case 'arrayGet': {
        const out = this.lanes(statement.target);
        const array = this.lanes(statement.array);
        const index = this.lanes(statement.index);
        return () => {
          for (let i = 0; i < LANE_COUNT; i++) out[i] = array[index[i]! * LANE_COUNT + i]!;
        };
      }
      case 'arraySet': {
        const array = this.lanes(statement.array);
        const index = this.lanes(statement.index);
        const value = this.lanes(statement.value);
        return () => {
          for (let i = 0; i < LANE_COUNT; i++) if (mask[i]) array[index[i]! * LANE_COUNT + i] = value[i]!;
        };
      }
      case 'if':
        return this.branch(statement, flow);
      case 'loop':
        return this.loop(statement, flow);
      case 'break': {
        const condition = this.lanes(statement.condition);
        return () => {
          for (let i = 0; i < LANE_COUNT; i++)
            if (mask[i] && condition[i]) for (const each of flow.upToLoop) each[i] = 0;
        };
      }
      case 'neighbours':
        return this.neighbours(statement, flow);
      case 'write':
        return this.write(statement);
      default:
        return cellAction(statement, {
          fields: () => machine.fields,
          wraps: machine.wraps,
          own: 'field' in this.pass ? this.pass.field : -1,
          first: () => this.first,
          mask,
          lanes: (register) => this.lanes(register),
        });
    }
  }

  private read({ target, of, buffer, column }: StatementOf<'read'>, { search }: Flow): LaneWork {
    const out = this.lanes(target);
    const population = of === 'self' ? this.own : search!.population;
    const width = population.widths[buffer]!;
    if (of === 'self') {
      return () => {
        const rows = population.buffers[buffer]!;
        for (let i = 0; i < this.used; i++) out[i] = rows[(this.first + i) * width + column]!;
      };
    }
    const { slots } = search!;
    return () => {
      const rows = population.buffers[buffer]!;
      for (let i = 0; i < LANE_COUNT; i++) out[i] = rows[slots[i]! * width + column]!;
    };
  }

  private write({ column, value }: StatementOf<'write'>): LaneWork {
    const { pass } = this;
    const lanes = this.lanes(value);
    if ('field' in pass) {
      return () => {
        const { next, columns, rows } = this.machine.fields[pass.field]!;
        next.set(lanes.subarray(0, this.used), column * columns * rows + this.first);
      };
    }
    const { buffer } = pass;
    const width = this.own.widths[buffer]!;
    return () => {
      const rows = buffer === 0 ? this.own.next : this.own.buffers[buffer]!;
      for (let i = 0; i < this.used; i++) rows[(this.first + i) * width + column] = lanes[i]!;
    };
  }

  private accumulate(statement: StatementOf<'accumulate'>, mask: Int32Array): LaneWork {
    const total = this.lanes(statement.variable);
    const value = this.lanes(statement.value);
    const when = this.lanes(statement.when);
    if (statement.how === 'sum') {
      const term = new Float32Array(1);
      const termBits = bitsOf(term);
      const valueBits = bitsOf(value);
      return () => {
        for (let i = 0; i < LANE_COUNT; i++) {
          termBits[0] = valueBits[i]! & -(mask[i]! & when[i]!);
          total[i]! += term[0]!;
        }
      };
    }
    const combine = PRIMITIVES[statement.how];
    return () => {
      for (let i = 0; i < LANE_COUNT; i++) if (mask[i]! & when[i]!) total[i] = combine(total[i]!, value[i]!);
    };
  }

  private branch(statement: StatementOf<'if'>, flow: Flow): LaneWork {
    const mask = new Int32Array(LANE_COUNT);
    const condition = this.lanes(statement.condition);
    const body = this.block(statement.body, { ...flow, mask, upToLoop: [...flow.upToLoop, mask] });
    return () => {
      let any = 0;
      for (let i = 0; i < LANE_COUNT; i++) any |= mask[i] = flow.mask[i]! & condition[i]!;
      if (any) runAll(body);
    };
  }

  private loop(statement: StatementOf<'loop'>, flow: Flow): LaneWork {
    const mask = new Int32Array(LANE_COUNT);
    const counter = this.lanes(statement.target);
    const count = this.lanes(statement.count);
    const body = this.block(statement.body, { ...flow, mask, upToLoop: [mask] });
    return () => {
      mask.set(flow.mask);
      for (let turn = 0; ; turn++) {
        let any = 0;
        for (let i = 0; i < LANE_COUNT; i++) any |= mask[i] = mask[i]! & +(turn < count[i]!);
        if (!any) return;
        counter.fill(turn);
        runAll(body);
      }
    };
  }

  private neighbours(statement: StatementOf<'neighbours'>, flow: Flow): LaneWork {
    const population = this.machine.populations[statement.population]!;
    const perAxis = (): Float32Array[] => [0, 1, 2].map(() => new Float32Array(LANE_COUNT));
    const search = { population, slots: new Int32Array(LANE_COUNT), offset: perAxis() };
    const mask = new Int32Array(LANE_COUNT);
    const starts = new Int32Array(LANE_COUNT + 1);
    const centres = perAxis();
    const body = this.block(statement.body, { mask, upToLoop: [], search });
    const radius = this.lanes(statement.radius);
    const lists = new NeighbourLists();
    const centre = new Float32Array(3);

    return () => {
      const { own } = this;
      const grid = population.grid!;
      const shape = population.shape!;
      let longest = 0;
      lists.length = 0;
      for (let i = 0; i < LANE_COUNT; i++) {
        if (flow.mask[i]) {
          const row = this.first + i;
          for (let axis = 0; axis < 3; axis++) {
            const isIgnored = axis === 1 && this.machine.flat;
            centres[axis]![i] = centre[axis] = isIgnored ? 0 : own.buffers[0]![row * own.widths[0]! + axis]!;
          }
          if (radius[i]! > this.widestSearch) this.widestSearch = radius[i]!;
          lists.search(grid, shape, centre, radius[i]!, population === own ? row : -1);
        }
        starts[i + 1] = lists.length;
        longest = Math.max(longest, lists.length - starts[i]!);
      }
      for (let turn = 0; turn < longest; turn++) {
        for (let i = 0; i < LANE_COUNT; i++) {
          mask[i] = +(starts[i]! + turn < starts[i + 1]!);
          search.slots[i] = mask[i] ? lists.slots[starts[i]! + turn]! : 0;
        }
        for (let axis = 0; axis < 3; axis++) {
          const out = search.offset[axis]!;
          const from = centres[axis]!;
          const to = axis === 0 ? grid.x : axis === 1 ? grid.y : grid.z;
          const period = shape.period[axis]!;
          for (let i = 0; i < LANE_COUNT; i++) out[i] = shortWay(Math.fround(to[search.slots[i]!]! - from[i]!), period);
        }
        runAll(body);
      }
    };
  }
}
