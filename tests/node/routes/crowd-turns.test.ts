import { expect, test } from 'vitest';
import counterflow from '../../cases/door-counterflow.json';
import { doorGraph, passDoor, randomDoor } from '../../support/doors';
import { agentsOf, distance, simulate } from '../../support/graphs';
import { changed, most } from '../../support/outcomes';

const EIGHT_SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

function furthestFromGoal(document) {
  const simulation = simulate(document);
  const { roster } = document.nodes.who.inputs;
  const furthest = () => most(agentsOf(simulation).map(({ id, p }) => distance(p, roster[id].goal)));
  while (simulation.steps < 2400 && furthest() >= 0.5) simulation.step(100);
  return furthest();
}

test.each(EIGHT_SEEDS)('ten who meet in a door all reach their goals, on seed %i', (seed) => {
  expect(furthestFromGoal({ ...counterflow, seed })).toBeLessThan(0.5);
});

const SAMPLE = [
  { width: 0.65, depth: 4, each: 5, kinds: 1, avoider: 'orca', guide: 'roadmap', sharesGoal: false },
  { width: 0.8, depth: 1.5, each: 12, kinds: 2, avoider: 'least-effort', guide: 'none', sharesGoal: true },
  { width: 1, depth: 0.3, each: 12, kinds: 2, avoider: 'orca', guide: 'grid-planner', sharesGoal: true },
  { width: 1, depth: 1.5, each: 40, kinds: 1, avoider: 'least-effort', guide: 'roadmap', sharesGoal: false },
].map((door, at) => ({ ...door, seed: at + 1 }));
const drawn = Array.from({ length: Number(process.env.DOORS ?? 0) }, (_, seed) => randomDoor(seed + 1));

// In seconds with nobody through. The walk from the start takes up to 8, and without turns a jam can last for good.
const LONGEST_JAM = 45;

test.each([...SAMPLE, ...drawn])('two crowds take turns in %j', (door) => {
  expect(passDoor(doorGraph(door), door.depth, LONGEST_JAM).left).toBe(0);
});

test('with no patience nobody takes turns, and a narrow corridor stays jammed', () => {
  const [door] = SAMPLE;
  expect(passDoor(changed(doorGraph(door), { go0: { patience: 0 } }), door.depth, LONGEST_JAM).left).toBeGreaterThan(0);
});
