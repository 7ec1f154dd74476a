import { pruneKernel, type Kernel, type Register, type Statement, type StatementOf } from '../../ir/kernel';
import type { Origin, Pass, Program, Uniform } from '../../ir/plan';
import { exactResultsIn } from './exactness';
import { asOperand, Expressions, glslLiteral, inlinableIn, LONGEST_INLINED } from './expressions';
import { Parameters } from './parameters';
import { CELLS, EXACT, HEADER, LAYERS_PER_DRAW, PICK, SEARCH, SLOTS } from './sources';
import { workOf, type Work } from './work';

export const TABLE_SHIFT = 11;
export const TOTALS_SHIFT = 6;

export interface ShaderText {
  readonly source: string;
  /** For each line of the source, the index of the origin that it came from, or -1. */
  readonly lineOrigins: readonly number[];
}

/** The text numbers populations, fields and tallies in its own order, so that it does not change when they shift. */
export interface KernelText extends ShaderText {
  readonly parameters: Parameters;
  /** What the whole program calls each uniform that the text has its own name for. */
  readonly programNames: ReadonlyMap<string, string>;
  readonly work: Work;
}

export interface PassShader extends KernelText {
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
export function fieldShader(program: Program, kernel: Kernel, origins: readonly Origin[] = []): KernelText {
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
): KernelText {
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

interface Line {
  readonly text: string;
  readonly origin: number;
}

function plainLines(...texts: string[]): Line[] {
  return texts.flatMap((text) => text.split('\n')).map((text) => ({ text, origin: -1 }));
}

class ShaderWriter {
  private readonly lines: Line[] = [];
  private readonly names: string[] = [];
  private readonly declarations = new Set<string>();
  private readonly expressions = new Expressions();
  /** The texels that each open block has fetched. */
  private readonly fetched: Set<string>[] = [new Set()];
  private readonly inlinable: ReadonlySet<Register>;
  private readonly exact: ReadonlySet<Register>;
  private readonly parameters: Parameters;
  private readonly kernel: Kernel;
  private readonly programNames = new Map<string, string>();
  /** The program's indices, in the order that the text first needs them. */
  private readonly mentioned = { population: [] as number[], field: [] as number[], tally: [] as number[] };
  private searched = -1;
  private hasSearch = false;
  private hasCells = false;

  constructor(
    private readonly program: Program,
    /** A field's kernel has none. */
    private readonly population: number | undefined,
    kernel: Kernel,
    private readonly origins: readonly Origin[],
  ) {
    this.parameters = new Parameters(kernel);
    this.kernel = this.parameters.rest;
    // A listing keeps each node's lines apart. A driver's text must not, since any species may be the first to make a shared value.
    this.inlinable = inlinableIn({ ...this.kernel, origins: origins.length > 0 ? kernel.origins : [] });
    this.exact = exactResultsIn(this.kernel);
  }

  write(firstLayer: number, layerCount: number): KernelText {
    const layers = Array.from({ length: layerCount }, (_, index) => firstLayer + index);
    const { parameters, programNames } = this;
    const uniforms = new Map(this.program.uniforms.map((uniform) => [uniform.offset, uniform]));
    for (const result of parameters.results) {
      const { target } = result;
      if (result.kind === 'uniform') this.names[target] = this.uniformName(uniforms.get(result.offset)!, target);
      parameters.addResult(this.names[target] ?? this.nameAnew(target), target);
    }
    if (this.population !== undefined) {
      this.line(`int self = min(slotAt(gl_FragCoord.xy, ${this.shiftOf(this.population)}), count - 1);`);
      this.line(`ivec2 selfTexel = texelOf(self, ${this.shiftOf(this.population)});`);
    }
    for (const layer of layers) this.line(`out${layer} = vec4(0.0);`);
    for (const statement of [...this.kernel.setup, ...this.kernel.body]) this.statement(statement);

    const members = parameters.members.map(({ type, name, origin }) => ({ text: `  ${type} ${name};`, origin }));
    const library = [
      HEADER,
      SLOTS,
      PICK,
      ...(this.exact.size > 0 ? [EXACT] : []),
      ...(this.hasSearch ? [SEARCH] : []),
      ...(this.hasCells ? [CELLS] : []),
      ...this.expressions.functions(),
    ];
    const lines = [
      ...plainLines(...library),
      ...(members.length > 0
        ? [...plainLines('layout(std140) uniform Parameters {'), ...members, ...plainLines('};')]
        : []),
      ...plainLines('uniform int count;', ...this.declarations),
      ...plainLines(
        ...layers.map((layer, index) => `layout(location = ${index}) out vec4 out${layer};`),
        '\nvoid main() {',
      ),
      ...this.lines,
      ...plainLines('}'),
    ];
    return {
      source: `${lines.map(({ text }) => text).join('\n')}\n`,
      lineOrigins: lines.map(({ origin }) => origin),
      parameters,
      programNames,
      work: workOf(this.kernel),
    };
  }

  private labelOf(origin: number): string {
    const label = this.origins[origin]?.label ?? '';
    return label.replace(/[^a-z]+([a-z]?)/gi, (_, next: string) => next.toUpperCase()) || 'value';
  }

  private uniformName({ source, origin }: Uniform, register: Register): string {
    if (source.kind === 'builtin') return `the${source.key[0]!.toUpperCase()}${source.key.slice(1)}`;
    const label = this.labelOf(origin);
    // The inputs of a user's group are named in the file, so those names stay out of the shader.
    const isBuiltIn =
      source.kind === 'parameter' &&
      origin in this.origins &&
      !label.startsWith('group') &&
      !this.origins[origin]!.hasOwnPorts;
    return `${label}_${isBuiltIn ? source.key.slice(source.key.lastIndexOf('.') + 1).replace(/[^a-z]/gi, '') : source.kind}${register}`;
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

  private ownIndex(of: keyof typeof this.mentioned, index: number): number {
    const mentioned = this.mentioned[of];
    return mentioned.includes(index) ? mentioned.indexOf(index) : mentioned.push(index) - 1;
  }

  /** A uniform that each population or each field has. */
  private uniformOf(of: 'population' | 'field', index: number, type: string, stem: string, ending = ''): string {
    const name = this.uniform(type, `${stem}${this.ownIndex(of, index)}${ending}`);
    this.programNames.set(name, `${stem}${index}${ending}`);
    return name;
  }

  private shiftOf(population: number): string {
    return this.uniformOf('population', population, 'int', 'shift');
  }

  private agentsOf(population: number, buffer: number): string {
    return this.uniformOf('population', population, 'sampler2DArray', 'agents', `_${buffer}`);
  }

  private fetch(name: string, expression: string): string {
    if (!this.fetched.some((block) => block.has(name))) {
      this.line(`vec4 ${name} = ${expression};`);
      this.fetched.at(-1)!.add(name);
    }
    return name;
  }

  private fetchLayer(of: 'self' | 'neighbour', buffer: number, layer: number): string {
    const sampler = this.agentsOf(of === 'self' ? this.population! : this.searched, buffer);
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
        throw new Error('A uniform belongs in the setup.');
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
        const sampler = this.agentsOf(this.population!, buffer);
        const fetched = this.fetch(`other${row}_${buffer}_${column >> 2}`, `texelFetch(${sampler}, ${texel}, 0)`);
        names[statement.target] = `${fetched}.${swizzle(column & 3, isVector)}`;
        return;
      }
      case 'total': {
        const isNew = !this.mentioned.tally.includes(statement.tally);
        const name = `tally${this.ownIndex('tally', statement.tally)}`;
        if (isNew) this.parameters.addFixed(`${name}Slot`, statement.tally);
        const texel = `texelFetch(${this.uniform('sampler2D', 'totals')}, texelOf(${name}Slot, ${TOTALS_SHIFT}), 0)`;
        names[statement.target] = `${this.fetch(name, texel)}.${swizzle(statement.lane, false)}`;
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
          ? `cellWithin(${cell} + ivec2(${across}, ${down}), ${this.uniformOf('field', field, 'ivec3', 'fieldSize')})`
          : cell;
        this.hasCells ||= isBeside;
        return this.define(
          statement.target,
          `texelFetch(${this.uniformOf('field', field, 'sampler2D', 'field')}, ${texel}, 0)[${plane}]`,
        );
      }
      case 'deposit':
        throw new Error('A deposit has a shader of its own.');
      case 'operation': {
        const args = statement.args.map((arg) => names[arg]!);
        const expression = this.exact.has(statement.target)
          ? `${statement.operation === 'sqrt' ? 'exactSqrt' : 'exactDivide'}(${args.join(', ')})`
          : this.expressions.of(statement.operation, args);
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
    const grid = this.uniformOf('population', population, 'Grid', 'grid');
    const starts = this.uniformOf('population', population, 'isampler2D', 'starts');
    const level = this.program.flat ? ' * vec3(1.0, 0.0, 1.0)' : '';
    const wraps = this.program.wraps.includes(true);
    this.line(
      `Search search = beginSearch(${grid}, ${this.fetchLayer('self', 0, 0)}.xyz${level}, ${this.names[radius]});`,
    );
    this.line(`float limit = ${this.names[radius]} * ${this.names[radius]};`);
    const locate = (index: string): void => {
      this.line(`int neighbour = base + ${index};`);
      this.line(`ivec2 neighbourTexel = texelOf(neighbour, ${this.shiftOf(population)});`);
      const direct = `${this.fetchLayer('neighbour', 0, 0)}.xyz${level} - search.centre`;
      this.line(`vec3 offset = ${wraps ? `shortWay(${direct}, ${grid}.period, ${grid}.perPeriod)` : direct};`);
      this.line('float distanceSquared = dot(offset, offset);');
    };
    this.open('for (int z = 0; z < search.span.z; z++) for (int y = 0; y < search.span.y; y++)', () => {
      this.line(`ivec4 run = rowOfCells(${grid}, ${starts}, search, y, z);`);
      // Agents that run side by side wait for each other, so the costly body gets a loop of true neighbours alone.
      this.open('for (int first = 0, size = 0; first < run.z; first += size)', () => {
        this.line('int base = slotInRow(run, first);');
        this.line('int found = 0;');
        this.line('size = batchSize(run, first);');
        this.open('for (int bit = size - 1; bit >= 0; bit--)', () => {
          locate('bit');
          this.line('found += found + int(distanceSquared < limit);');
        });
        if (population === this.population) this.line('found &= ~(1 << min(uint(self - base), 30u));');
        this.open('for (; found != 0; found &= found - 1)', () => {
          locate('lowestBit(found)');
          writeBody();
        });
      });
    });
  }
}
