// Tuning the graphs that a newcomer builds: rules at their defaults, and no Neighbours node or slider.
import { expect, test } from 'vitest';
import { measureRun } from '../../../src/study/measure-run';
import { matchTracks } from '../../../src/study/tracks/match';
import { startAtTracks } from '../../../src/study/tracks/place';
import { suitToTracks } from '../../../src/study/tracks/suit';
import { headline, remarks } from '../../../src/study/tuning/account';
import { joinedFree } from '../../../src/study/tuning/free-values';
import { guessesFor } from '../../../src/study/tuning/guesses';
import { offersIn, suggestedIn } from '../../../src/study/tuning/offered';
import { remediesFor } from '../../../src/study/tuning/remedies';
import { tryRun } from '../../../src/study/tuning/try-run';
import { Tuning } from '../../../src/study/tuning/tuning';
import { graph, node, threeRules, wire } from '../../support/graphs';
import { longTest } from '../../support/long';
import { withTracks } from '../../support/tracks';

const HERE = { size: 1, run: (task) => task({ tryRun }), stop() {} };
const RULES = { apart: node('separation'), align: node('alignment'), gather: node('cohesion') };
const plain = (inputs = {}, settings = {}) =>
  graph(
    { ...RULES, birds: node('species', { minSpeed: 4, steering: wire(...Object.keys(RULES)), ...inputs }) },
    settings,
  );
const streams = (nodes = {}) =>
  graph(
    {
      apart: node('separation'),
      east: node('match-velocity'),
      west: node('match-velocity', { velocity: [-4, 0, 0] }),
      a: node('species', { count: 30, steering: wire('apart', 'east') }),
      b: node('species', { count: 30, steering: wire('apart', 'west') }),
      ...nodes,
    },
    { timeStep: 0.05, world: { dimensions: 2, size: [24, 10, 12] } },
  );
const inputsOf = (offers) => offers.map(({ input }) => input);
const tuningOf = (document, wish) =>
  new Tuning(document, { wants: [], steps: 0, free: suggestedIn(offersIn(document, wish)), ...wish }, HERE);

/** Fish in a tank, in pixels of a millimetre and at 25 frames a second: a grid 3 cm apart that circles at 0.1 m/s. */
function tank() {
  const rows = ['fish,frame,x_px,y_px'];
  for (let frame = 0; frame < 400; frame++) {
    for (let fish = 0; fish < 12; fish++) {
      const [x, y] = [Math.cos, Math.sin].map((part) => 700 + 400 * part(frame / 100));
      if ((frame + 7 * fish) % 90 > 3) rows.push([fish, frame + 900, x + 30 * (fish % 4), y + 30 * (fish >> 2)]);
    }
  }
  return rows.join('\n');
}
const besideTank = (document) => withTracks(document, tank(), { fps: 25, unit: 0.001 });

test('rules with no Neighbours node are lent one, which is added only if its values move', () => {
  const document = plain({ count: 20 }, { world: { size: [14, 14, 14] } });
  const tuning = tuningOf(document, { look: 'tight-school' });
  const own = tuning.free.map((each) => each.own);
  expect(tuning.documentWith(own)).toBe(document);
  const { nodes } = tuning.documentWith(own.with(inputsOf(tuning.free).indexOf('neighbours.radius'), 9));
  expect(nodes.neighbours).toEqual({ type: 'neighbours', inputs: { radius: 9 } });
  for (const id of Object.keys(RULES)) expect(nodes[id].inputs.neighbours).toEqual({ from: 'neighbours' });
  expect(measureRun(tuning.sighted, 20).values).toEqual(measureRun(document, 20).values);
  expect(tuningOf(threeRules(), { look: 'tight-school' }).sights).toEqual([]);
});

test('for a ring, Alignment gets a sight of its own, and the search starts with that short', () => {
  const document = threeRules({ birds: { count: 20 } });
  const tuning = tuningOf(document, { look: 'milling-ring' });
  expect(measureRun(tuning.sighted, 20).values).toEqual(measureRun(document, 20).values);
  const { nodes } = tuning.documentWith(guessesFor(tuning.sighted, tuning.free, 'milling-ring')[0]);
  const radiusOf = (id) => nodes[nodes[id].inputs.neighbours.from].inputs.radius;
  expect(['align', 'gather', 'apart'].map(radiusOf)).toEqual([1, 14, 14]);
});

test('for lanes, Separation is made to see the other species, and one flock is told that it needs two streams', () => {
  const blind = streams({
    near: node('neighbours', { radius: 3 }),
    apart: node('separation', { neighbours: wire('near') }),
  });
  const lentTo = (document) => {
    const tuning = tuningOf(document, { look: 'lanes' });
    return tuning.documentWith(tuning.free.map(({ own }) => own)).nodes.everyone.inputs;
  };
  expect([streams(), blind].map(lentTo)).toEqual([{ species: 'all' }, { species: 'all', radius: 3 }]);
  const remedyFor = (document, trait) => {
    const verdict = { isMet: false, findings: [{ aim: { measure: `look:${trait}` }, mean: 0, isMet: false }] };
    return remediesFor(tuningOf(document, { look: 'lanes' }), { verdict }, String)[0];
  };
  expect(remedyFor(plain(), 'counterflow')).toMatch('no two streams');
});

