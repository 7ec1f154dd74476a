// The probe replays one agent's next step in the interpreter, with its wires written out. So it gives the same answer on
// every back end, and does not change the run.
import type { Program } from '../ir/plan';
import { Value, VARIES, type Bool, type NeighbourSet, type Numeric } from '../ir/value';
import { postOrder } from '../ir/walk';
import { reduce } from '../sdk/neighbours';
import { GraphBuild } from './build';
import { needsOf } from './compile';
import type { FlatGraph, FlatNode } from './expand';
import { publishedFor, type SpeciesNeeds } from './needs';
import { ColumnLayout, Origins } from './program';
import { lowerStep } from './species';

/** Where a watched value ends up. That of a value per neighbour holds its sum, whose terms the interpreter lists. */
export interface Slot {
  readonly column: number;
  readonly type: Value['type'];
  readonly isPerNeighbour: boolean;
}

/** Makes a program that reads the same rows as a graph's step, and writes chosen values of one species out. */
export class Watch {
  readonly build: GraphBuild;
  readonly speciesNode: FlatNode;
  private readonly all: readonly SpeciesNeeds[];
  private readonly needs: SpeciesNeeds;
  private readonly layout = new ColumnLayout();
  private readonly slots = new Map<Value, Slot>();
  private readonly watched = new Map<Value, number>();
  private readonly isAvailable = new Map<Value, boolean>();

  constructor(
    graph: FlatGraph,
    private readonly population: number,
  ) {
    this.build = new GraphBuild(graph);
    this.all = needsOf(graph, this.build);
    this.needs = this.all[population]!;
    this.speciesNode = this.needs.species.node;
  }

  /** Every set of neighbours that the species' step looks at. */
  get sets(): NeighbourSet[] {
    return this.needs.sets;
  }

  /** Whether a node's values are those of this species. */
  concerns(node: FlatNode): boolean {
    return this.build.speciesServedBy(node).includes(this.needs.species);
  }

  /** `undefined` for a value that an agent does not have. */
  add(value: Value): Slot | undefined {
    if (this.slots.has(value)) return this.slots.get(value);
    const number = (value.type === 'bool' || value.type === 'int' ? (value as Bool).toFloat() : value) as Numeric;
    // A copy, since the value itself may already be published for neighbours to read.
    const written = value.set
      ? reduce('sum', value.set, number)
      : new Value(number.type, { kind: 'operation', operation: 'copy' }, [number]);
    if (!this.canWorkOut(written)) return undefined;
    const column = this.layout.place(written.type);
    this.watched.set(written, column);
    this.slots.set(value, { column, type: value.type, isPerNeighbour: value.set !== undefined });
    return this.slots.get(value);
  }

  /** The step's own stages, and then a last pass that writes what was added. */
  program(space: Pick<Program, 'flat' | 'wraps'>): Program {
    const { all, needs, population } = this;
    const { parts } = this.build;
    const buffer = all.reduce((most, { layouts }) => Math.max(most, layouts.length), 0);
    while (needs.layouts.length < buffer) needs.layouts.push(new ColumnLayout());
    needs.layouts.push(this.layout);
    for (const [value, column] of this.watched) needs.published.set(value, { buffer, column });
    const step = lowerStep(all, space, { parts, origins: new Origins(parts) });
    const isKept = (pass: Program['passes'][number]): boolean =>
      pass.buffer > 0 && (pass.buffer < buffer || pass.population === population);
    return { ...step, passes: step.passes.filter(isKept) };
  }

  /** A loose node's memory may have no column, and nobody publishes the neighbours' values that it asks for. */
  private canWorkOut(root: Value): boolean {
    const { all, needs, population, isAvailable } = this;
    const isStored = (value: Value): boolean => {
      if (value.source.kind === 'memory') return needs.memory.has(value.source.memory);
      if (value.varies & VARIES.sample) return false;
      return publishedFor(value, population, all).every(([at, published]) => all[at]!.published.has(published));
    };
    postOrder(
      [root],
      (value) => (isAvailable.has(value) ? [] : needs.inputsOf(value)),
      (value) => {
        if (isAvailable.has(value)) return;
        isAvailable.set(value, isStored(value) && needs.inputsOf(value).every((input) => isAvailable.get(input)));
      },
    );
    return isAvailable.get(root)!;
  }
}
