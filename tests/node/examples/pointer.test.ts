// What the examples promise of the pointer, which is moved there at the speed of a hand.

import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { agentsOf, distance, length, node, simulate, wire } from '../../support/graphs';
import { after, centreOf, changed, example, least, mean, most, share, spreadOf } from '../../support/outcomes';
import { Person, seenIn } from '../../support/person';
import { SEEDS } from '../../support/seeds';

const paceOf = (agents) => mean(agents.map(({ v }) => length(v)));

/** Moves the player from a place after the nearest of a species, and counts those within 3 m of it, added over time. */
function chase(document, name, from, speed, seconds) {
  const simulation = simulate(document);
  after(simulation, 5, name);
  let place = from;
  let near = 0;
  for (let tenth = 0; tenth < seconds * 10; tenth++) {
    const agents = agentsOf(simulation, name);
    const gaps = agents.map(({ p }) => distance(p, place));
    const { p } = agents[gaps.indexOf(least(gaps))];
    const velocity = p.map((value, axis) => ((value - place[axis]) * speed) / least(gaps));
    place = place.map((value, axis) => value + velocity[axis] / 10);
    simulation.setPlayer(place, velocity);
    near += after(simulation, 0.1, name).filter((agent) => distance(agent.p, place) < 3).length;
  }
  return near;
}

test('the birds of the first flight run from the pointer once Player Flee is wired in', () => {
  const plain = example('first-flight', { birds: { count: 150 }, land: { resolution: 33 } });
  const steering = wire(...plain.nodes.birds.inputs.steering.from, 'shy');
  const shy = changed({ ...plain, nodes: { ...plain.nodes, shy: node('player-flee') } }, { birds: { steering } });
  const [heedless, fleeing] = [plain, shy].map((document) => chase(document, 'birds', [0, 60, 60], 14, 15));
  expect(heedless).toBeGreaterThan(50);
  expect(fleeing).toBeLessThan(heedless / 5);
});

test('the school parts round a pointer that rests on its loop, and swims on', () => {
  const POINTER = [6, 19, -11];
  const passing = (player) => {
    const simulation = simulate(example('fish-school', { fish: { count: 250 } }));
    simulation.setPlayer(player);
    const frames = Array.from({ length: 120 }, () => after(simulation, 0.2, 'fish'));
    return { nearest: least(frames.flat().map(({ p }) => distance(p, POINTER))), last: frames.at(-1) };
  };
  const { nearest, last } = passing(POINTER);
  expect(passing(undefined).nearest).toBeLessThan(1);
  expect(nearest).toBeGreaterThan(2);
  // None is still held up before it.
  expect(least(last.map(({ p }) => distance(p, POINTER)))).toBeGreaterThan(10);
});

test('the herd ambles, bolts from a player who walks up, and settles at home again', async () => {
  const flock = await loadFlock(example('grazing-herd'));
  flock.step(500);
  const grazing = seenIn(flock, 'herd');
  expect(paceOf(grazing)).toSatisfy((pace) => pace > 0.2 && pace < 1.5);
  const person = new Person(flock, 44, 34);
  const fastest = [];
  const gaps = [];
  const [x, , z] = centreOf(grazing);
  person.walkTo([x, z], 4, () => {
    const herd = seenIn(flock, 'herd');
    fastest.push(most(herd.map(({ v }) => length(v))));
    gaps.push(least(herd.map(({ onMap }) => distance(onMap, person.place))));
  });
  expect(most(fastest)).toBeGreaterThan(4);
  expect(least(gaps)).toBeGreaterThan(3);
  person.walkTo([44, 34], 4);
  flock.step(1000);
  expect(paceOf(seenIn(flock, 'herd'))).toBeLessThan(1.5);
  expect(length(centreOf(seenIn(flock, 'herd')).with(1, 0))).toBeLessThan(20);
});

test.each(SEEDS)(
  'sheep graze until the dog comes, run from it, can be driven into the pen, and settle again, on seed %i',
  async (seed) => {
    const PEN = [16, 0];
    const flock = await loadFlock(example('sheep-and-dog'), { seed });
    flock.step(500);
    const grazing = seenIn(flock, 'sheep');
    // They graze at about 0.3 m/s and run at 2.4, so these bounds lie between the two.
    expect(paceOf(grazing)).toBeLessThan(0.5);
    const dog = new Person(flock, -40, 0);
    const isPenned = ({ p }) => p[0] > 8 && p[0] < 24 && Math.abs(p[2]) < 11;
    const paces = [];
    let sheep = grazing;
    for (let tenth = 0; tenth < 900 && share(sheep, isPenned) < 0.95; tenth++) {
      // The dog runs to get behind whichever sheep is furthest from the pen.
      const gaps = sheep.map(({ onMap }) => distance(onMap, PEN));
      const { onMap } = sheep[gaps.indexOf(most(gaps))];
      const behind = onMap.map((value, axis) => value + (6 * (value - PEN[axis])) / most(gaps));
      for (let step = 0; step < 5; step++) dog.stepTowards(behind, 12);
      sheep = seenIn(flock, 'sheep');
      paces.push(paceOf(sheep));
    }
    expect(most(paces)).toBeGreaterThan(1.2);
    // The pen is a tenth of the field.
    expect(share(sheep, isPenned)).toBeGreaterThan(0.7);
    expect(spreadOf(sheep)).toBeLessThan(spreadOf(grazing));
    dog.walkTo([-40, 0], 12);
    flock.step(500);
    expect(paceOf(seenIn(flock, 'sheep'))).toBeLessThan(0.5);
  },
);