test('the values suggested follow the wish, the body’s scale and what a run reads', () => {
  const suggested = (document, wish) => inputsOf(suggestedIn(offersIn(document, wish)));
  expect(suggested(plain({ minSpeed: 0 }), { look: 'loose-swarm' })).toContain('birds.minSpeed');
  expect(suggested(plain(), { look: 'loose-swarm' })).not.toContain('birds.minSpeed');
  expect(suggested(plain(), { wants: [{ measure: 'speed', value: 12 }] })).toContain('birds.maxSpeed');
  const flock = graph({ rule: node('flock'), birds: node('species', { steering: wire('rule') }) });
  expect(suggested(flock)).toEqual(expect.arrayContaining(['rule.alignment', 'rule.cohesion', 'rule.radius']));
  const small = plain({ size: 0.1, minSpeed: 0, maxSpeed: 2 });
  small.nodes.apart = node('separation', { distance: 0.2, weight: 0.5 });
  const highs = Object.fromEntries(offersIn(small).map(({ input, high }) => [input, high]));
  expect(highs).toMatchObject({ 'apart.distance': 1, 'apart.weight': 1.9, 'align.weight': 25 });
  const counted = plain();
  counted.nodes.loose = node('wander');
  counted.nodes.goal = node('goal');
  counted.nodes.route = node('grid-planner', { goals: wire('goal') });
  counted.nodes.go = node('seek', { target: wire('route.waypoint') });
  counted.nodes.birds.inputs.steering = wire('go');
  const offered = inputsOf(offersIn(counted));
  expect(offered).toContain('go.weight');
  expect(offered.filter((input) => /^(loose|apart)\.|^route.weight/.test(input))).toEqual([]);
});

test('a model that is a formula is offered its own constants, and no rule that avoids obstacles is weakened', () => {
  const suggested = (document, wish) => inputsOf(suggestedIn(offersIn(document, wish)));
  const model = graph({
    me: node('self'),
    each: node('each-neighbour'),
    f: node('formula', {
      expression: 'a * v + b * sum(d)',
      a: 1,
      b: 2,
      v: wire('me.velocity'),
      d: wire('each.offset'),
    }),
    birds: node('species', { steering: wire('f') }),
  });
  const speedOf = (value) => ({ wants: [{ measure: 'speed', value }] });
  expect(suggested(model, speedOf(3))).toEqual(['f.a', 'f.b']);
  expect(suggested(model, speedOf(12))).toContain('birds.maxSpeed');
  const wary = plain({ steering: wire('apart', 'dodge') });
  wary.nodes.rock = node('sphere');
  wary.nodes.dodge = node('avoid', { obstacles: wire('rock') });
  expect(inputsOf(offersIn(wary))).toContain('dodge.weight');
  expect(suggested(wary, { look: 'tight-school' })).not.toContain('dodge.weight');
});

test.each([
  [{ edges: 'bounce' }, {}],
  [{ edges: 'wrap' }, {}],
  [{ edges: 'wrap', dimensions: 2 }, { size: 0.3 }],
  [{ edges: 'bounce' }, { size: 0.3, movement: 'walk' }],
])('agents that ignore each other are not one group, but a roomy cloud is: %j %j', (world, inputs) => {
  const togetherIn = (spawn, seed) => {
    const nodes = {
      cloud: node('spawn-box', { size: [24, 12, 24] }),
      birds: node('species', { count: 60, ...inputs, ...spawn }),
    };
    return tryRun(graph(nodes, { world, seed }), { steps: 0, look: 'loose-swarm' }).values.get('look:together');
  };
  const meanOf = (spawn) => [1, 2, 3, 4].reduce((sum, seed) => sum + togetherIn(spawn, seed) / 4, 0);
  expect(meanOf({})).toBeLessThan(0.7);
  expect(meanOf({ spawn: wire('cloud') })).toBeGreaterThan(0.9);
});

