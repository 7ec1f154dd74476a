import type { Json, Triple } from '../document/types';
import type { TableChange } from '../ir/executor';
import type { Builtin, Program, Uniform } from '../ir/plan';
import type { ActionCounts } from './controls';
import { lengthOf, TableLayout, type Table } from './table-layout';

export type BuiltinValues = Readonly<
  Record<Builtin, number | boolean | Triple> & Record<'actionsWaiting' | 'actionCounts', ActionCounts>
>;

export interface ProgramSources {
  readonly builtins: BuiltinValues;
  literal(key: string): Json;
  table(jobKey: string): Table;
}

/** The uniforms and tables of one program, as its executor takes them. */
export class ProgramInputs {
  readonly words: Int32Array;
  private readonly floats: Float32Array;
  private readonly layout: TableLayout;
  private readonly parameters = new Map<string, Uniform>();
  private readonly tableStarts: Uniform[] = [];
  private readonly tableLengths: Uniform[] = [];
  private readonly builtins: Uniform[] = [];

  constructor(program: Program, mayBePatched = false) {
    this.layout = new TableLayout(mayBePatched);
    this.words = new Int32Array(program.uniformWords);
    this.floats = new Float32Array(this.words.buffer);
    // Not a loop: once one over a huge program has been optimised, V8 falls out of it again for every small one.
    program.uniforms.forEach((uniform) => {
      const { kind, key } = uniform.source;
      if (kind === 'parameter') this.parameters.set(key, uniform);
      else if (kind === 'tableStart') this.tableStarts.push(uniform);
      else (kind === 'tableLength' ? this.tableLengths : this.builtins).push(uniform);
    });
  }

  /** The tables one after another, behind a row of zeros that stands for every empty one. */
  get tables(): Float32Array {
    return this.layout.floats;
  }

  /** Reads every source again. Returns whether the tables changed, and they are then another array. */
  bind(sources: ProgramSources): boolean {
    this.setParameters(sources);
    this.setBuiltins(sources.builtins);
    const isChanged = this.layout.replace(this.tablesIn(sources));
    this.placeTables(sources);
    return isChanged;
  }

  /** After `bind`: reads the tables again, and changes the array in place where it can. */
  patchTables(sources: ProgramSources): TableChange[] | 'all' {
    const changes = this.layout.patch(this.tablesIn(sources));
    this.placeTables(sources);
    return changes;
  }

  /** All of them, unless some keys are given. */
  setParameters(sources: ProgramSources, keys: readonly string[] = [...this.parameters.keys()]): void {
    keys.forEach((key) => {
      const uniform = this.parameters.get(key);
      if (uniform) this.put(uniform.offset, uniform.type, sources.literal(key) as number | boolean | Triple);
    });
  }

  setBuiltins(builtins: BuiltinValues): void {
    for (let index = 0; index < this.builtins.length; index++) {
      const { source, offset, type } = this.builtins[index]!;
      if (source.kind === 'builtin') this.put(offset, type, builtins[source.key]);
      else if (source.kind === 'actionCount') this.put(offset, type, builtins.actionCounts[source.key] ?? 0);
      else if (source.kind === 'actionNow') this.put(offset, type, (builtins.actionsWaiting[source.key] ?? 0) > 0);
    }
  }

  private tablesIn(sources: ProgramSources): Table[] {
    return this.tableStarts.map(({ source }) => sources.table(source.key));
  }

  private placeTables(sources: ProgramSources): void {
    this.tableStarts.forEach(({ offset }, index) => (this.words[offset] = this.layout.startOf(index) / 4));
    for (const { source, offset } of this.tableLengths) this.words[offset] = lengthOf(sources.table(source.key)) / 4;
  }

  private put(offset: number, type: string, value: number | boolean | Triple): void {
    if (typeof value === 'object') this.floats.set(value, offset);
    else if (type === 'float') this.floats[offset] = +value;
    else this.words[offset] = +value;
  }
}
