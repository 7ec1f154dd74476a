import { defineNode, float, input, world, type Bool } from '../../src/sdk';
import { MODE_NAMES } from '../shared/clips/mode-names';

const MOST_MODES = 6;
const ANY = 'any';

export default defineNode({
  type: 'modes',
  title: 'Modes',
  help: 'Keeps each agent in one of up to six modes, such as fly, eat and rest. Wire a mode into the weight of the rules that belong to it.',
  formula: 'each step, the first transition that applies is taken',
  keywords: ['state machine', 'states', 'fsm', 'behaviour', 'mood', 'activity'],
  inputs: {
    names: input.text('fly, eat, rest', { help: 'Separated by commas. Agents start in the first.' }),
    transitions: input.manyDelayed('transition', { help: 'Their conditions may depend on the mode.' }),
  },
  outputs: {
    mode: 'float',
    seconds: 'float',
    first: 'bool',
    second: 'bool',
    third: 'bool',
    fourth: 'bool',
    fifth: 'bool',
    sixth: 'bool',
  },
  build({ names: list, transitions }, context) {
    const names = list.split(',').map(tidy);
    if (names.length > MOST_MODES)
      context.fail(`This names ${names.length} modes, over the limit of ${MOST_MODES}.`, 'names');
    if (names.some((name, index) => name === '' || name === ANY || names.indexOf(name) < index))
      context.fail(`Each mode needs a name of its own, other than "${ANY}".`, 'names');
    const indexOf = (name: string): number =>
      names.includes(tidy(name))
        ? names.indexOf(tidy(name))
        : context.fail(`A transition names the mode "${name}", but the modes are ${names.join(', ')}.`, 'transitions');

    const stored = context.remember('mode', float(0));
    const steps = context.remember('steps', float(0));
    context.offer(stored.value, { names, clock: steps.value });
    // An agent whose mode was deleted while it ran starts again.
    const mode = stored.value.lt(names.length).select(stored.value, 0);
    context.afterwards(() => {
      const waited = steps.value.add(1.5).mul(world.timeStep);
      const taken = transitions().reduceRight((later, { from, to, when, after }) => {
        const isHere = tidy(from) === ANY ? mode.eq(indexOf(to)).not() : mode.eq(indexOf(from));
        return isHere.and(when).and(waited.gt(after)).select(indexOf(to), later);
      }, float(-1));
      stored.keep(taken.lt(0).select(mode, taken));
      steps.keep(taken.lt(0).select(steps.value.add(1), 0));
    });
    MODE_NAMES.set(mode, names);
    const is = (index: number): Bool => mode.eq(index);
    return {
      mode,
      seconds: steps.value.mul(world.timeStep),
      first: is(0),
      second: is(1),
      third: is(2),
      fourth: is(3),
      fifth: is(4),
      sixth: is(5),
    };
  },
});

function tidy(name: string): string {
  return name.trim().toLowerCase();
}
