import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import firstRelease from '../../samples/graphs-1/feed-the-birds.json';
import { distance } from '../../support/graphs';
import { centreOf, example, least, most } from '../../support/outcomes';
import { Person, seenIn } from '../../support/person';
import { SEEDS } from '../../support/seeds';

const WALK = 4;
/** Half the length of a bird, which is how high its middle is when it stands. */
const STANDING = 0.35;

/** Drops five snacks, walks off, and waits. */
async function fed(document, seed) {
  const flock = await loadFlock(document, { seed });
  const events = [];
  flock.on('*', ({ name, species }) => events.push(`${species} ${name}`));
  const person = new Person(flock, 0, -1);
  for (const z of [0, 1.5, 3, 4.5, 6]) {
    person.walkTo([0, z], WALK);
    flock.dropFood();
    flock.step();
  }
  flock.step(300);
  const dropped = seenIn(flock, 'snacks');
  person.walkTo([3, 35], WALK);
  flock.step(1250);
  return { flock, person, dropped, count: (event) => events.filter((each) => each === event).length };
}

/** Walks through the middle of the flock. Of each bird that stood near the way, it gives what became of it. */
function approach({ flock, person }, speed) {
  const before = seenIn(flock, 'birds');
  const [x, , z] = centreOf(before);
  const fates = before.map(() => ({ slid: 0, highest: 0, passed: Infinity }));
  const watch = () =>
    seenIn(flock, 'birds').forEach(({ onMap, altitude }, at) => {
      const fate = fates[at];
      fate.passed = Math.min(fate.passed, distance(person.place, before[at].onMap));
      fate.highest = Math.max(fate.highest, altitude);
      if (fate.highest < 1) fate.slid = distance(onMap, before[at].onMap);
    });
  person.walkTo([x, z], speed, watch);
  for (let step = 0; step < 100; step++) watch(flock.step());
  return fates.filter(({ passed }) => passed < 5);
}

test.each(SEEDS)('birds wait until you leave, eat each snack once, and stand still, on seed %i', async (seed) => {
  const { flock, dropped, count } = await fed(example('feed-the-birds'), seed);
  expect(dropped.map(({ p }) => p[2])).toEqual([0, 1.5, 3, 4.5, 6]);
  expect(['snacks born', 'snacks died', 'birds ate'].map(count)).toEqual([5, 5, 5]);
  const resting = seenIn(flock, 'birds');
  flock.step(250);
  const later = seenIn(flock, 'birds');
  expect(most(later.map(({ altitude }) => Math.abs(altitude - STANDING)))).toBeLessThan(0.02);
  expect(most(later.map(({ p }, at) => distance(p, resting[at].p)))).toBeLessThan(0.05);
  expect(later.map(({ phase }) => phase)).toEqual(resting.map(({ phase }) => phase));
  expect(least(later.map(({ stillness }) => stillness))).toBe(1);
});

test.each([
  ['the example', 1, 1, example('feed-the-birds')],
  ['the example', WALK, 2, example('feed-the-birds')],
  ['the example', 9, 3, example('feed-the-birds')],
  // Its Player Flee acts on resting birds too, as a user's own graph may.
  ['a saved copy', 1, 2, firstRelease],
  ['a saved copy', WALK, 3, firstRelease],
])('the birds of %s take off from a player who comes at %i m/s, on seed %i', async (_, speed, seed, document) => {
  const fates = approach(await fed(document, seed), speed);
  expect(fates.length).toBeGreaterThan(10);
  expect(least(fates.map(({ highest }) => highest))).toBeGreaterThan(4 * STANDING);
  // A metre up within three along is a take-off.
  expect(most(fates.map(({ slid }) => slid))).toBeLessThan(3);
});
