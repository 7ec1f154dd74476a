import type { Pass, Program } from '../ir/plan';
import { VARIES, type Value } from '../ir/value';
import { FEW_TURNS, type Fold } from '../sdk/terrain';
import { lowerKernel, type Storage, type Write } from './lower';
import { lowerMap, UNBOUND, type PlanTools } from './map';
import { UniformLayout } from './program';

/** Each turn works out again what it shares with others. Past so many registers for each value, one kernel is shorter. */
const MOST_REPEATS = 8;

/** A program that turns rows of [x, 0, z, 0] into four lanes. */
export function lowerBake(lanes: readonly Value[], folds: readonly Fold[], tools: PlanTools): Program {
  const isLong = folds.some((fold) => fold.length - 1 > FEW_TURNS);
  const writes = [...lanes.entries()];
  return (isLong && lowerInTurns(writes, folds, tools)) || lowerMap(writes, 4, UNBOUND, tools);
}

/**
 * Gives each turn of a fold a pass of its own, so that features of a kind share their code. It goes backwards, and so
 * leaves out what the result does not depend on, as one kernel would.
 */
function lowerInTurns(writes: readonly Write[], folds: readonly Fold[], tools: PlanTools): Program | undefined {
  const withUniforms = { ...tools, uniforms: new UniformLayout() };
  const passes: Pass[] = [];
  /** The values that earlier passes leave for the one being lowered. */
  const stored = new Map<Value, Storage>();
  const read = new Set<Value>();
  const storageOf = (value: Value): Storage | undefined => {
    const storage = stored.get(value);
    if (storage) read.add(value);
    return storage;
  };
  const binding = { ...UNBOUND, storageOf };
  // A fold ends in a buffer of its own. No pass may write what it reads, so every other turn goes to one that all share.
  const bufferOf = (fold: number, turn: number): number => ((folds[fold]!.length - turn) % 2 === 0 ? 1 : 2 + fold);
  const store = (fold: number, turn: number): void =>
    folds[fold]![turn]!.forEach((value, column) => {
      if (value.varies & VARIES.sample && !stored.has(value))
        stored.set(value, { buffer: bufferOf(fold, turn), column });
    });
  /** Takes what a turn must write out of the store. */
  const take = (fold: number, turn: number): Write[] =>
    [...folds[fold]![turn]!.entries()].filter(([column, value]) => {
      const storage = stored.get(value);
      const isHere = storage?.buffer === bufferOf(fold, turn) && storage.column === column;
      return isHere && stored.delete(value) && read.delete(value);
    });

  let budget = tools.parts.valueCount * MOST_REPEATS;
  folds.forEach(({ length }, fold) => store(fold, length - 1));
  passes.push({ population: 0, buffer: 0, kernel: lowerKernel(writes, binding, withUniforms) });
  for (let fold = folds.length - 1; fold >= 0; fold--) {
    for (let turn = folds[fold]!.length - 1; turn >= 0; turn--) {
      const needed = take(fold, turn);
      if (needed.length === 0) break;
      if (turn > 0) store(fold, turn - 1);
      const kernel = lowerKernel(needed, binding, withUniforms);
      passes.push({ population: 0, buffer: bufferOf(fold, turn), kernel });
      if ((budget -= kernel.types.length) < 0) return undefined;
    }
  }
  const widths = Array.from({ length: 2 + folds.length }, () => 4);
  return withUniforms.uniforms.program([{ widths, searched: false }], passes.reverse());
}
