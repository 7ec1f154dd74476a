import { describe, expect, test } from 'vitest';
import { agentsOf, simulate } from '../../support/graphs';
import { heightOf, obstacleIdsOf, obstaclesOf } from '../../support/obstacles';
import { changed, changedByType, example, EXAMPLE_NAMES, least, SMALL } from '../../support/outcomes';
import { IS_LONG, longTest } from '../../support/long';

const STEPS = 200;
/** Their land is slow to build, and River town has the same kinds of obstacle. */
const LARGE = ['alpine-valley', 'island', 'townspeople', 'starlings-over-rome'];
const NAMES = EXAMPLE_NAMES.filter((name) => IS_LONG || !LARGE.includes(name));

const speciesOf = ({ nodes }) => Object.keys(nodes).filter((id) => nodes[id].type === 'species');
/** The examples with a mesh have tests of their own. */
const hasObstacles = (document) =>
  Object.values(document.nodes).every(({ type }) => type !== 'mesh') &&
  speciesOf(document).some((id) => obstacleIdsOf(document, id).length > 0);
const hasGround = ({ nodes }) => Object.values(nodes).some(({ type }) => type === 'terrain');

/** Their agents start far from any obstacle and would never meet one, so here they start anywhere. */
const SCATTERED = ['alpine-valley', 'scramble-crossing'];

/** Forty of each species, at ten times their speed. A crowd may stop whatever its least speed, so it is hurried too. */
function hurried(name) {
  const spawn = SCATTERED.includes(name) && { spawn: { from: [] } };
  const document = example(name);
  const tenfold = (speed) => 10 * (speed.from ? document.nodes[speed.from].inputs.value : speed);
  return changedByType(document, {
    ...SMALL,
    species: ({ maxSpeed = 8 }) => ({ count: 40, minSpeed: tenfold(maxSpeed), maxSpeed: tenfold(maxSpeed), ...spawn }),
    'least-effort': () => ({ speed: 13 }),
  });
}

/** Every agent's move on every step. A birth, or a leap across a wrapping edge, is a move from its end to its end. */
function* movesOf(simulation) {
  const { size } = simulation.settings.world;
  const places = () =>
    simulation.species.map(({ name }) => new Map(agentsOf(simulation, name).map(({ id, p }) => [id, p])));
  let before = places();
  for (let step = 0; step < STEPS; step++) {
    simulation.step();
    const now = places();
    for (const [species, agents] of now.entries())
      for (const [id, to] of agents) {
        const last = before[species].get(id) ?? to;
        const isLeap = size.some((side, axis) => Math.abs(to[axis] - last[axis]) > side / 2);
        yield { species, id, step, last, from: isLeap ? to : last, to };
      }
    before = now;
  }
}

const barriersOf = (simulation, document) =>
  simulation.species.map(({ name, look }) => obstaclesOf(simulation, obstacleIdsOf(document, name), look.grounded));

/** The first move of a run from outside into an obstacle that `document` has the species keep out of. */
function firstTrespass(simulation, document) {
  const barriers = barriersOf(simulation, document);
  for (const move of movesOf(simulation)) {
    const { meet, hold } = barriers[move.species];
    if (meet(move.from, move.to) && !hold(move.last)) return move;
  }
  return undefined;
}

function withoutObstacles(document) {
  const unwired = Object.keys(document.nodes).filter((id) => document.nodes[id].inputs?.obstacles);
  return changed(document, Object.fromEntries(unwired.map((id) => [id, { obstacles: { from: [] } }])));
}

/** Its birds never come near its buildings, so no run of it could fail these. */
const ALOFT = 'starlings-over-rome';

describe.each(NAMES.filter((name) => name !== ALOFT && hasObstacles(example(name))))('%s', (name) => {
  const document = hurried(name);

  test('at ten times the speed nobody gets into or through an obstacle', () => {
    expect(firstTrespass(simulate(document), document)).toBeUndefined();
  });

  longTest('somebody does once the obstacles are unwired', () => {
    expect(firstTrespass(simulate(withoutObstacles(document)), document)).toBeDefined();
  });

  test('at its full count nobody starts inside one', () => {
    const simulation = simulate(changedByType(example(name), { terrain: SMALL.terrain }));
    const inside = barriersOf(simulation, document).flatMap(({ hold }, index) =>
      agentsOf(simulation, simulation.species[index].name).filter(({ p }) => hold(p)),
    );
    expect(inside).toEqual([]);
  });
});

test('the examples have every kind of obstacle', () => {
  const types = EXAMPLE_NAMES.map((name) => example(name)).flatMap((document) =>
    speciesOf(document).flatMap((species) => obstacleIdsOf(document, species).map((id) => document.nodes[id].type)),
  );
  expect(new Set(types)).toEqual(new Set(['sphere', 'column', 'box', 'wall', 'polygon', 'terrain', 'mesh']));
});

test.each(NAMES.filter((name) => hasGround(example(name))))(
  'in %s at ten times the speed nobody gets under the ground',
  (name) => {
    const simulation = simulate(hurried(name));
    const { ground } = simulation.scene();
    expect(least(Array.from(movesOf(simulation), ({ to }) => to[1] - heightOf(ground, to)))).toBeGreaterThan(-1e-3);
  },
);
