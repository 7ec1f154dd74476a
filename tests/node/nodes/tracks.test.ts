import { expect, test } from 'vitest';
import { filmed, isNear, recover, threeRules as smallFlock } from '../../../conformance/recovery';
import { loadFlock } from '../../../src/runtime';
import { measureRun } from '../../../src/study/measure-run';
import { matchTracks } from '../../../src/study/tracks/match';
import { withoutIdleGhosts } from '../../../src/study/tracks/twins';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';
import { csvOfRun, withTracks } from '../../support/tracks';
import { longTest } from '../../support/long';

const SMALL = { world: { size: [12, 8, 10], edges: 'wrap' } };
const flock = (birds = {}) => threeRules({ birds: { count: 30, minSpeed: 4, ...birds }, ...SMALL });
const FLAT = { timeStep: 0.1, world: { dimensions: 2, size: [40, 10, 40], edges: 'bounce' } };
const STILL = node('species', { count: 1, maxSpeed: 0, spawn: wire('spot') });
const SPOT = node('spawn-sphere', { centre: [0, 0, 0], radius: 0 });
const near = (vector) => vector.map((value) => expect.closeTo(value, 4));

test('ghosts have the measures of the run that wrote them, and leave it as it was', () => {
  const { nodes, ...rest } = flock();
  const document = {
    ...rest,
    nodes: {
      ...nodes,
      life: node('emitter', { rate: 30, lifetime: 0.5 }),
      wasps: node('species', { count: 12, minSpeed: 6, size: 2, life: wire('life') }),
      line: node('flow-across'),
      square: node('density-in'),
    },
  };
  const own = measureRun(document, 100, 100).values;
  const beside = measureRun(withTracks(document, csvOfRun(document, 100, 1)), 100, 100).values;
  expect(own.get('flow count')).toBeGreaterThan(2);
  for (const [column, value] of own) {
    expect([column, beside.get(column)]).toEqual([column, value]);
    if (column.includes('.')) expect([column, beside.get(`tracks-${column}`)]).toEqual([column, value]);
  }
});

test('positions alone give the speeds, the short way round, and show that the world wraps', () => {
  const document = flock();
  const alone = withTracks(undefined, filmed(document, 300), { axes: 'z-up' });
  expect(alone.world).toMatchObject(SMALL.world);
  const [own, ghosts] = [document, alone].map((each) => measureRun(each, 280, 200).values);
  for (const name of ['speed', 'polarisation', 'nearestNeighbour'])
    expect(Math.abs(ghosts.get(name) / own.get(name) - 1), name).toBeLessThan(0.01);
});

test('a ghost crosses a short gap, and is absent in a long one and outside its times', () => {
  const rows = [0, 0.2, 0.4, 1, 1.2, 3, 3.2].map((time) => `a,${time + 0.5},${time * 2 - 3},1`);
  const document = withTracks(
    graph({ line: node('flow-across') }, FLAT),
    `id,t,x,y\nb,0,9,9\nb,0.2,9,9\n${rows.join('\n')}`,
  );
  const simulation = simulate(document);
  const at = (step) => {
    simulation.step(step - simulation.steps);
    return agentsOf(simulation).filter(({ id }) => id === 0);
  };
  expect(at(4)).toEqual([]);
  expect(at(5)).toEqual([{ id: 0, p: near([-3, 0, -1]), v: near([2, 0, 0]) }]);
  expect(at(12)).toEqual([{ id: 0, p: near([-1.6, 0, -1]), v: near([2, 0, 0]) }]);
  expect([18, 34, 35, 37, 38].map((step) => at(step).length)).toEqual([0, 0, 1, 1, 0]);
  // It passed the line unseen.
  expect(measureRun(document, 40).values.get('flow count')).toBe(0);
});

test('they are moved and turned, and warn where they leave the world', () => {
  const document = withTracks(graph({}, FLAT), 'id,t,x,y\n1,0,2,0\n1,0.5,3,0');
  Object.assign(document.nodes.tracks.inputs, { position: [30, 0, 0], turn: 90 });
  const simulation = simulate(document);
  expect(agentsOf(simulation)).toEqual([{ id: 0, p: near([30, 0, -2]), v: near([0, 0, -2]) }]);
  expect(simulation.advice()[0].message).toMatch('outside the world');
});

