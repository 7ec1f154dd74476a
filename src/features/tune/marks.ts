import { library } from '../../../nodes';
import { orElse } from '../../document/problems';
import { getOwn, settingsOf, type Graph, type GraphDocument } from '../../document/types';
import type { SliderMark } from '../../editor/panels/fields/field';
import { numberInput, type FreeValue } from '../../study/tuning/free-values';
import type { Leeway } from '../../study/tuning/leeway';
import type { Values } from '../../study/tuning/trials';

/** What a graph has for each free value. There is none where it has a wire, or has lost the input. */
export function valuesIn(document: GraphDocument, free: readonly FreeValue[]): (number | undefined)[] {
  return free.map(({ place }) =>
    orElse(
      () => numberInput(document, `${place.node}.${place.input}`).own,
      () => undefined,
    ),
  );
}

/** Whether a graph still runs as the one that was tuned, but for its seed and its free values. */
export function runsAlike(now: GraphDocument, tuned: GraphDocument, free: readonly FreeValue[]): boolean {
  const isFree = (node: string, input: string): boolean =>
    free.some(({ place }) => place.node === node && place.input === input);
  const settingsAt = (document: GraphDocument): unknown => settingsOf({ ...document, seed: 0 });
  return (
    isSame(settingsAt(now), settingsAt(tuned)) &&
    sameNodes(now, tuned, isFree) &&
    Object.entries(tuned.groups ?? {}).every(([name, group]) => {
      const other = getOwn(now.groups, name);
      return other && isSame(other.inputs, group.inputs) && sameNodes(other, group, () => false);
    })
  );
}

function sameNodes(a: Graph, b: Graph, isFree: (node: string, input: string) => boolean): boolean {
  return Object.keys({ ...a.nodes, ...b.nodes }).every((id) => {
    const [first, second] = [getOwn(a.nodes, id), getOwn(b.nodes, id)];
    if (!first || !second || first.type !== second.type || Boolean(first.muted) !== Boolean(second.muted)) return false;
    return Object.keys({ ...first.inputs, ...second.inputs }).every((input) => {
      const spec = getOwn(library.get(first.type)?.inputs, input);
      const [one, other] = [first, second].map(({ inputs }) => getOwn(inputs, input) ?? spec?.default);
      return isFree(id, input) || spec?.isForEditor || spec?.type === 'colour' || isSame(one, other);
    });
  });
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Each range was found with the other values at their best. So it is only rough once another has moved, and it goes
 * once another has left its own range.
 */
export function marksFor(
  free: readonly FreeValue[],
  best: Values,
  leeway: readonly Leeway[],
  now: readonly (number | undefined)[],
): Map<string, SliderMark> {
  const isInside = (index: number): boolean => {
    const [low, high] = leeway[index]!.holds ?? [];
    return now[index]! >= low! && now[index]! <= high!;
  };
  const marks = new Map<string, SliderMark>();
  for (const [index, { place }] of free.entries()) {
    const range = leeway[index]!.holds;
    const moved = [...free.keys()].filter((other) => other !== index && now[other] !== best[other]);
    if (!range || !moved.every(isInside)) continue;
    const isRough = moved.length > 0;
    const text = `The tuned outcome ${isRough ? 'held' : 'holds'} from ${range[0]} to ${range[1]}${isRough ? ', before other values moved' : ''}.`;
    marks.set(`${place.node}.${place.input}`, { range, text, isRough });
  }
  return marks;
}
