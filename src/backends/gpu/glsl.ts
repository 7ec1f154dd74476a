import { pruneKernel, type Kernel, type Register, type Statement, type StatementOf } from '../../ir/kernel';
import type { Origin, Pass, Program, Uniform } from '../../ir/plan';
import { asOperand, Expressions, glslLiteral, inlinableIn, LONGEST_INLINED } from './expressions';
import { CELLS, HEADER, LAYERS_PER_DRAW, PICK, SEARCH, SLOTS } from './sources';

export const TABLE_SHIFT = 11;
export const TOTALS_SHIFT = 6;

export interface ShaderText {
  readonly source: string;
  /** For each line of the source, the index of the origin that it came from, or -1. */
  readonly lineOrigins: readonly number[];
}

export interface PassShader extends ShaderText {
  readonly firstLayer: number;
  readonly layerCount: number;
}

/** The fragment shaders of a pass. With `origins`, values are named after the types of their nodes. */
export function passShaders(
  program: Program,
  pass: Pass,
  origins: readonly Origin[] = [],
  layersPerDraw = LAYERS_PER_DRAW.usual,
): PassShader[] {
  const layers = program.populations[pass.population]!.widths[pass.buffer]! / 4;
  const body = pass.kernel.body.filter(({ kind }) => kind !== 'deposit');
  const isWhole = layers <= layersPerDraw && body.length === pass.kernel.body.length;
  return Array.from({ length: Math.ceil(layers / layersPerDraw) }, (_, draw) => {
    const firstLayer = draw * layersPerDraw;
    const layerCount = Math.min(layersPerDraw, layers - firstLayer);
    const isWritten = (column: number): boolean => column >> 2 >= firstLayer && column >> 2 < firstLayer + layerCount;
    const kernel = isWhole ? pass.kernel : pruneKernel({ ...pass.kernel, body }, isWritten);
    return {
      firstLayer,
      layerCount,
      ...new ShaderWriter(program, pass.population, kernel, origins).write(firstLayer, layerCount),
    };
  });
}

/** The shader of one of a field's kernels. A cell's planes are the lanes of its texel. */
export function fieldShader(program: Program, kernel: Kernel, origins: readonly Origin[] = []): ShaderText {
  return new ShaderWriter(program, undefined, kernel, origins).write(0, 1);
}

export function depositsOf({ kernel }: Pass): StatementOf<'deposit'>[] {
  return kernel.body.filter((statement) => statement.kind === 'deposit');
}

/** The shader that writes out the column, the row and the amount of one of a pass's deposits, for each agent. */
export function depositShader(
  program: Program,
  { population, kernel }: Pass,
  { column, row, value }: StatementOf<'deposit'>,
  origins: readonly Origin[] = [],
): ShaderText {
  const work = kernel.body.filter(({ kind }) => kind !== 'write' && kind !== 'deposit');
  const writes = [column, row, value].map((register, lane): Statement => ({
    kind: 'write',
    column: lane,
    value: register,
  }));
  return new ShaderWriter(program, population, pruneKernel({ ...kernel, body: [...work, ...writes] }), origins).write(
    0,
    1,
  );
}

/** The shaders that a step's fields add, in the order that they run. Each works for a population or for a field. */
export function fieldListings(
  program: Program,
  origins: readonly Origin[] = [],
): (ShaderText & { readonly purpose: string; readonly field: number; readonly population?: number })[] {
  return [
    ...program.passes.flatMap((pass) =>
      depositsOf(pass).map((deposit) => ({
        ...depositShader(program, pass, deposit, origins),
        purpose: 'add to a field, or ask of it',
        field: deposit.field,
        population: pass.population,
      })),
    ),
    ...(['rule', 'repeat'] as const).flatMap((kernel) =>
      program.fields.map((each, field) => ({
        ...fieldShader(program, each[kernel], origins),
        purpose: kernel === 'rule' ? 'step each cell' : 'spread further, as often as it takes',
        field,
      })),
    ),
  ];
}

function swizzle(lane: number, isVector: boolean): string {
  return 'xyzw'.slice(lane, lane + (isVector ? 3 : 1));
}

