import { signal } from '@preact/signals';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { EditorStore } from '../../../src/editor/store';
import { countToGrow, describeGrown, grownTo } from '../../../src/features/grow/grown';
import { Growth } from '../../../src/features/grow/growth';
import { CountSearch } from '../../../src/features/grow/search';
import GrowService from '../../../src/features/grow/service';
import { simulate } from '../../support/graphs';
import { example } from '../../support/outcomes';

const LIMIT = 4_194_304;

/** A machine that steps `holds` agents in one frame of its screen. */
const machine =
  (holds, screen = 60) =>
  (count) => ({ framesPerSecond: screen * Math.min(1, holds / count), pace: 1, isUndecided: false });

/** The count after each of some readings. */
function run(search, readingOf, seconds) {
  return Array.from({ length: seconds }, (_, second) => {
    search.read(readingOf(search.count, second));
    return search.count;
  });
}

test.each([
  [3000, 60],
  [70_000, 60],
  [70_000, 30],
  [1_500_000, 60],
])('the search settles a little under the %i agents that a machine holds at %i fps, and stays', (holds, screen) => {
  const search = new CountSearch(1000, LIMIT);
  const noisy = (count, second) => machine(second % 7 === 6 ? count / 2 : holds, screen)(count);
  const counts = run(search, noisy, 200);
  expect(search.isSettled).toBe(true);
  expect(new Set(counts.slice(25)).size).toBe(1);
  expect(search.count).toBeLessThanOrEqual(holds);
  expect(search.count).toBeGreaterThan(holds * 0.75);
  expect(Math.max(...counts)).toBeLessThan(holds * 2.3);
});

test('it stops at the limit, never goes under the file, and counts dropped steps as slowness', () => {
  expect(run(new CountSearch(1000, LIMIT), machine(Infinity), 30).at(-1)).toBe(LIMIT);
  const dropping = (holds) => (count) => ({
    framesPerSecond: 60,
    pace: Math.min(1, holds / count),
    isUndecided: false,
  });
  const tooSlow = new CountSearch(1000, LIMIT);
  expect(new Set(run(tooSlow, dropping(300), 30))).toEqual(new Set([1000]));
  expect(tooSlow.isShort).toBe(true);
  expect(run(tooSlow, dropping(9000), 30).at(-1)).toBeGreaterThan(6500);
  expect(run(new CountSearch(1000, LIMIT), machine(Infinity, 12), 9).at(-1)).toBe(1000);
  expect(run(new CountSearch(1000, LIMIT), dropping(9000), 30).at(-1)).toBeLessThanOrEqual(9000);
});

test('it backs off when the machine slows, and grows again only when it is reopened', () => {
  const search = new CountSearch(1000, LIMIT);
  run(search, machine(100_000), 30);
  const lower = run(search, machine(20_000), 15).at(-1);
  expect(lower).toBeLessThanOrEqual(20_000 / 0.9);
  expect(new Set(run(search, machine(100_000), 30))).toEqual(new Set([lower]));
  search.reopen();
  expect(run(search, machine(100_000), 30).at(-1)).toBeGreaterThan(75_000);
});

test('it waits for a GPU that is on its way', () => {
  const handedOverLate = (count, second) => ({
    ...machine(second < 20 ? 30_000 : 1e6)(count),
    isUndecided: second < 20,
  });
  expect(run(new CountSearch(1000, LIMIT), handedOverLate, 60).at(-1)).toBeGreaterThan(750_000);
});

test('only a typed count grows', () => {
  const document = example('how-many');
  expect(countToGrow(document)).toBe(1000);
  for (const grow of [undefined, 7, 'nobody', 'near', 'constructor', { birds: 1 }]) {
    const other = { ...document, grow };
    expect(grownTo(other, 5000)).toBe(other);
  }
  expect(grownTo(document, 500)).toBe(document);
});

test('a grown flock is as dense as it was, in the middle of its world too', () => {
  const document = example('how-many');
  const simulation = simulate(document);
  const service = new GrowService({ simulation, selector: { guarded: (work) => work() }, notify() {} });
  service.updated(true);
  for (const count of [2000, 4000, 16_000, 9000]) {
    simulation.step();
    simulation.update(grownTo(document, count));
    service.updated(false);
    const { ids, positions } = simulation.agents();
    const isInFirstWorld = (_, row) => Math.abs(positions[row * 3]) < 60 && Math.abs(positions[row * 3 + 2]) < 40;
    expect(ids).toHaveLength(count);
    // Chance gives about ±30.
    expect(Math.abs(ids.filter(isInFirstWorld).length - 1000)).toBeLessThan(120);
  }
});

test('the run grows with no edit, stands aside for the timeline, and starts small after a crash or in another document', () => {
  const document = example('how-many');
  const store = new EditorStore(library, document);
  const engine = {
    ...Object.fromEntries(
      ['status', 'baseline', 'outage', 'adapt', 'isStarting'].map((name) => [name, signal(undefined)]),
    ),
    exactUsers: signal(0),
    viewpoint: { size: signal({ width: 500 }) },
  };
  const growth = new Growth({ store, engine });
  const running = () => engine.adapt.value(store.document.value).nodes.birds.inputs.count;
  const play = (seconds, holds, backend) => {
    for (let second = 0; second < seconds; second++) {
      const agents = running();
      const reading = machine(holds, 60 - (second % 2) / 10)(agents);
      const choice = backend === 'gpu' ? 'gpu' : 'cpu';
      engine.status.value = {
        ...reading,
        agents,
        counts: { birds: agents },
        playing: true,
        problems: [],
        backend,
        choice,
      };
    }
    return running();
  };

  const onCpu = play(50, 40_000, 'wasm');
  expect(onCpu).toBeGreaterThan(30_000);
  expect(onCpu).toBeLessThanOrEqual(40_000);
  expect(growth.isSettled.value).toBe(true);
  expect(play(30, Infinity, 'gpu')).toBe(LIMIT);
  expect(store.document.value).toBe(document);
  expect(store.canUndo.value).toBe(false);

  engine.exactUsers.value = 1;
  expect(play(5, Infinity, 'gpu')).toBe(1000);
  engine.exactUsers.value = 0;
  engine.outage.value = 'the worker stopped';
  expect(play(10, Infinity, 'gpu')).toBe(2_100_000);
  store.load(example('how-many'));
  expect(running()).toBe(1000);
});

test('a grown run is told apart from the count and the size that the graph shows', () => {
  expect(describeGrown(example('how-many'), 1000)).toBeUndefined();
  expect(describeGrown(example('how-many'), 100_000)).toBe(
    'The run has grown to 100,000 in 1,200 × 800 m. Count and World size hold where it starts: 1,000 in 120 × 80 m.',
  );
});
