import { expect, test } from 'vitest';
import { node, wire } from '../../support/graphs';
import { probe, steered } from '../../support/outcomes';

const near = (vector) => vector.map((value) => expect.closeTo(value, 4));
const HALF = Math.SQRT1_2;

test.each([
  { v: [2, 0, 0], right: [0, 0, 1], up: [0, 1, 0] },
  { v: [0, 0, 2], right: [-1, 0, 0], up: [0, 1, 0] },
  { v: [2, 2, 0], right: [0, 0, 1], up: [-HALF, HALF, 0] },
])('an agent that flies along $v has its own right and up', ({ v, right, up }) => {
  const read = (output) => probe({ me: node('self') }, output, [{ p: [0, 0, 0], v }])()[0];
  expect(read('me.right')).toEqual(near(right));
  expect(read('me.up')).toEqual(near(up));
});

test.each([1, -1])('the wing on the inside of a turn dips, and up leans into it: side %i', (side) => {
  const inwards = `${side} * cross(heading, vec(0, 1, 0))`;
  const me = { heading: wire('me.heading'), right: wire('me.right'), up: wire('me.up') };
  const kept = (name, expression) => ({
    [`${name}Now`]: node('formula', {
      expression,
      ...Object.fromEntries(Object.entries(me).filter(([key]) => expression.includes(key))),
    }),
    [name]: node('memory', { next: wire(`${name}Now`) }),
  });
  const nodes = {
    me: node('self'),
    ...kept('dip', `${side} * right.y`),
    ...kept('lean', `dot(up, ${inwards})`),
    rule: node('formula', {
      expression: `6 * ${inwards} + 0 * heading * (dip + lean)`,
      heading: me.heading,
      dip: wire('dip'),
      lean: wire('lean'),
    }),
  };
  const simulation = steered(nodes, [{ p: [0, 0, 0], v: [5, 0, 0] }]);
  simulation.step(120);
  const valueOf = (name) =>
    simulation.values(0)[simulation.species[0].plan.values.findIndex((each) => each.name === name)][0];
  expect(valueOf('dip')).toBeLessThan(-0.2);
  expect(valueOf('lean')).toBeCloseTo(-valueOf('dip'), 3);
});
