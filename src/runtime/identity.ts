import { MOST_IDS } from '../ir/agent-table';

/** The ids of one species, as plain data. */
export interface IdRange {
  /** How many the graph itself has. */
  readonly places: number;
  /** None from here on has been used. */
  readonly next: number;
  readonly hasSpawned: boolean;
  /** The ids that `spawn` has given, as runs from one up to another. A snapshot of the first release has none of these two. */
  readonly guests?: readonly (readonly [number, number])[];
  /** For some ids, how many agents have had it besides those whose deaths its row has counted. */
  readonly earlier?: readonly (readonly [number, number])[];
}

/** The id in a serial, or an id itself. */
export function idIn(serial: number): number {
  return serial % MOST_IDS;
}

/** Tells the agents of a species from all that it has had. An id names a row, which births fill again, and a serial one life. */
export class Identity {
  places: number;
  next: number;
  hasSpawned: boolean;
  private readonly guests: [number, number][];
  private readonly earlier: Map<number, number>;
  /** Whom the game has been shown: all at one time, in order of id, and single ones since. */
  private polled: { readonly ids: Uint32Array; readonly serials: Float64Array } | undefined;
  private readonly told = new Map<number, number>();

  constructor({ places, next, hasSpawned, guests = hasSpawned ? [[places, next]] : [], earlier }: IdRange) {
    this.places = places;
    this.next = next;
    this.hasSpawned = hasSpawned;
    this.guests = guests.map(([from, to]) => [from, to]);
    this.earlier = new Map(earlier);
  }

  get range(): IdRange {
    const { places, next, hasSpawned } = this;
    return { places, next, hasSpawned, guests: structuredClone(this.guests), earlier: [...this.earlier] };
  }

  /** Serials start above all ids, so that a call can take either. */
  serialOf(id: number, deaths: number): number {
    return id + MOST_IDS * (1 + deaths + (this.earlier.get(id) ?? 0));
  }

  isGuest(id: number): boolean {
    return this.guests.some(([from, to]) => id >= from && id < to);
  }

  addGuests(count: number): void {
    const last = this.guests.at(-1);
    if (last?.[1] === this.next) last[1] += count;
    else this.guests.push([this.next, this.next + count]);
    this.next += count;
    this.hasSpawned = true;
  }

  /** Has the next agent with this id follow so many more lives. */
  skip(id: number, lives: number): void {
    this.earlier.set(id, (this.earlier.get(id) ?? 0) + lives);
  }

  showAll(agents: { readonly ids: Uint32Array; readonly serials: Float64Array }): void {
    this.polled = agents;
    this.told.clear();
  }

  show(serial: number): void {
    // An id's first agent needs no note, but the game is then known to be looking.
    if (serial < 2 * MOST_IDS) this.polled ??= { ids: new Uint32Array(), serials: new Float64Array() };
    else this.told.set(idIn(serial), serial);
  }

  /** Whether a game that gives this id or serial can mean the agent that has the id now. It cannot mean one that it never saw. */
  canMean(given: number, serial: number): boolean {
    if (given >= MOST_IDS) return given === serial;
    if (serial < 2 * MOST_IDS || this.told.get(given) === serial) return true;
    if (!this.polled) return this.told.size === 0;
    return this.polled.serials[placeAmong(this.polled.ids, given)] === serial;
  }
}

/** Where an id is, or would be, among some in order. */
export function placeAmong(ids: Uint32Array, id: number): number {
  let low = 0;
  for (let high = ids.length; low < high;) {
    const middle = (low + high) >> 1;
    if (ids[middle]! < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
