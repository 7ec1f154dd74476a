import { distance } from 'fastest-levenshtein';

export type ProblemCode =
  | 'syntax'
  | 'format'
  | 'newer-version'
  | 'limit'
  | 'unknown-node'
  | 'unknown-input'
  | 'unknown-key'
  | 'bad-value'
  | 'bad-wire'
  | 'wrong-type'
  | 'wrong-rate'
  | 'wrong-quantity'
  | 'cycle'
  | 'not-finite'
  | 'unstable'
  | 'job'
  | 'unused'
  | 'unwired'
  | 'unheeded'
  | 'buried'
  | 'bypassed'
  | 'no-effect'
  | 'capped'
  | 'precision';

/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Plain data, so that it crosses from a worker whole. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: ProblemCode;
  readonly message: string;
  /** Node ids from the top level down through groups. */
  readonly path?: readonly string[];
  readonly input?: string;
  /** The characters at fault, where the input is a text. */
  readonly span?: Span;
  /** Whether it is mended by putting `input` back to its default, with no wire. */
  readonly isMendedByReset?: boolean;
  /** A value to type that would mend it, and the words for its button where the value says little. */
  readonly remedy?: {
    readonly path: readonly string[];
    readonly input: string;
    readonly value: number | readonly [number, number, number];
    readonly label?: string;
  };
}

export type ProblemPlace = Pick<Problem, 'path' | 'input' | 'span'>;

export function describeProblem({ path, input, message }: Problem): string {
  const place = [];
  if (path?.length) place.push(`node ${path.map(quote).join(' > ')}`);
  if (input !== undefined) place.push(`input ${quote(input)}`);
  return place.length > 0 ? `${place.join(', ')}: ${message}` : message;
}

/** A fault in what the user supplied, as opposed to a bug. */
export class GraphError extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map(describeProblem).join('\n'));
    this.name = 'GraphError';
    this.problems = problems;
  }
}

export function fail(code: ProblemCode, message: string, place: ProblemPlace = {}): never {
  throw new GraphError([{ severity: 'error', code, message, ...place }]);
}

export function warning(code: ProblemCode, message: string, place: ProblemPlace = {}): Problem {
  return { severity: 'warning', code, message, ...place };
}

/** Hands a fault of the user's to `recover`, and lets a bug through. */
export function orElse<T>(work: () => T, recover: (error: GraphError) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof GraphError) return recover(error);
    throw error;
  }
}

/** Why some work was refused, if it was. */
export function reasonRefused(work: () => void): string | undefined {
  return orElse<string | undefined>(
    () => {
      work();
      return undefined;
    },
    ({ problems }) => problems[0]!.message,
  );
}

/** Says where in the file a fault lies. */
export function within<T>(where: string, read: () => T): T {
  return orElse(read, ({ problems }) => {
    throw new GraphError(problems.map((problem) => ({ ...problem, message: `${where}: ${problem.message}` })));
  });
}

export function errorsIn(problems: readonly Problem[]): Problem[] {
  return problems.filter((problem) => problem.severity === 'error');
}

export const NOT_DOWNLOADED =
  'This needs a part of the program that has not been downloaded yet. Go online, and reload.';
/** How Chromium and Firefox, and how Safari, say that an `import()` failed. */
const FAILED_IMPORT = /imported module|module script/;

export function messageOf(error: unknown): string {
  if (error instanceof Error && FAILED_IMPORT.test(error.message)) return NOT_DOWNLOADED;
  return error instanceof Error ? error.message : String(error);
}

/** Shows a value from a file in a message: escaped, and short. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  } catch {
    // A program can hand over what JSON cannot write, such as a scene's object with its parent.
    text = `this ${typeof value}`;
  }
  return text.length > 60 ? `${text.slice(0, 57)}…` : text;
}

/** Two letters the wrong way round are one edit. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2) return edits;
  const at = a.split('').findIndex((letter, index) => letter !== b[index]);
  return at >= 0 && a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b ? 1 : 2;
}

export function closestName(name: string, known: Iterable<string>): string | undefined {
  // A program in plain JavaScript can hand over anything as a name.
  const wanted = String(name).slice(0, 60).toLowerCase();
  let best: string | undefined;
  let bestDistance = wanted.length < 5 ? 2 : 3;
  for (const candidate of known) {
    if (Math.abs(candidate.length - wanted.length) >= bestDistance) continue;
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits < bestDistance) {
      best = candidate;
      bestDistance = edits;
    }
  }
  return best;
}

const MOST_LISTED = 40;

/** The nearest name, or else all that there are. */
export function nearestOrAll(name: string, known: readonly string[]): string {
  const listed = known.slice(0, MOST_LISTED).map(quote).join(', ') + (known.length > MOST_LISTED ? ', …' : '');
  return didYouMean(name, known) || (known.length > 0 ? ` It has ${listed}.` : '');
}

/** A sentence to append to a message about an unknown name, or nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const closest = closestName(name, known);
  return closest === undefined ? '' : ` Did you mean ${quote(closest)}?`;
}
