import { OTHER_PLAYERS } from '../../nodes/shared/steering/other-players';
import { fitsSlot, keyOf, literalKey } from '../compiler/expand';
import { overrideInput, type InputPlace } from '../compiler/override';
import { GraphError } from '../document/problems';
import type { GraphDocument, Json } from '../document/types';
import type { NodeLibrary } from '../sdk/node';
import { readersOf } from '../simulation/readers';
import type { Simulation } from '../simulation/simulation';

interface SetValue {
  readonly value: Json;
  /** Left out for a `HostValue`, which no document holds. */
  readonly place?: InputPlace;
}

/** What a game has set. Values wait until the flock is next used, and then go into their slots together. */
export class SetValues {
  /** Both by the key of their slot. Those that are applied stand in for what the simulation's document says. */
  private applied = new Map<string, SetValue>();
  private waiting = new Map<string, SetValue>();
  /** Takes the place of the simulation's document. */
  private replacement: GraphDocument | undefined;

  constructor(private readonly library: NodeLibrary) {}

  get isWaiting(): boolean {
    return this.waiting.size > 0 || this.replacement !== undefined;
  }

  setInput(place: InputPlace, value: Json): void {
    this.waiting.set(literalKey(keyOf([place.node]), place.input), { value, place });
  }

  setHostValue(key: string, value: Json): void {
    this.waiting.set(key, { value });
  }

  hostValue(key: string): Json | undefined {
    return (this.waiting.get(key) ?? this.applied.get(key))?.value;
  }

  /** Goes back to a document, whatever inputs were set since. */
  replace(document: GraphDocument): void {
    this.replacement = document;
    for (const [key, { place }] of this.waiting) if (place) this.waiting.delete(key);
  }

  /** The document with every input that was set written into it. */
  document(simulation: Simulation): GraphDocument {
    return [...(this.replacement ? [] : this.applied.values()), ...this.waiting.values()].reduce(
      (document, { value, place }) => (place ? overrideInput(document, this.library, place, value) : document),
      this.replacement ?? simulation.document,
    );
  }

  /** If the values are wrong together, this throws and they are all dropped. */
  applyTo(simulation: Simulation): void {
    const { applied, waiting } = this;
    // No snapshot holds the players, so they must not change how the run goes on from one.
    if (this.replacement || [...waiting.keys()].some((key) => key !== OTHER_PLAYERS.key)) simulation.pace();
    const fits = [...waiting].every(([key, { value, place }]) => !place || fitsSlot(simulation.graph, key, value));
    const document = fits && !this.replacement ? undefined : this.document(simulation);
    this.waiting = new Map();
    this.replacement = undefined;
    if (document) {
      const hosted = [...applied, ...waiting].filter(([, { place }]) => !place);
      const { accepted, problems } = simulation.update(document, { values: valuesOf(hosted) });
      if (!accepted) throw new GraphError(problems);
      this.applied = new Map(hosted);
    } else {
      simulation.setValues(valuesOf([...waiting]));
      for (const [key, set] of waiting) applied.set(key, set);
    }
  }
}

/** Whether a new value there may change what some job reads, such as an obstacle. */
export function mayReachJobs({ graph, plan }: Simulation, place: InputPlace, value: Json): boolean {
  const key = literalKey(keyOf([place.node]), place.input);
  return !fitsSlot(graph, key, value) || readersOf(plan).of(key).jobs.size > 0;
}

function valuesOf(entries: readonly [string, SetValue][]): Map<string, Json> {
  return new Map(entries.map(([key, { value }]) => [key, value]));
}
