import type { Value } from '../ir/value';
import type { Parts } from './parts';
import { isSearch } from './search-gates';

export interface Searches {
  /** A reduction that needs another's result waits for the next round; the rest share their loops. */
  readonly rounds: readonly (readonly Value[])[];
  /** The values that depend on a search, each after its inputs. */
  readonly searching: ReadonlySet<Value>;
}

// A value's note. Past `SEARCHING` it counts the rounds that the value needs.
const ON_THE_PATH = 0;
const PLAIN = 1;
const SEARCHING = 2;

/** Also refuses a value that depends on itself. It sees every value of every kernel, so it is written out and not a `postOrder`. */
export function findSearches(
  roots: readonly Value[],
  inputsOf: (value: Value) => readonly Value[],
  isStored: (value: Value) => boolean,
  parts: Parts,
): Searches {
  const rounds: Value[][] = [];
  const searching = new Set<Value>();
  const notes = parts.lowering.rounds;
  notes.clear();
  // For each value on the path: its user, that one's inputs, which of them it is, and the highest note before it.
  const users: (Value | undefined)[] = [];
  const lists: (readonly Value[])[] = [];
  const places: number[] = [];
  let value: Value | undefined;
  let inputs = roots;
  let at = 0;
  let highest = PLAIN;
  for (;;) {
    if (at < inputs.length) {
      const input = inputs[at]!;
      // What is the same for all agents holds no search, and nothing that a species stands in for.
      const note = input.isPerAgent ? notes.get(input) : PLAIN;
      if (note === ON_THE_PATH) failOnCycle([...users, value], input, parts);
      if (note > ON_THE_PATH) {
        highest = Math.max(highest, note);
        at++;
        continue;
      }
      users.push(value);
      lists.push(inputs);
      places.push(at, highest);
      notes.set((value = input), ON_THE_PATH);
      inputs = inputsOf(input);
      at = 0;
      highest = PLAIN;
    } else if (value) {
      if (isSearch(value) && !isStored(value)) {
        highest = Math.max(highest, SEARCHING);
        if (value.source.kind === 'reduction') (rounds[highest++ - SEARCHING] ??= []).push(value);
      }
      if (highest >= SEARCHING) searching.add(value);
      notes.set(value, highest);
      value = users.pop();
      inputs = lists.pop()!;
      highest = places.pop()!;
      at = places.pop()!;
    } else return { rounds, searching };
  }
}

function failOnCycle(path: readonly (Value | undefined)[], first: Value, parts: Parts): never {
  const culprit = path.slice(path.indexOf(first)).find((value) => value!.source.kind === 'operation') ?? first;
  const message = "An input of the species depends on itself, through the agent's own value of it.";
  return parts.failAt(culprit, 'cycle', message);
}
