// Kernels are of one family if they differ only in their arguments: which uniforms and totals they read, the salts of their
// random numbers, and which populations they search. A family's code is made once, and its statements are held once.
import { hasBody, type Kernel, type Statement, type StatementOf } from './kernel';

/** A statement of the setup that may differ within a family. */
export type Argument = StatementOf<'uniform' | 'total' | 'constant'>;

/** Smaller integers stay in the code, since a shift needs its amount there. */
const LEAST_SALT = 2 ** 16;

export function firstOf(kernel: Kernel): Kernel {
  return kernel.like ?? kernel;
}

export class Families {
  private readonly firsts = new Map<number, Kernel[]>();

  /** The first kernel of its family that was shown here, which may be itself. */
  firstLike(kernel: Kernel): Kernel {
    const hash = hashOf(kernel, kernel.body, hashOf(kernel, kernel.setup, kernel.types.length));
    const candidates = this.firsts.get(hash);
    const first = candidates?.find((each) => areAlike(each, kernel));
    if (!first) this.firsts.set(hash, [...(candidates ?? []), kernel]);
    return first ?? kernel;
  }

  /** The same kernel, made as far as can be of the statements of an earlier one. */
  adopt(kernel: Kernel): Kernel {
    const like = this.firstLike(kernel);
    if (like === kernel) return kernel;
    const setup = like.setup.map((each, at) => (isArgument(like, each) ? kernel.setup[at]! : each));
    return { types: like.types, origins: kernel.origins, setup, body: withSearchesOf(kernel.body, like.body), like };
  }
}

export function argumentsOf(kernel: Kernel): Argument[] {
  return kernel.setup.filter((statement) => isArgument(kernel, statement)) as Argument[];
}

export function wordsOf({ types }: Kernel, { target }: Argument): number {
  return types[target] === 'vec3' ? 3 : 1;
}

/** The population of each of its searches, in order. */
export function searchesOf({ body }: Pick<Kernel, 'body'>): number[] {
  const searches: number[] = [];
  for (const statement of body) {
    if (statement.kind === 'neighbours') searches.push(statement.population);
    if (hasBody(statement)) searches.push(...searchesOf(statement));
  }
  return searches;
}

/**
 * One kernel for a whole family. It reads its arguments as uniforms, one after another from `firstWord`, and its searches
 * are of `populations`.
 */
export function generalised(kernel: Kernel, firstWord: number, populations: readonly number[] = []): Kernel {
  let end = firstWord;
  const setup = kernel.setup.map((statement): Statement => {
    if (!isArgument(kernel, statement)) return statement;
    const offset = end;
    end += wordsOf(kernel, statement as Argument);
    return { kind: 'uniform', target: (statement as Argument).target, offset };
  });
  let searches = 0;
  const redirected = (statement: Statement): Statement => {
    if (!hasBody(statement)) return statement;
    const search = statement.kind === 'neighbours' && { population: populations[searches++]! };
    return { ...statement, ...search, body: statement.body.map(redirected) };
  };
  return { types: kernel.types, origins: kernel.origins, setup, body: kernel.body.map(redirected) };
}

function isArgument({ types }: Kernel, statement: Statement): boolean {
  if (statement.kind !== 'constant') return statement.kind === 'uniform' || statement.kind === 'total';
  return types[statement.target] === 'int' && Math.abs(statement.value) >= LEAST_SALT;
}

/** `shared` itself, if both search the same populations. */
function withSearchesOf(own: readonly Statement[], shared: readonly Statement[]): readonly Statement[] {
  let changed: Statement[] | undefined;
  for (let at = 0; at < shared.length; at++) {
    const statement = shared[at]!;
    if (!hasBody(statement)) continue;
    const mine = own[at] as typeof statement;
    const body = withSearchesOf(mine.body, statement.body);
    const isSame = mine.kind !== 'neighbours' || mine.population === (statement as typeof mine).population;
    if (!isSame || body !== statement.body) (changed ??= [...shared])[at] = { ...mine, body };
  }
  return changed ?? shared;
}

/** It only tells most families apart, and `areAlike` has the last word. */
function hashOf(kernel: Kernel, statements: readonly Statement[], start: number): number {
  let hash = start;
  for (let at = 0; at < statements.length; at++) {
    const statement = statements[at]!;
    let part = statement.kind.length;
    if (statement.kind === 'operation') {
      const { operation, args } = statement;
      part = operation.length + operation.charCodeAt(operation.length >> 1) * 32 + args[0]! + args.at(-1)! * 4096;
    } else if (statement.kind === 'constant') part = isArgument(kernel, statement) ? 0 : bitsOf(statement.value);
    else if (statement.kind === 'read' || statement.kind === 'write') part = statement.column;
    else if (statement.kind === 'cell' || statement.kind === 'deposit') part = statement.field;
    else if (hasBody(statement)) part = hashOf(kernel, statement.body, part);
    hash = Math.imul(hash ^ part, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

const FLOAT = new Float32Array(1);
const BITS = new Int32Array(FLOAT.buffer);

function bitsOf(value: number): number {
  FLOAT[0] = value;
  return BITS[0]!;
}

function areAlike(one: Kernel, other: Kernel): boolean {
  const alike = (some: readonly Statement[], others: readonly Statement[]): boolean => {
    if (some.length !== others.length) return false;
    for (let at = 0; at < some.length; at++) {
      const a = some[at]!;
      const b = others[at]!;
      if (a.kind === 'operation') {
        if (b.kind !== 'operation' || a.operation !== b.operation || a.target !== b.target) return false;
        if (!areEqual(a.args, b.args)) return false;
      } else if (a.kind !== b.kind) return false;
      else if (isArgument(one, a) && isArgument(other, b)) {
        if ((a as Argument).target !== (b as Argument).target) return false;
      } else if (!haveEqualFields(a, b) || (hasBody(a) && !alike(a.body, (b as typeof a).body))) return false;
    }
    return true;
  };
  return areEqual(one.types, other.types) && alike(one.setup, other.setup) && alike(one.body, other.body);
}

function haveEqualFields(a: Statement, b: Statement): boolean {
  for (const key in a) {
    const field = key as keyof Statement;
    if (key !== 'body' && key !== 'population' && !Object.is(a[field], b[field])) return false;
  }
  return true;
}

function areEqual<T>(some: readonly T[], others: readonly T[]): boolean {
  if (some.length !== others.length) return false;
  for (let at = 0; at < some.length; at++) if (some[at] !== others[at]) return false;
  return true;
}
