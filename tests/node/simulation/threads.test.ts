import { createHash } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { cpuBackend } from '../../../src/simulation/cpu';
import { Simulation } from '../../../src/simulation/simulation';
import { threadsUpTo } from '../../../src/threads/cores';
import { Team } from '../../../src/threads/team';
import { threeRules } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { example, EXAMPLE_NAMES } from '../../support/outcomes';

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** It notes which rows the calling thread ran, so that a test can tell that the helpers ran the rest. */
function forced(most) {
  const rows = { all: 0, own: 0 };
  const teams = [];
  const team = (...args) => {
    const real = new Team(...args);
    teams.push(real);
    while (real.working < real.size);
    const counted =
      (task) =>
      (from, to, ...rest) => ((rows.own += to - from), task(from, to, ...rest));
    return {
      size: real.size,
      working: real.working,
      dispose: () => real.dispose(),
      run(tasks, task, count, ...rest) {
        rows.all += count;
        return real.run(tasks.with(task, counted(tasks[task])), task, count, ...rest);
      },
    };
  };
  return { backend: cpuBackend({ most, isForced: true, team }), rows, teams };
}

/** Of every column of every agent, and every cell. */
function hashOf(simulation) {
  const hash = createHash('sha256');
  for (const index of simulation.species.keys()) hash.update(simulation.table(index).floats.slice());
  for (const { floats } of simulation.allCells()) hash.update(floats);
  return hash.digest('hex');
}

function hashAfter(document, backend, run) {
  const simulation = new Simulation(document, { backend });
  run(simulation);
  const hash = hashOf(simulation);
  simulation.dispose();
  return hash;
}

describe('the bits are the same on 1, 2 and 3 threads', () => {
  // Between them these have searches, stages, arrays, births, tallies, deposits and claims.
  const names = IS_LONG ? EXAMPLE_NAMES : ['hawks-and-starlings', 'two-streams', 'wolf-sheep-grass', 'slime-mould'];
  test.each(names)('%s', (name) => {
    const run = (simulation) => simulation.step(IS_LONG ? 200 : 20);
    const [two, three] = [forced(2), forced(3)].map(({ backend }) => hashAfter(example(name), backend, run));
    const one = hashAfter(example(name), cpuBackend(), run);
    expect([two, three]).toEqual([one, one]);
  });

  const flock = (count, more = {}) => threeRules({ birds: { count, ...more } });

  test('while the flock grows, shrinks, is rewired and goes back to a snapshot', () => {
    const run = (simulation) => {
      simulation.step(3);
      const snapshot = simulation.snapshot();
      for (const document of [flock(9001), flock(33), flock(0), flock(2002, { steering: { from: ['align'] } })]) {
        expect(simulation.update(document).accepted).toBe(true);
        simulation.step(3);
      }
      simulation.restore(snapshot);
      simulation.step(3);
    };
    const { backend, rows } = forced(3);
    expect(hashAfter(flock(1003), backend, run)).toBe(hashAfter(flock(1003), cpuBackend(), run));
    expect(rows.own).toBeLessThan(rows.all);
  });

  test.each(['three-rules', 'slime-mould'])('when a thread of %s dies in the middle of a chunk', (name) => {
    const { backend, teams } = forced(2);
    const simulation = new Simulation(example(name), { backend });
    simulation.step(5);
    // As a thread does that takes a chunk and never ends it: one fewer is counted than was taken.
    const [team] = teams;
    const run = team.run.bind(team);
    team.run = (tasks, task, count, chunk, argument) => {
      for (const helper of team.helpers) void helper.terminate();
      let isLost = false;
      const half = (from, to, ...rest) => {
        tasks[task](from, isLost ? to : from + 4, ...rest);
        if (!isLost) Atomics.sub(team.words, 16, 1);
        isLost = true;
      };
      return run(tasks.with(task, half), task, count, chunk, argument);
    };
    for (let tries = 0; simulation.threads > 1 && tries < 50; tries++) simulation.step();
    expect(simulation.threads).toBe(1);
    simulation.step(5);
    expect(hashOf(simulation)).toBe(hashAfter(example(name), cpuBackend(), (alone) => alone.step(simulation.steps)));
  });
});

test('a large flock takes threads unasked, and a small one does not', async () => {
  const [small, large] = [12, 20_000].map(
    (count) => new Simulation(threeRules({ birds: { count } }), { backend: cpuBackend(threadsUpTo(2)) }),
  );
  small.step(2000);
  for (let steps = 0; large.threads < 2 && steps < 200; steps++) {
    large.step();
    await pause(20);
  }
  expect([small.threads, large.threads]).toEqual([1, 2]);
  large.dispose();
  expect(large.threads).toBe(1);
});

test('a browser whose pages are isolated but have no shared memory is offered no threads', ({ onTestFinished }) => {
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal('crossOriginIsolated', true);
  expect(threadsUpTo(2).most).toBe(2);
  vi.stubGlobal('SharedArrayBuffer', undefined);
  expect(threadsUpTo(2)).toBeUndefined();
});

test('a game’s flock has one thread unless it asks for more, and a wrong number is refused', async () => {
  const run = vi.spyOn(Team.prototype, 'run');
  const positionsOn = async (options) => {
    const flock = await loadFlock(threeRules({ birds: { count: 10_000 } }), options);
    for (let steps = 0; steps < 40; steps++) flock.step();
    const { positions } = flock.agents();
    flock.dispose();
    return createHash('sha256').update(positions).digest('hex');
  };
  const alone = await positionsOn({});
  expect(run.mock.calls.length).toBe(0);
  expect(await positionsOn({ threads: 2 })).toBe(alone);
  expect(run.mock.calls.length).toBeGreaterThan(0);
  run.mockRestore();
  for (const threads of [0, 1.5, '2', 257])
    await expect(loadFlock(threeRules(), { threads })).rejects.toThrow(/from 1 to 256/);
});