longTest(
  'agents that start at their tracks move with them, and their seeds are not passed off as a check',
  async () => {
    const beside = besideTank(graph({ birds: node('species', { size: 0.03, maxSpeed: 0.2 }) }));
    const { document, remarks: changes } = suitToTracks(startAtTracks(beside, ['tracks']).document);
    expect(changes[0]).toMatch('Agents bounce off its edges');
    const startsIn = ({ nodes }) => Object.values(nodes.individuals.inputs.roster).flatMap(({ start }) => start);
    const afresh = startsIn(startAtTracks(document, ['tracks']).document);
    expect(startsIn(document)).toEqual(afresh.map((value) => expect.closeTo(value, 4)));

    const names = { measure: String, input: String, node: String };
    const accountOf = async (given) => {
      const free = [{ input: 'birds.minSpeed', low: 0, high: 0.2 }];
      const tuning = tuningOf(given, { wants: [{ measure: 'speed', value: 0.15 }], free, steps: 1, runs: 10 });
      const [answer] = await tuning.search();
      return [headline(tuning, answer), ...remarks(tuning, answer, names)].join(' ');
    };
    expect(await accountOf(startAtTracks(document, ['tracks']).document)).toMatch(
      /one run that every seed.*confirm nothing/,
    );
    expect(await accountOf(graph({ birds: node('species', { count: 5, maxSpeed: 0.2 }) }))).toMatch(
      /10 fresh seeds\.$/,
    );
  },
);

test('a graph is given the world, the number and the scale of its tracks', () => {
  const beside = besideTank(plain({ minSpeed: 2 }));
  expect(matchTracks(beside).isSuitable).toBe(true);
  const { document } = suitToTracks(beside);
  expect(document.world).toMatchObject({ dimensions: 2, edges: 'bounce' });
  expect(document.world.size[0]).toBeCloseTo(1, 0);
  const { count, size, minSpeed } = document.nodes.birds.inputs;
  expect([count, size, minSpeed]).toEqual([12, expect.closeTo(0.025, 3), expect.closeTo(0.1, 2)]);
  // Lengths are a fortieth and speeds a twentieth, so all happens twice as fast. Separation's weight is a speed squared.
  expect(document.nodes.apart.inputs).toMatchObject({
    distance: expect.closeTo(0.05, 2),
    weight: expect.closeTo(0.02, 2),
  });
  for (const id of ['align', 'gather']) expect(document.nodes[id].inputs.weight).toBeCloseTo(4, 0);
  expect(matchTracks(document)).toMatchObject({ warnings: [], isSuitable: false });
  expect(suitToTracks(document).remarks).toEqual([]);
});

test('the world of tracks that pass through it wraps, and one with walls keeps its size', () => {
  const rows = Array.from({ length: 1000 }, (_, at) => {
    const [id, frame] = [Math.floor(at / 50), at % 50];
    return `${id} ${id * 10 + frame} ${30 + 50 * (id % 3)} ${12 * frame} 170`;
  });
  const text = `# framerate: 10\n# id frame x/cm y/cm z/cm\n${rows.join('\n')}`;
  expect(suitToTracks(withTracks(plain(), text)).document.world.edges).toBe('wrap');
  const walled = plain({}, { world: { size: [20, 5, 20], edges: 'bounce' } });
  walled.nodes.wall = node('wall');
  expect(suitToTracks(withTracks(walled, text)).document.world).toEqual({ ...walled.world, dimensions: 2 });
});

longTest(
  'a plain flock is tuned to the speed of a tank of fish, and two plain streams into lanes',
  async () => {
    const { document } = suitToTracks(besideTank(plain()));
    const match = matchTracks(document);
    const free = joinedFree(document, match.needed, suggestedIn(offersIn(document, match)));
    const matching = tuningOf(document, { ...match, free, runs: 200 });
    const [{ values, verdict }] = await matching.search();
    const runs = [71, 72, 73, 74, 75].map(
      (seed) => measureRun({ ...matching.documentWith(values), seed }, match.steps, match.average).values,
    );
    const meanOf = (measure) => runs.reduce((sum, run) => sum + run.get(measure), 0) / runs.length;
    expect(Math.abs(meanOf('speed') / 0.1 - 1)).toBeLessThan(0.1);
    // The three rules need not be able to hold a rigid grid, but the search must not claim that they do.
    const isSpaced = Math.abs(meanOf('nearestNeighbour') / 0.03 - 1) < 0.1;
    expect({ isSpaced, isMet: verdict.isMet }).not.toEqual({ isSpaced: false, isMet: true });
    const [lanes] = await tuningOf(streams(), { look: 'lanes', steps: 500, runs: 80 }).search();
    expect(lanes.verdict.isMet).toBe(true);
  },
  600_000,
);

longTest(
  'a plain flock is tuned into a milling ring',
  async () => {
    const document = plain({ count: 30 }, { timeStep: 0.05, world: { size: [24, 12, 24] } });
    const tuning = tuningOf(document, { look: 'milling-ring', steps: 600, runs: 150 });
    const [{ values }] = await tuning.search();
    const millings = [71, 72, 73, 74, 75].map((seed) =>
      measureRun({ ...tuning.documentWith(values), seed }, 600, 150).values.get('milling'),
    );
    expect(millings.filter((milling) => milling > 0.7).length).toBeGreaterThanOrEqual(4);
  },
  600_000,
);