test.each([
  ['all', 0],
  [wire('tracks'), 1],
])('an agent that looks for %j sees %i ghosts', (species, seen) => {
  const nodes = {
    spot: SPOT,
    walkers: STILL,
    near: node('neighbours', { radius: 5, species }),
    seen: node('plot', { name: 'seen', value: wire('near.count'), species: wire('walkers') }),
  };
  const document = withTracks(graph(nodes, FLAT), 'id,t,x,y\n1,0,1,0\n1,0.5,2,0');
  expect(measureRun(document, 2).values.get('seen')).toBe(seen);
  const keeps = (measure) => 'tracks' in withoutIdleGhosts(document, [{ measure }]).nodes;
  expect([keeps('speed'), keeps('walkers.speed')]).toEqual([seen > 0, true]);
});

test('ghosts play in a game and beside a start file, and are never the first species', async () => {
  const document = withTracks(
    graph({ spot: SPOT, walkers: STILL }, FLAT),
    'id,t,x,y\n1,0,1,0\n1,0.5,2,0\n2,0.2,5,5\n2,0.3,5,5',
  );
  expect(agentsOf(simulate(document, undefined, { walkers: [{ p: [3, 0, 3] }] }), 'tracks')).toHaveLength(1);
  const game = await loadFlock(document);
  game.step(2);
  expect([game.agents().ids.length, game.agents('tracks').ids.length]).toEqual([1, 2]);
  game.dispose();
});

test('a species that starts where its tracks do follows them, whatever its seed and count were', () => {
  const csv = csvOfRun(flock(), 20, 20);
  const simulation = simulate(withTracks({ ...flock({ count: 7 }), seed: 9 }, csv, {}, { startThere: true }));
  simulation.step(20);
  expect(agentsOf(simulation, 'birds').map(({ p }) => p)).toEqual(
    agentsOf(simulation, 'tracks').map(({ p }) => near(p)),
  );
});

test('the wish is for the measures of the later half of the tracks, whatever the graph now does', () => {
  const document = withTracks(flock({ minSpeed: 1, count: 60 }), csvOfRun(flock(), 200, 5));
  const { wants, steps, average, warnings } = matchTracks(document);
  expect([steps, average]).toEqual([200, 100]);
  expect(wants.map(({ measure }) => measure)).toEqual(['speed', 'nearestNeighbour', 'polarisation', 'milling']);
  const own = measureRun(flock(), 200, 100).values;
  for (const { measure, value } of wants) expect(value).toBeCloseTo(own.get(measure), 2);
  expect(warnings).toEqual([expect.stringContaining('60 agents and its tracks have 30')]);
  expect(matchTracks(document, { steps: 1000 }).warnings[0]).toMatch('end after about 200 steps');
});

test('what no rule could make up for is said, and the speeds are set free', () => {
  const tank = 'id,time,x_cm,y_cm\n1,0,0,5\n1,1,20,5\n2,0,0,9\n2,1,20,9';
  const { warnings, needed } = matchTracks(withTracks(flock({ count: 2 }), tank));
  expect(warnings.join(' ')).toMatch(/no slower than 4 m\/s and its tracks go at 0.2,.*are flat.*cover 0.2 m/);
  expect(needed).toEqual([
    { input: 'birds.minSpeed', low: 0, high: 0.3 },
    { input: 'birds.maxSpeed', low: 0.1, high: 0.6 },
  ]);
  const fish = node('species', { count: 2, size: 0.03, maxSpeed: 1 });
  const matchIn = (placing) => matchTracks(withTracks(graph({ fish }, FLAT), tank, {}, placing));
  expect(matchIn({ fit: true })).toMatchObject({ warnings: [], needed: [] });
  expect(matchIn({}).warnings).toEqual([expect.stringContaining('a world of 40 × 40 m')]);
});

longTest('tuning to the tracks of a known graph gives its measures back', async () => {
  const spoiled = { 'align.weight': [0, 0, 6], 'birds.minSpeed': [7, 0, 8] };
  const all = await recover({ known: smallFlock(20, 7), steps: 100, spoiled, runs: 50 });
  const lostBy = (which) =>
    all.filter((each) => !isNear(each.measure, each[which], each.known)).map(({ measure }) => measure);
  expect(lostBy('spoiled')).toEqual(expect.arrayContaining(['speed', 'polarisation']));
  expect(lostBy('tuned')).toEqual([]);
});
