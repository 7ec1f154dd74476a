import { afterEach, expect, test, vi } from 'vitest';
import Routes from '../../../src/features/routes/service';
import Study from '../../../src/features/probe/service';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';

afterEach(() => vi.unstubAllGlobals());

function hostFor(simulation) {
  const runner = { choice: 'cpu', guarded: (work) => work() };
  const renderer = { setGuides: vi.fn() };
  return { simulation, runner, renderer, director: {}, send: vi.fn(), changed: vi.fn(), redraw: vi.fn() };
}

/** A canvas with no WebGL, whose pen is never used. */
function blankCanvas() {
  class Blank extends EventTarget {
    getContext() {
      return null;
    }
  }
  vi.stubGlobal('OffscreenCanvas', Blank);
  return new Blank();
}

test("the routes' overlay follows a rewind, which takes no step", () => {
  const simulation = simulate(
    graph(
      {
        goal: node('goal', { position: [9, 0, 0] }),
        plan: node('grid-planner', { goals: wire('goal') }),
        flock: node('species', { count: 1, steering: wire('plan') }),
      },
      { world: { dimensions: 2, size: [24, 5, 24], edges: 'bounce' } },
    ),
  );
  const host = hostFor(simulation);
  const routes = new Routes(host);
  const drawn = () => (routes.beforeDraw(true), host.renderer.setGuides.mock.lastCall[0].moving);
  routes.show({ routes: true, sight: true, theme: 'dark' });
  simulation.step(2);
  const early = drawn();
  const snapshot = simulation.snapshot();
  simulation.step(20);
  expect(drawn()).not.toEqual(early);
  simulation.restore(snapshot);
  expect(drawn()).toEqual(early);
});

test('a twin goes along when the timeline jumps, forwards and back', async () => {
  const document = threeRules({ birds: { count: 20 } });
  const host = hostFor(simulate(document));
  const study = new Study(host);
  await study.openTwin(document, blankCanvas());
  study.measure({ names: ['polarisation'] });
  for (const steps of [30, 45, 10]) {
    host.simulation.restart();
    host.simulation.step(steps);
    study.updated(true);
    const readingOf = (run) => host.send.mock.calls.findLast(([sent]) => sent.run === run)?.[0].reading;
    await vi.waitFor(() => expect([readingOf('live')?.steps, readingOf('frozen')?.steps]).toEqual([steps, steps]), {
      interval: 5,
      timeout: 5000,
    });
    expect(readingOf('frozen')).toEqual(readingOf('live'));
  }
});

test('a graph that is too crowded to run cannot be a twin', async () => {
  const study = new Study(hostFor(undefined));
  const crowd = threeRules({ near: { radius: 100 }, birds: { count: 50_000 } });
  expect(await study.openTwin(crowd, blankCanvas())).toMatch(/far too long/);
});