class ShaderWriter {
  private readonly lines: { text: string; origin: number }[] = [];
  private readonly names: string[] = [];
  private readonly declarations = new Set<string>();
  private readonly expressions = new Expressions();
  /** The texels that each open block has fetched. */
  private readonly fetched: Set<string>[] = [new Set()];
  private readonly inlinable: ReadonlySet<Register>;
  private searched = -1;
  private hasSearch = false;
  private hasCells = false;

  constructor(
    private readonly program: Program,
    /** A field's kernel has none. */
    private readonly population: number | undefined,
    private readonly kernel: Kernel,
    private readonly origins: readonly Origin[],
  ) {
    this.inlinable = inlinableIn(kernel);
  }

  write(firstLayer: number, layerCount: number): ShaderText {
    const layers = Array.from({ length: layerCount }, (_, index) => firstLayer + index);
    if (this.population !== undefined) {
      this.line(`int self = min(slotAt(gl_FragCoord.xy, ${this.shiftOf(this.population)}), count - 1);`);
      this.line(`ivec2 selfTexel = texelOf(self, ${this.shiftOf(this.population)});`);
    }
    for (const layer of layers) this.line(`out${layer} = vec4(0.0);`);
    for (const statement of [...this.kernel.setup, ...this.kernel.body]) this.statement(statement);

    const members = this.program.uniforms.map((uniform) => `  ${uniform.type} ${this.uniformName(uniform)};`);
    const top = [
      HEADER,
      SLOTS,
      PICK,
      ...(this.hasSearch ? [SEARCH] : []),
      ...(this.hasCells ? [CELLS] : []),
      ...this.expressions.functions(),
      ...(members.length > 0 ? ['layout(std140) uniform Parameters {', ...members, '};'] : []),
      'uniform int count;',
      ...this.declarations,
      ...layers.map((layer, index) => `layout(location = ${index}) out vec4 out${layer};`),
      '\nvoid main() {',
    ].join('\n');
    return {
      source: [top, ...this.lines.map((line) => line.text), '}\n'].join('\n'),
      lineOrigins: [...top.split('\n').map(() => -1), ...this.lines.map((line) => line.origin), -1],
    };
  }

  private labelOf(origin: number): string {
    const label = this.origins[origin]?.label ?? '';
    return label.replace(/[^a-z]+([a-z]?)/gi, (_, next: string) => next.toUpperCase()) || 'value';
  }

  private uniformName({ source, origin, offset }: Uniform): string {
    if (source.kind === 'builtin') return `the${source.key[0]!.toUpperCase()}${source.key.slice(1)}`;
    const label = this.labelOf(origin);
    // The inputs of a user's group are named in the file, so those names stay out of the shader.
    const isBuiltIn =
      source.kind === 'parameter' &&
      origin in this.origins &&
      !label.startsWith('group') &&
      !this.origins[origin]!.hasOwnPorts;
    return `${label}_${isBuiltIn ? source.key.slice(source.key.lastIndexOf('.') + 1).replace(/[^a-z]/gi, '') : source.kind}${offset}`;
  }

  private line(text: string, origin = -1): void {
    this.lines.push({ text: '  '.repeat(this.fetched.length) + text, origin });
  }

  private nameAnew(register: Register): string {
    return (this.names[register] = `${this.labelOf(this.kernel.origins[register]!)}_${register}`);
  }

  private define(target: Register, expression: string): void {
    this.line(`${this.kernel.types[target]} ${this.nameAnew(target)} = ${expression};`, this.kernel.origins[target]);
  }

  private open(heading: string, writeBody: () => void): void {
    this.line(`${heading} {`.trim());
    this.fetched.push(new Set());
    writeBody();
    this.fetched.pop();
    this.line('}');
  }

  private uniform(type: string, name: string): string {
    this.declarations.add(`uniform ${type} ${name};`);
    return name;
  }

  private shiftOf(population: number): string {
    return this.uniform('int', `shift${population}`);
  }

  private fetch(name: string, expression: string): string {
    if (!this.fetched.some((block) => block.has(name))) {
      this.line(`vec4 ${name} = ${expression};`);
      this.fetched.at(-1)!.add(name);
    }
    return name;
  }

