import { afterEach, expect, test } from 'vitest';
import * as portable from '../../../src/geometry/portable-maths';
import { agentsOf, seeded, simulate } from '../../support/graphs';
import { example } from '../../support/outcomes';

const ROUNDED_BY_THE_ENGINE = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'exp', 'hypot', 'cbrt'];
const own = Object.fromEntries(ROUNDED_BY_THE_ENGINE.map((name) => [name, Math[name]]));
afterEach(() => void Object.assign(Math, own));

test.each(Object.entries(portable))('%s agrees with the engine’s own to the last bit or so', (name, ours) => {
  const random = seeded(3);
  const any = () => (random() * 2 - 1) * 10 ** (random() * 5 - 2.5);
  const onAxes = [0, 1, -1, Math.PI, -Math.PI / 2].flatMap((a, _, all) => all.map((b) => [a, b]));
  const cases = [...onAxes, ...Array.from({ length: 5000 }, () => [any(), any()])];
  const isOff = (args) => !(Math.abs(ours(...args) - own[name](...args)) <= 3e-16 * Math.abs(own[name](...args)));
  expect(cases.filter(isOff)).toEqual([]);
});

test('a town and its people are the same in a browser whose maths rounds another way', () => {
  const people = () => {
    const simulation = simulate(example('river-town'));
    simulation.step(3);
    return simulation.species.map(({ name }) => agentsOf(simulation, name));
  };
  const here = people();
  for (const name of ROUNDED_BY_THE_ENGINE) {
    Math[name] = (...args) => {
      const result = own[name](...args);
      return Number.isInteger(result) || Math.trunc(args[0] * 1e6) % 3 ? result : result * (1 + Number.EPSILON);
    };
  }
  expect(people()).toEqual(here);
});
