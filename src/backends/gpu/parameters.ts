import { widthOf } from '../../ir/columns';
import { allStatements, operandsOf, type Kernel, type Register, type Statement } from '../../ir/kernel';
import { evaluatePrimitive, PRIMITIVES, type Primitive, type ValueType } from '../../ir/operations';
import { scalarise } from '../../ir/scalarise';

/**
 * One shader's uniform block. It holds only what that shader reads, so no other species can change its text. What is
 * the same for every agent is worked out on the CPU once a step, which leaves no code for it in the shader.
 */
export class Parameters {
  /** The kernel, less what is worked out here. */
  readonly rest: Kernel;
  /** Those of the results that the rest reads. */
  readonly results: readonly (Statement & { readonly target: Register })[];
  readonly members: { readonly type: ValueType; readonly name: string; readonly origin: number }[] = [];
  private readonly hoisted: Statement[] = [];
  private readonly writes: Statement[] = [];
  private readonly fixed = new Map<number, number>();
  private end = 0;

  constructor(private readonly kernel: Kernel) {
    const known = new Set<Register>();
    const literals = new Set<Register>();
    const setup: Statement[] = [];
    for (const statement of kernel.setup) {
      const args = operandsOf(statement);
      const isLiteral =
        statement.kind === 'constant' ||
        (statement.kind === 'operation' && statement.operation === 'vec3' && args.every((arg) => literals.has(arg)));
      const isKnown =
        isLiteral ||
        statement.kind === 'uniform' ||
        (statement.kind === 'operation' && args.every((arg) => known.has(arg)));
      if (isLiteral) literals.add(statement.target);
      if (isKnown) {
        known.add(statement.target);
        this.hoisted.push(statement);
      }
      if (isLiteral || !isKnown) setup.push(statement);
    }
    this.rest = { ...kernel, setup };
    const read = new Set([...allStatements([...setup, ...kernel.body])].flatMap(operandsOf));
    this.results = this.hoisted
      .filter((each) => 'target' in each)
      .filter(({ target }) => read.has(target) && !literals.has(target));
  }

  /** In 32-bit words. */
  get size(): number {
    return Math.ceil(this.end / 4) * 4;
  }

  addResult(name: string, register: Register): void {
    const column = this.place(this.kernel.types[register]!, name, this.kernel.origins[register]!);
    this.writes.push({ kind: 'write', column, value: register });
  }

  /** An integer that would otherwise stand in the text. */
  addFixed(name: string, value: number): void {
    this.fixed.set(this.place('int', name, -1), value);
  }

  /** Returns what makes the block from the uniforms of the whole program. Each call overwrites the last one's result. */
  filler(): (uniforms: Int32Array) => Int32Array {
    const { types, setup, body } = scalarise({ ...this.kernel, setup: this.hoisted, body: this.writes });
    const statements = [...setup, ...body];
    const values = new Float64Array(types.length);
    const block = new Int32Array(this.size);
    for (const [word, value] of this.fixed) block[word] = value;
    return (uniforms) => {
      for (const statement of statements) {
        if (statement.kind === 'constant') values[statement.target] = statement.value;
        else if (statement.kind === 'uniform') {
          const word = uniforms[statement.offset]!;
          values[statement.target] = types[statement.target] === 'float' ? PRIMITIVES.bitsToFloat(word) : word;
        } else if (statement.kind === 'operation') {
          const args = statement.args.map((arg) => values[arg]!);
          values[statement.target] = evaluatePrimitive(
            statement.operation as Primitive,
            types[statement.target]!,
            args,
          );
        } else if (statement.kind === 'write') {
          const value = values[statement.value]!;
          block[statement.column] = types[statement.value] === 'float' ? PRIMITIVES.floatToBits(value) : value;
        }
      }
      return block;
    };
  }

  /** As std140 lays it out. */
  private place(type: ValueType, name: string, origin: number): number {
    const word = type === 'vec3' ? this.size : this.end;
    this.end = word + widthOf(type);
    this.members.push({ type, name, origin });
    return word;
  }
}
