import crc32 from 'crc-32';
import { orElse } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import type { Graph, GraphDocument, Json } from '../document/types';
import { settingsOf } from '../document/types';
import type { Cell } from '../formats/csv';
import type { RunValues } from './measure-run';
import { documentOfRun, headerOf, keyOf, rowOf, runsOf, summarise, valueText } from './sweep';
import type { MeanAndSpread, Run, Sweep } from './sweep';

/** One set of values, with a run for each seed. */
export interface Combination {
  readonly values: readonly Json[];
  readonly runs: readonly Run[];
}

/** Results as they are stored. */
export interface KeptResults {
  readonly sweep: Sweep;
  readonly runs: readonly Run[];
  readonly fingerprint: string;
  readonly columns: readonly string[];
  /** By the index of a run, its value in each column. */
  readonly rows: ReadonlyMap<number, readonly number[]>;
}

/** What a sweep has found so far, and which graph that is true of. */
export class SweepResults {
  readonly sweep: Sweep;
  readonly runs: readonly Run[];
  /** In the order that they are shown in. */
  readonly combinations: readonly Combination[];
  private readonly fingerprint: string;
  private readonly found = new Map<number, RunValues>();
  private readonly described = new WeakMap<GraphDocument, boolean>();

  /** With no run finished. Throws a `GraphError` if the sweep does not fit the graph. */
  static planned(document: GraphDocument, sweep: Sweep): SweepResults {
    const runs = runsOf(document, sweep);
    const fingerprint = fingerprintOf(documentOfRun(document, sweep, runs[0]!));
    return new SweepResults({ sweep, runs, fingerprint, columns: [], rows: new Map() });
  }

  constructor({ sweep, runs, fingerprint, columns, rows }: KeptResults) {
    const { seeds } = sweep;
    this.sweep = sweep;
    this.runs = runs;
    this.fingerprint = fingerprint;
    const combinations = Array.from({ length: runs.length / seeds }, (_, row) => ({
      values: runs[row * seeds]!.values,
      runs: runs.slice(row * seeds, (row + 1) * seeds),
    }));
    this.combinations = inShownOrder(sweep, combinations);
    for (const [index, row] of rows) this.found.set(index, new Map(columns.map((name, at) => [name, row[at]!])));
  }

  /** How many runs have finished. */
  get done(): number {
    return this.found.size;
  }

  get columns(): string[] {
    const [first] = this.found.values();
    return [...(first?.keys() ?? [])];
  }

  add(run: Run, values: RunValues): void {
    this.found.set(run.index, values);
  }

  has(run: Run): boolean {
    return this.found.has(run.index);
  }

  valueOf(run: Run, column: string): number {
    return this.found.get(run.index)?.get(column) ?? NaN;
  }

  summaryOf({ runs }: Combination, column: string): MeanAndSpread {
    return summarise(runs.map((run) => this.valueOf(run, column)));
  }

  /** Whether this graph would give the same results. Its seed and its varied inputs do not count, as each run sets them. */
  describes(document: GraphDocument): boolean {
    const isSame = (): boolean =>
      fingerprintOf(documentOfRun(document, this.sweep, this.runs[0]!)) === this.fingerprint;
    if (!this.described.has(document))
      this.described.set(
        document,
        orElse(isSame, () => false),
      );
    return this.described.get(document)!;
  }

  /** Whether a set-up asks for just these runs. */
  follows(sweep: Sweep, document: GraphDocument): boolean {
    const textOf = ({ vary, steps, seeds, average = 0, oneAtATime = false }: Sweep, firstSeed: number): string =>
      JSON.stringify([vary.map(({ input, values }) => [input, values]), steps, seeds, average, oneAtATime, firstSeed]);
    return textOf(sweep, sweep.firstSeed ?? settingsOf(document).seed) === textOf(this.sweep, this.runs[0]!.seed);
  }

  kept(): KeptResults {
    const { sweep, runs, fingerprint, columns } = this;
    const rows = [...this.found].map(
      ([index, values]) => [index, columns.map((name) => values.get(name) ?? NaN)] as const,
    );
    return { sweep, runs, fingerprint, columns, rows: new Map(rows) };
  }

  /** What `flockwright sweep` writes. */
  runTable(): Cell[][] {
    const finished = this.runs.filter((run) => this.has(run));
    return [
      headerOf(this.sweep, this.found.get(finished[0]!.index)!),
      ...finished.map((run) => rowOf(run, this.found.get(run.index)!)),
    ];
  }

  summaryTable(): Cell[][] {
    const { columns } = this;
    const header = [
      ...this.sweep.vary.map(({ input }) => input),
      'seeds',
      ...columns.flatMap((name) => [`${name} mean`, `${name} sd`]),
    ];
    const asRun = this.combinations.toSorted((a, b) => a.runs[0]!.index - b.runs[0]!.index);
    const rows = asRun.map((combination) => [
      ...keyOf(combination.runs[0]!).slice(0, -1),
      combination.runs.filter((run) => this.has(run)).length,
      ...columns.flatMap((column) => {
        const { mean, spread } = this.summaryOf(combination, column);
        return [mean, spread];
      }),
    ]);
    return [header, ...rows];
  }
}

/** Numbers rise along each axis, and other values stay as they were typed. So do runs that vary one input at a time. */
function inShownOrder({ vary, oneAtATime }: Sweep, combinations: readonly Combination[]): readonly Combination[] {
  if (oneAtATime && vary.length > 1) return combinations;
  const ranks = vary.map((_, at) => {
    const values = combinations.map((combination) => combination.values[at]!);
    const distinct = values.every((value) => typeof value === 'number') ? values.toSorted((a, b) => a - b) : values;
    return new Map([...new Set(distinct.map(valueText))].map((text, rank) => [text, rank]));
  });
  const placeOf = ({ values }: Combination): number =>
    ranks.reduce((place, rank, at) => place * rank.size + rank.get(valueText(values[at]!))!, 0);
  const places = new Map(combinations.map((combination) => [combination, placeOf(combination)]));
  return combinations.toSorted((a, b) => places.get(a)! - places.get(b)!);
}

/** A checksum of all that decides a run. */
function fingerprintOf(document: GraphDocument): string {
  const nodesOf = ({ nodes }: Graph): Graph['nodes'] =>
    Object.fromEntries(
      Object.entries(nodes).map(([id, { type, inputs, unwired, muted, inline }]) => [
        id,
        { type, inputs, unwired, muted: muted || undefined, inline },
      ]),
    );
  const groups = Object.entries(document.groups ?? {}).map(
    ([name, group]) => [name, { inputs: group.inputs, outputs: group.outputs, nodes: nodesOf(group) }] as const,
  );
  const text = serialiseDocument({
    flockwright: document.flockwright,
    ...settingsOf(document),
    nodes: nodesOf(document),
    groups: Object.fromEntries(groups),
  });
  return `${text.length} ${crc32.str(text)}`;
}
