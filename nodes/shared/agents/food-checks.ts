import type { Bool, BuildContext, Life, Spawn, SpeciesDescription } from '../../../src/sdk';

export interface FoodWiring {
  readonly food: readonly string[];
  readonly eaters: readonly string[];
  readonly life: Life & { readonly isStartUnsaid: Bool };
  readonly spawn: Spawn;
  readonly droppable: Bool;
}

/** By its rule of life, since one species may be the food of several nodes. */
const foods = new WeakMap<Life, FoodWiring>();

/** Warns of the ways to wire a Food node that run, but give no hunt. */
export function checkFood(wiring: FoodWiring, context: BuildContext): void {
  const { food, eaters, life } = wiring;
  foods.set(life, wiring);
  if (eaters.length === 0)
    context.warn(
      "With nothing wired in here, the food eats its own kind. Wire in the eaters' Species, or the food's if that is meant.",
      {
        input: 'eaters',
      },
    );
  else if (food.length === 0)
    context.warn("With nothing wired in here, eaters look for food among their own kind. Wire in the food's Species.", {
      input: 'food',
    });

  context.afterwards(() => {
    const takers = context.speciesAmong().filter(({ wired }) => wired?.life.includes(life));
    const pieces = food.length > 0 ? context.speciesAmong(food) : takers;
    const strays = takers.filter((species) => !pieces.includes(species));
    if (strays.some((species) => context.speciesAmong(eaters).includes(species)))
      context.warn(
        "This node's life is wired into an eater, which then comes and goes as food does. Wire it into the life of the food's Species instead.",
        {
          input: 'eaters',
        },
      );
    else if (strays.length > 0)
      context.warn(
        "This node's life is wired into a Species that is not wired in here, so those are eaten but feed nobody. Wire the same Species both ways.",
        {
          input: 'food',
        },
      );
    else if (pieces.some((species) => !takers.includes(species)))
      context.warn(
        "What is eaten does not vanish, so it is eaten again on every step. Wire this node's life into the life of the food's Species.",
        {
          input: 'food',
        },
      );
    else for (const species of takers) warnIfEmpty(species, context);
  });
}

/** Food that is there to be dropped starts empty on purpose, and shows that by the wire from its spawn. */
function warnIfEmpty({ wired, count }: SpeciesDescription, context: BuildContext): void {
  const rules = wired!.life.flatMap((life) => foods.get(life) ?? []);
  if (rules.length < wired!.life.length) return;
  const when = rules.reduce((isEmpty, { life, spawn, droppable }) => {
    const startsEmpty = isEmpty.and(life.isStartUnsaid);
    return wired!.spawn.includes(spawn) ? startsEmpty.and(droppable.not()) : startsEmpty;
  }, count.gt(0));
  context.warn(
    'The food starts with no agents, and none is ever born. Raise startWith. For pieces that the player drops, keep droppable on and wire spawn into their Species.',
    { input: 'startWith', when },
  );
}