  private fetchLayer(of: 'self' | 'neighbour', buffer: number, layer: number): string {
    const whose = of === 'self' ? this.population : this.searched;
    const sampler = this.uniform('sampler2DArray', `agents${whose}_${buffer}`);
    return this.fetch(`${of}${buffer}_${layer}`, `texelFetch(${sampler}, ivec3(${of}Texel, ${layer}), 0)`);
  }

  private statement(statement: Statement): void {
    const { names } = this;
    const { types, origins } = this.kernel;
    const isVector = 'target' in statement && types[statement.target] === 'vec3';
    const all = (body: readonly Statement[]) => (): void => body.forEach((inner) => this.statement(inner));
    switch (statement.kind) {
      case 'constant':
        names[statement.target] = glslLiteral(types[statement.target]!, statement.value);
        return;
      case 'uniform':
        names[statement.target] = this.uniformName(
          this.program.uniforms.find((uniform) => uniform.offset === statement.offset)!,
        );
        return;
      case 'offset':
      case 'distanceSquared':
        names[statement.target] = statement.kind;
        return;
      case 'read':
        names[statement.target] =
          `${this.fetchLayer(statement.of, statement.buffer, statement.column >> 2)}.${swizzle(statement.column & 3, isVector)}`;
        return;
      case 'readRow': {
        const { row, buffer, column } = statement;
        const texel = `ivec3(texelOf(${names[row]}, ${this.shiftOf(this.population!)}), ${column >> 2})`;
        const sampler = this.uniform('sampler2DArray', `agents${this.population}_${buffer}`);
        const fetched = this.fetch(`other${row}_${buffer}_${column >> 2}`, `texelFetch(${sampler}, ${texel}, 0)`);
        names[statement.target] = `${fetched}.${swizzle(column & 3, isVector)}`;
        return;
      }
      case 'total': {
        const texel = `texelFetch(${this.uniform('sampler2D', 'totals')}, texelOf(${statement.tally}, ${TOTALS_SHIFT}), 0)`;
        names[statement.target] = `${this.fetch(`tally${statement.tally}`, texel)}.${swizzle(statement.lane, false)}`;
        return;
      }
      case 'table': {
        const texel = `texelFetch(${this.uniform('sampler2D', 'tables')}, texelOf(${names[statement.row]}, ${TABLE_SHIFT}), 0)`;
        names[statement.target] = `${this.fetch(`row${statement.row}`, texel)}.${swizzle(statement.lane, isVector)}`;
        return;
      }
      case 'ownCell':
        return this.define(statement.target, `floor(gl_FragCoord.${'xy'[statement.axis]})`);
      case 'deposited':
        return this.define(
          statement.target,
          `texelFetch(${this.uniform('sampler2D', 'sums')}, ivec2(gl_FragCoord.xy), 0)[${statement.sum}]`,
        );
      case 'cell': {
        const { field, column, row, across, down, plane } = statement;
        const cell = `ivec2(${names[column]}, ${names[row]})`;
        const isBeside = across !== 0 || down !== 0;
        const texel = isBeside
          ? `cellWithin(${cell} + ivec2(${across}, ${down}), ${this.uniform('ivec3', `fieldSize${field}`)})`
          : cell;
        this.hasCells ||= isBeside;
        return this.define(
          statement.target,
          `texelFetch(${this.uniform('sampler2D', `field${field}`)}, ${texel}, 0)[${plane}]`,
        );
      }
      case 'deposit':
        throw new Error('A deposit has a shader of its own.');
      case 'operation': {
        const args = statement.args.map((arg) => names[arg]!);
        const expression = this.expressions.of(statement.operation, args);
        // A constant vector is shared between nodes, so no one node's name suits it.
        const isLiteral = statement.operation === 'vec3' && !/[a-df-z]/.test(expression.slice('vec3'.length));
        if (!isLiteral && (!this.inlinable.has(statement.target) || expression.length > LONGEST_INLINED))
          return this.define(statement.target, expression);
        names[statement.target] = asOperand(statement.operation, expression);
        return;
      }
      case 'variable':
        return this.define(statement.target, names[statement.value]!);
      case 'set':
        return this.line(`${names[statement.variable]} = ${names[statement.value]};`, origins[statement.variable]);
      case 'accumulate': {
        const total = names[statement.variable]!;
        const value = names[statement.value]!;
        const when = names[statement.when]!;
        const next = this.expressions.of(statement.how === 'sum' ? 'add' : statement.how, [total, value]);
        const updated = when === 'true' ? next : this.expressions.of('select', [when, next, total]);
        return this.line(`${total} = ${updated};`, origins[statement.variable]);
      }
      case 'array': {
        const type = types[statement.target]!;
        const name = this.nameAnew(statement.target);
        this.line(`${type} ${name}[${statement.length}];`, origins[statement.target]);
        return this.line(`for (int item = 0; item < ${statement.length}; item++) ${name}[item] = ${type}(0);`);
      }
      case 'arrayGet':
        return this.define(statement.target, `${names[statement.array]}[${names[statement.index]}]`);
      case 'arraySet':
        return this.line(
          `${names[statement.array]}[${names[statement.index]}] = ${names[statement.value]};`,
          origins[statement.array],
        );
      case 'if':
        return this.open(`if (${names[statement.condition]})`, all(statement.body));
      case 'loop': {
        const counter = (names[statement.target] = `turn${statement.target}`);
        const header = `for (int ${counter} = 0; ${counter} < ${names[statement.count]}; ${counter}++)`;
        return this.open(header, all(statement.body));
      }
      case 'break':
        return this.line(`if (${names[statement.condition]}) break;`);
      case 'neighbours':
        return this.open('', () => this.search(statement, all(statement.body)));
      case 'write': {
        const lanes = swizzle(statement.column & 3, types[statement.value] === 'vec3');
        return this.line(`out${statement.column >> 2}.${lanes} = ${names[statement.value]};`, origins[statement.value]);
      }
    }
  }

