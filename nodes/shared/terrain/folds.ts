import type { BuildContext, Field, Float, Fold, Job } from '../../../src/sdk';

/** Notes how running values are made from a list of features, for `context.bake`. */
export class Folds {
  readonly all: Fold[] = [];

  /** The same values, which the turns of later folds then read and do not work out again. */
  kept<const Values extends readonly Float[]>(values: Values): Values {
    this.all.push([values]);
    return values;
  }

  /** As `reduce`, for up to four values. */
  over<Item, const Values extends readonly Float[]>(
    items: readonly Item[],
    first: Values,
    turn: (before: Values, item: Item) => NoInfer<Values>,
  ): Values {
    const states = [first];
    for (const item of items) {
      const next = turn(states.at(-1)!, item);
      if (next.some((value, lane) => value !== states.at(-1)![lane])) states.push(next);
    }
    if (states.length > 1) this.all.push(states);
    return states.at(-1)!;
  }
}

export function bakeFolded(
  context: BuildContext,
  resolution: Float,
  lanesOf: (folds: Folds) => readonly [Float, Float, Float, Float],
): Job<Field> {
  const folds = new Folds();
  return context.bake(resolution, lanesOf(folds), folds.all);
}
