import { afterEach, expect, test, vi } from 'vitest';
import Routes from '../../../src/features/routes/service';
import Measures from '../../../src/features/measures/service';
import Rewind from '../../../src/features/rewind/service';
import Twin from '../../../src/features/twin/service';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';

afterEach(() => vi.unstubAllGlobals());

function hostFor(simulation) {
  const selector = { choice: 'cpu', guarded: (work) => work() };
  const renderer = { setGuides: vi.fn() };
  return { simulation, selector, renderer, composer: {}, send: vi.fn(), changed: vi.fn(), redraw: vi.fn() };
}

/** Services that share a host, as they do in a session. */
function together(simulation, ...Kinds) {
  const host = { ...hostFor(simulation), notify: (callHook) => services.forEach(callHook) };
  Object.defineProperty(host, 'baseline', { get: () => services.map((each) => each.baseline?.()).find(Boolean) });
  const services = Kinds.map((Kind) => new Kind(host));
  return { host, services };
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

test.each([
  ['before', [Twin, Measures]],
  ['after', [Measures, Twin]],
])('a twin goes along when the timeline jumps, with its service %s that of the measures', async (_, Kinds) => {
  const document = threeRules({ birds: { count: 20 } });
  const { host, services } = together(simulate(document), ...Kinds);
  await services[Kinds.indexOf(Twin)].open(document, blankCanvas());
  services[Kinds.indexOf(Measures)].measure({ names: ['polarisation'] });
  for (const steps of [30, 45, 10]) {
    host.simulation.restart();
    host.simulation.step(steps);
    host.notify((service) => service.updated(true));
    const readingOf = (run) => host.send.mock.calls.findLast(([sent]) => sent.run === run)?.[0].reading;
    await vi.waitFor(() => expect([readingOf('live')?.steps, readingOf('baseline')?.steps]).toEqual([steps, steps]), {
      interval: 5,
      timeout: 5000,
    });
    expect(readingOf('baseline')).toEqual(readingOf('live'));
  }
});

test('a rewind takes the twin back too', async () => {
  const document = threeRules({ birds: { count: 20 } });
  const { host, services } = together(simulate(document), Rewind, Twin);
  const [rewind, twin] = services;
  await twin.open(document, blankCanvas());
  host.notify((service) => service.updated(true));
  await vi.waitFor(() => expect(host.redraw).toHaveBeenCalled());
  for (let step = 0; step < 12; step++) {
    host.notify((service) => service.beforeStep(host.simulation));
    host.simulation.step();
  }
  rewind.goBack(5);
  const expected = simulate(document);
  expected.step(7);
  expect(host.simulation.agents(0)).toEqual(expected.agents(0));
  expect(host.baseline.simulation.agents(0)).toEqual(expected.agents(0));
});

test('a graph that is too crowded to run cannot be a twin', async () => {
  const [twin] = together(undefined, Twin).services;
  const crowd = threeRules({ near: { radius: 100 }, birds: { count: 50_000 } });
  expect(await twin.open(crowd, blankCanvas())).toMatch(/far too long/);
});