  private search({ population, radius }: StatementOf<'neighbours'>, writeBody: () => void): void {
    this.hasSearch = true;
    this.searched = population;
    const grid = this.uniform('Grid', `grid${population}`);
    const starts = this.uniform('isampler2D', `starts${population}`);
    const level = this.program.flat ? ' * vec3(1.0, 0.0, 1.0)' : '';
    const wraps = this.program.wraps.includes(true);
    this.line(
      `Search search = beginSearch(${grid}, ${this.fetchLayer('self', 0, 0)}.xyz${level}, ${this.names[radius]});`,
    );
    this.line(`float limit = ${this.names[radius]} * ${this.names[radius]};`);
    if (wraps) this.line(`vec3 perPeriod = sign(${grid}.period) / max(${grid}.period, 1e-20);`);
    const locate = (index: string): void => {
      this.line(`int neighbour = slotInRow(run, ${index});`);
      this.line(`ivec2 neighbourTexel = texelOf(neighbour, ${this.shiftOf(population)});`);
      const direct = `${this.fetchLayer('neighbour', 0, 0)}.xyz${level} - search.centre`;
      this.line(`vec3 offset = ${wraps ? `shortWay(${direct}, ${grid}.period, perPeriod)` : direct};`);
      this.line('float distanceSquared = dot(offset, offset);');
    };
    const isNeighbour = `distanceSquared < limit${population === this.population ? ' && neighbour != self' : ''}`;
    this.open('for (int z = 0; z < search.span.z; z++) for (int y = 0; y < search.span.y; y++)', () => {
      this.line(`ivec4 run = rowOfCells(${grid}, ${starts}, search, y, z);`);
      // Agents that run side by side wait for each other, so the costly body gets a loop of true neighbours alone.
      this.open('for (int first = 0; first < run.z; first += BATCH)', () => {
        this.line('int found = 0;');
        this.open('for (int bit = min(BATCH, run.z - first) - 1; bit >= 0; bit--)', () => {
          locate('first + bit');
          this.line(`found |= int(${isNeighbour}) << bit;`);
        });
        this.open('for (; found != 0; found &= found - 1)', () => {
          locate('first + lowestBit(found)');
          writeBody();
        });
      });
    });
  }
}
