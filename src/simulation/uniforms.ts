import type { Json, Triple } from '../document/types';
import type { Builtin, Program } from '../ir/plan';
import type { ActionCounts } from './controls';

export type BuiltinValues = Readonly<
  Record<Builtin, number | boolean | Triple> & Record<'actionsWaiting' | 'actionCounts', ActionCounts>
>;

export interface ProgramSources {
  readonly builtins: BuiltinValues;
  literal(key: string): Json;
  table(jobKey: string): Float32Array;
}

const NO_TABLES = new Float32Array(4);

/** The uniforms and tables of one program, as its executor takes them. */
export class ProgramInputs {
  readonly words: Int32Array;
  /** The tables one after another, behind a row of zeros that stands for every empty one. */
  tables = NO_TABLES;
  private readonly floats: Float32Array;
  private parts: readonly Float32Array[] = [];

  constructor(private readonly program: Program) {
    this.words = new Int32Array(program.uniformWords);
    this.floats = new Float32Array(this.words.buffer);
  }

  /** Reads every source again. Returns whether the tables changed. */
  bind(sources: ProgramSources): boolean {
    const parts = this.readSources(sources);
    this.setBuiltins(sources.builtins);
    if (parts.length === this.parts.length && parts.every((part, index) => part === this.parts[index])) return false;
    this.parts = parts;
    this.tables = new Float32Array(parts.reduce((sum, { length }) => sum + length, 4));
    parts.reduce((start, part) => (this.tables.set(part, start), start + part.length), 4);
    return true;
  }

  setBuiltins(builtins: BuiltinValues): void {
    const { uniforms } = this.program;
    for (let index = 0; index < uniforms.length; index++) {
      const { source, offset, type } = uniforms[index]!;
      if (source.kind === 'builtin') this.put(offset, type, builtins[source.key]);
      else if (source.kind === 'actionCount') this.put(offset, type, builtins.actionCounts[source.key] ?? 0);
      else if (source.kind === 'actionNow') this.put(offset, type, (builtins.actionsWaiting[source.key] ?? 0) > 0);
    }
  }

  /** Sets the parameters, and where each table will lie. Returns the tables. */
  private readSources(sources: ProgramSources): Float32Array[] {
    const parts: Float32Array[] = [];
    let rows = 1;
    // Not a loop: once one over a huge program has been optimised, V8 falls out of it again for every small one.
    this.program.uniforms.forEach(({ source, offset, type }) => {
      if (source.kind === 'parameter') this.put(offset, type, sources.literal(source.key) as number | boolean | Triple);
      if (source.kind !== 'tableStart' && source.kind !== 'tableLength') return;
      const table = sources.table(source.key);
      if (source.kind === 'tableLength') {
        this.words[offset] = table.length / 4;
      } else {
        this.words[offset] = table.length > 0 ? rows : 0;
        rows += table.length / 4;
        parts.push(table);
      }
    });
    return parts;
  }

  private put(offset: number, type: string, value: number | boolean | Triple): void {
    if (typeof value === 'object') this.floats.set(value, offset);
    else if (type === 'float') this.floats[offset] = +value;
    else this.words[offset] = +value;
  }
}
