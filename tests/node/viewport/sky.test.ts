import { expect, test } from 'vitest';
import { Lens, openingCamera } from '../../../src/viewport/camera';
import { paletteFor } from '../../../src/viewport/palette';
import { airOf, coloursOf, hazeFromAbove, skyIn } from '../../../src/viewport/sky';
import { graph, node, simulate } from '../../support/graphs';

const WORLD = { size: [60, 30, 60], dimensions: 3, edges: 'wrap' };
const flockWith = (nodes) => simulate(graph({ birds: node('species', { count: 20, minSpeed: 2 }), ...nodes }));

test('a sky and a camera need no wire, and leave the run as it was', () => {
  const [plain, dressed] = [flockWith({}), flockWith({ sky: node('sky', { kind: 'dusk' }), view: node('camera') })];
  for (const simulation of [plain, dressed]) simulation.step(10);
  expect([...dressed.problems, ...dressed.advice()]).toEqual([]);
  expect(dressed.agents(0)).toEqual(plain.agents(0));
  expect(coloursOf(plain.scene(), 'dark')).toBe(paletteFor('dark', false));
  expect(coloursOf(dressed.scene(), 'dark').horizon).toSatisfy(([red, , blue]) => red > blue);
});

test('a twentieth of a colour is left at the visibility', () => {
  const sky = skyIn(flockWith({ sea: node('sky', { kind: 'under water', visibility: 25 }) }).scene().scenery);
  expect(hazeFromAbove(airOf(sky, WORLD), WORLD, 5)).toBeCloseTo(0.95, 2);
  expect(hazeFromAbove(airOf(sky, WORLD), WORLD, 30)).toBe(0);
});

test('a second sky is told which one counts', () => {
  const simulation = flockWith({ one: node('sky', { kind: 'dusk' }), two: node('sky') });
  expect(skyIn(simulation.scene().scenery).setting).toBe('dusk');
  expect(simulation.advice()).toMatchObject([{ path: ['two'], message: expect.stringContaining('one" sets it') }]);
});

test('the opening camera stands where it is told, and no lower in a narrow picture', () => {
  const asked = { position: [10, 5, 40], target: [0, 20, 0] };
  const eyeAt = (aspect) => new Lens(openingCamera(asked, aspect), aspect, 1, WORLD).eye;
  expect(eyeAt(2)).toEqual(asked.position.map((part) => expect.closeTo(part, 6)));
  expect(eyeAt(0.5)[1]).toBeCloseTo(5, 6);
  expect(eyeAt(0.5)[2]).toBeGreaterThan(75);
});

test('a camera that looks at itself says so', () => {
  const view = { position: [1, 2, 3], target: [1, 2, 3] };
  expect(openingCamera(view, 1)).toBeUndefined();
  const simulation = flockWith({ view: node('camera', view) });
  expect([...simulation.problems, ...simulation.advice()]).toMatchObject([{ path: ['view'], input: 'target' }]);
});
